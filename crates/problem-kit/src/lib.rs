//! What a problem's tests call.
//!
//! A problem's `tests/fixtures.rs` calls `replay`, and its optional `tests/model/main.rs`
//! implements [`model::Model`] and calls `check_model`. Both judge with the same engine as
//! `cargo judge`, so the two never disagree.
//!
//! The rest offers parts of that engine to tests of your own: [`Problem`] and its [`Settings`],
//! [`cases`] to find test files, [`compare`] to give a [`Verdict`], and [`stress`].

#![warn(missing_docs)]

pub mod cases;
pub mod compare;
#[cfg(feature = "harness")]
mod harness;
pub mod model;
mod problem;
pub mod stress;
pub mod text;

pub use compare::CheckerRun;
#[cfg(feature = "harness")]
pub use harness::{assert_answers, assert_refuses, check_model, replay};
pub use judge_core::grade::{CHECKER_TIME, Judgement, Verdict};
pub use judge_core::problem::{Compare, Settings};
pub use judge_core::run::{OUTPUT_LIMIT, allow_stack};
pub use problem::Problem;
