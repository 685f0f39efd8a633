//! A type of the program's own, and characters as a word.
//!
//! ```text
//! 12 stressed
//! 700 꽃길
//! ```

use io_util::Shown;
use std::fmt::{self, Display};
use std::str::FromStr;

struct ModSeven(u64);

impl FromStr for ModSeven {
    type Err = ();

    fn from_str(token: &str) -> Result<Self, ()> {
        token.parse().map(|value: u64| ModSeven(value % 7)).map_err(|_| ())
    }
}

impl Display for ModSeven {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (mod 7)", self.0)
    }
}

fn main() {
    io_util::run(|input, output| {
        while !input.at_end()? {
            let residue: ModSeven = input.parsed()?;
            let word = input.word_chars()?;
            output.line(Shown(&residue))?;
            output.line((word.len(), Shown(residue)))?;
            output.chars(&word)?;
            output.chars(word.into_iter().rev())?;
        }
        Ok(())
    });
}
