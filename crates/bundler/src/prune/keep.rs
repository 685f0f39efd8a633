//! How much of the libraries stays.
//!
//! ```text
//! fn main() { 1u8.show() }     // Likely   Reached   WholeCrates
//!
//! impl Show for u8 {}          // stays    stays     stays
//! impl Show for f64 {}         // goes     stays     stays         (in io-util)
//! pub fn unused() {}           // goes     goes      stays
//! ```

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// As `Likely`, and io-util also loses the impls of its `Error`.
    Least,
    /// What is reached, less the trait impls for types that the code does not seem to have. Both
    /// `needs::optional_impls` and `needs::subjects` make such guesses.
    Likely,
    /// Whatever the solution may reach.
    Reached,
    /// Only a crate that is not used at all is left out.
    WholeCrates,
}

impl Keep {
    pub fn guesses(self) -> bool {
        matches!(self, Keep::Least | Keep::Likely)
    }
}
