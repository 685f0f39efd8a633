//! Searches, within this process, for an input on which something disagrees with a model's brute force.
//!
//! Kept for earlier releases. List a wrong function in [`Model::MISTAKES`](crate::model::Model::MISTAKES),
//! and test another program with `cargo judge stress PROBLEM -- PROGRAM`.

pub mod protocol;
mod search;

pub use search::{Finding, Subject, search};
