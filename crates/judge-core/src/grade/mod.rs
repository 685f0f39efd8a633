//! Input, output and answer go in; a verdict and its reason come out.
//!
//! The tool, `cargo test` and the search all compare and check outputs through one [`Grader`].

pub mod batch;
mod call;
mod compare;
mod ending;
mod grader;
mod interaction;
mod panic;
pub mod protocol;
mod verdict;

pub use compare::compare;
pub use ending::{capped_stack, failure};
pub use grader::{Grader, Look, Run, limits};
pub use interaction::spoken_line;
pub use panic::Panic;
pub use verdict::{Judgement, Verdict};
