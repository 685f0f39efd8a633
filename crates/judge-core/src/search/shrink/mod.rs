//! Makes a failing input small, knowing only the habits of judges' formats.
//!
//! An `outline` guesses which numbers count what. From it come steps: `cuts` remove test cases,
//! elements, vertices and letters, with `renumber` to keep the rest consistent; `values` simplifies
//! what is left; and `shake` tries small inputs at random when neither gets further. The validator
//! weeds out the wrong guesses.

mod cuts;
mod outline;
mod renumber;
mod shake;
mod shrinker;
mod step;
mod values;

pub use shrinker::Shrinker;
