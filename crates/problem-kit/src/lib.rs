//! What a problem's tests and the `cargo judge` tool share, so that they never disagree.
//!
//! A problem's `tests/fixtures.rs` calls `replay`, and its optional `tests/model/main.rs`
//! implements [`model::Model`] and calls `check_model`. The rest is here for the tool: [`Problem`] and
//! its [`Settings`], [`cases`] to find test files, [`compare`] to give a [`Verdict`], and [`stress`].

#![warn(missing_docs)]

pub mod cases;
mod checker;
pub mod compare;
mod diff;
#[cfg(feature = "harness")]
mod harness;
pub mod model;
mod os;
mod problem;
pub mod stress;
pub mod text;

pub use checker::{CHECKER_TIME, CheckerRun};
pub use compare::{Judgement, Verdict};
#[cfg(feature = "harness")]
pub use harness::{
    input::{assert_answers, assert_refuses},
    model::check_model,
    replay::replay,
};
pub use os::allow_stack;
pub use problem::{Compare, Problem, Settings};

/// The most that a solution may print, in bytes.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
