//! Grows a sample into other legal inputs, up to the largest, by asking a validator.
//!
//! A validator knows the limits, and only ever says yes or no. So a [`Form`] is learnt by trial:
//!
//! | Step | For the sample `3 1 / 7 8 9 / 1 3` |
//! |---|---|
//! | `sizes`: each reading of a count is tried one larger | `4 1 / 7 8 9 7 / 1 3` is legal, so the 3 counts the list |
//! | `fields`: the other words are grouped | The list, and each of the two columns |
//! | `ranges`: one value of each field is raised and lowered | The list's run to 10⁹; a column's to the first count |
//! | `ranges`: each field is drawn at random, under ever more rules | The list needs none; the columns are in order |
//! | `limits`: all sizes climb by round numbers | 100,000 and 100,000 |
//!
//! `reshape` then builds an input of any sizes and patterns. `shaper` uses that for the costly shapes, and
//! `vary` for random inputs.
//!
//! This always holds: no input leaves this module that the validator has not accepted.

mod fields;
mod form;
mod limits;
mod ranges;
mod reshape;
mod shaper;
mod sizes;
mod vary;

#[cfg(doc)]
use form::Form;
pub use shaper::Shaper;
pub use vary::{Ambition, Varier};
