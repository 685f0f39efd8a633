//! Why an input is not legal, or could not be drawn.

use std::fmt::{self, Display};

/// How an input breaks the statement's limits, and where.
#[derive(Debug)]
pub struct Violation {
    pub(super) message: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Another draw may keep the rule.
    Broken,
    /// The input that was being drawn has outgrown its size.
    TooLarge,
    /// The parser reads in a way that cannot generate.
    Undrawable,
}

impl Violation {
    pub(super) fn new(kind: Kind, message: impl Display) -> Self {
        Violation { message: message.to_string(), kind }
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Violation {}
