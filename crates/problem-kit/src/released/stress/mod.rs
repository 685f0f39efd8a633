//! Searches, within this process, for an input on which something disagrees with a model's brute force.

pub mod protocol;
mod search;

pub use search::{Finding, Subject, search};
