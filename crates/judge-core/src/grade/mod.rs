//! Input, output and answer go in; a verdict and its reason come out.
//!
//! The tool, `cargo test` and the search all judge through one [`Grader`], so they never disagree.

pub mod batch;
mod compare;
mod diff;
mod grader;
mod interaction;
mod panic;
pub mod protocol;
mod verdict;

pub use compare::compare;
pub use grader::{CHECKER_TIME, Grader, Run, failure, limits};
pub use panic::Panic;
pub use verdict::{Judgement, Verdict};
