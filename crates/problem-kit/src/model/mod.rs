//! A problem's model: its limits, a generator, a brute force and known mistakes.
//!
//! ```
//! use problem_kit::model::{Dice, Mistake, Model, Strict, Violation, line};
//!
//! /// The task: print the greatest of 1 to 1000 numbers from -50 to 50.
//! struct Numbers(Vec<i32>);
//!
//! impl Model for Numbers {
//!     fn parse(input: &mut Strict) -> Result<Self, Violation> {
//!         let count = input.value("the count", 1..=1000)?;
//!         input.end_line()?;
//!         Ok(Numbers(input.row(count, "a number", -50..=50)?))
//!     }
//!
//!     fn generate(dice: &mut Dice) -> String {
//!         let (count, values) = (dice.size(1..=1000), dice.narrow(-50..=50));
//!         line([count]) + &line((0..count).map(|_| dice.int(values.clone())))
//!     }
//!
//!     fn brute_force(&self) -> String {
//!         self.0.iter().max().unwrap().to_string()
//!     }
//!
//!     const MISTAKES: &[Mistake<Self>] = &[("starts-from-zero", |numbers| {
//!         numbers.0.iter().fold(0, |most, &number| number.max(most)).to_string()
//!     })];
//! }
//!
//! assert_eq!(Numbers::read("2\n-7 -3\n")?.brute_force(), "-3");
//! assert!(Numbers::read("2\n-7 51\n").is_err());
//! # Ok::<(), Violation>(())
//! ```

mod dice;
mod strict;

pub use dice::Dice;
pub use strict::{Strict, Violation};

use std::fmt::Display;

/// A wrong solution: its name, and what it prints for an input.
pub type Mistake<M> = (&'static str, fn(&M) -> String);

/// Implemented by the type of a problem's input. It should share no code with the solution.
pub trait Model: Sized + 'static {
    /// Reads an input, enforcing every limit of the statement. Shrinking relies on that: it keeps
    /// whichever smaller inputs this accepts.
    fn parse(input: &mut Strict) -> Result<Self, Violation>;

    /// Makes an input within the limits, taking its sizes from [`Dice::size`].
    fn generate(dice: &mut Dice) -> String;

    /// The right output, found in a way that is obviously right.
    fn brute_force(&self) -> String;

    /// Wrong solutions, each of which some fixture has to catch.
    const MISTAKES: &'static [Mistake<Self>] = &[];

    /// Parses a whole input, with nothing left over.
    fn read(text: &str) -> Result<Self, Violation> {
        let mut input = Strict::new(text);
        let model = Self::parse(&mut input)?;
        input.end().map(|()| model)
    }
}

/// One line of input or output: the values, with spaces between them, and a line end.
pub fn line<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    words.join(" ") + "\n"
}
