//! Why an input could not be drawn.

use serde::{Deserialize, Serialize};
use std::fmt::Display;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
    /// The names of the sizes of a large input.
    pub sizes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Cause {
    /// It breaks a rule, which another draw may keep.
    Broken,
    /// No input of these sizes keeps the rule, as no simple graph has 3 vertices and 4 edges.
    Impossible,
    /// A validator has refused it, and does not say why.
    Illegal,
    /// It has outgrown its budget.
    TooLarge,
    /// The source cannot draw it: a parser reads in a way that cannot generate, or a form is at fault.
    Undrawable,
}

impl Refusal {
    pub fn new(cause: Cause, message: impl Display) -> Self {
        Refusal { cause, message: message.to_string(), sizes: Vec::new() }
    }
}
