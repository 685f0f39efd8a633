//! Why an input could not be drawn.

use serde::{Deserialize, Serialize};
use std::fmt::Display;

#[derive(Debug, Deserialize, Serialize)]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Cause {
    /// It breaks a rule, which another draw may keep.
    Broken,
    /// It has outgrown its budget.
    TooLarge,
    /// The parser reads in a way that cannot generate.
    Undrawable,
}

impl Refusal {
    pub fn new(cause: Cause, message: impl Display) -> Self {
        Refusal { cause, message: message.to_string() }
    }
}
