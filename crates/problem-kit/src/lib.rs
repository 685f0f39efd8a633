//! What a problem's tests call.
//!
//! A problem's `tests/fixtures.rs` calls [`replay`], and its optional `tests/model/main.rs`
//! implements [`model::Model`] and calls [`check_model`]. Both judge with the same engine as
//! `cargo judge`, so the two never disagree.

#![warn(missing_docs)]

mod harness;
pub mod model;
pub mod stress;

pub use harness::{assert_answers, assert_refuses, check_model, replay};
