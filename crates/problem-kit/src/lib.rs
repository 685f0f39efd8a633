//! What a problem's tests call.
//!
//! A problem's `tests/fixtures.rs` calls `replay`, and its optional `tests/model/main.rs`
//! implements [`model::Model`] and calls `check_model`. Both judge with the same engine as
//! `cargo judge`, so the two never disagree.
//!
//! The rest is kept for programs that were written against earlier releases: [`Problem`] and its
//! [`Settings`], [`cases`], [`compare`], [`stress`], [`text`] and the limits. New code should call
//! `replay`, or read what `cargo judge verify --json` prints.

#![warn(missing_docs)]

#[cfg(feature = "harness")]
mod harness;
pub mod model;
mod released;

#[cfg(feature = "harness")]
pub use harness::{assert_answers, assert_refuses, check_model, replay};

// Kept for earlier releases.
pub use judge_core::grade::{CHECKER_TIME, Judgement, Verdict};
pub use judge_core::problem::{Compare, Settings};
pub use judge_core::run::{OUTPUT_LIMIT, allow_stack};
pub use released::compare::CheckerRun;
pub use released::problem::Problem;
pub use released::{cases, compare, stress, text};
