//! A problem's model: its limits, and if you like a brute force, a generator and known mistakes.
//!
//! `parse` states the limits. The same code also generates: it is run on a [`Strict`] that draws each
//! value where it would have read one.
//!
//! ```
//! use problem_kit::model::{Dice, Model, Strict, Violation};
//!
//! /// The task: print the greatest of 1 to 1000 numbers from -50 to 50.
//! struct Numbers(Vec<i32>);
//!
//! impl Model for Numbers {
//!     fn parse(input: &mut Strict) -> Result<Self, Violation> {
//!         let count = input.value("the count", 1..=1000)?;
//!         input.end_line()?;
//!         input.row(count, "a number", -50..=50).map(Numbers)
//!     }
//!
//!     fn brute_force(&self) -> String {
//!         self.0.iter().max().unwrap().to_string()
//!     }
//! }
//!
//! assert_eq!(Numbers::read("2\n-7 -3\n")?.brute_force(), "-3");
//! assert!(Numbers::read("2\n-7 51\n").is_err());
//! assert!(Numbers::read(&Numbers::generate(&mut Dice::new(1, 0.5))).is_ok());
//! # Ok::<(), Violation>(())
//! ```

mod bounds;
mod definition;
mod derive;
mod dice;
mod graph;
mod lists;
pub(crate) mod serve;
mod strict;
mod values;
mod violation;
mod words;

pub use definition::{Mistake, Model, line, not_written};
pub use dice::Dice;
#[doc(inline)]
pub use judge_search::draw::Graph;
#[doc(hidden)]
pub use serve::reply;
pub use strict::Strict;
pub use violation::Violation;
