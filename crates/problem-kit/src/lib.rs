//! What a problem's tests call.
//!
//! A problem's `tests/fixtures.rs` calls [`replay`], and its optional `tests/model/main.rs`
//! implements [`model::Model`] and calls [`check_model`]. Both compare outputs as `cargo judge`
//! does. But they run a build with overflow checks, under eased limits. So an overflow fails only here,
//! and a solution that is a little too slow or too large only in `cargo judge verify`.

#![warn(missing_docs)]

mod harness;
pub mod model;
pub mod stress;

pub use harness::{assert_answers, assert_refuses, check_model, replay};
