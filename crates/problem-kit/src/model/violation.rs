//! Why an input is not legal, or could not be drawn.

use judge_search::draw::{Cause, Refusal};
use std::fmt::{self, Display};

/// How an input breaks the statement's limits, and where.
#[derive(Debug)]
pub struct Violation {
    message: String,
    kind: Cause,
}

impl Violation {
    pub(super) fn new(kind: Cause, message: impl Display) -> Self {
        Violation { message: message.to_string(), kind }
    }

    pub(super) fn of(refusal: Refusal) -> Self {
        Violation { message: refusal.message, kind: refusal.cause }
    }

    pub(super) fn into_refusal(self) -> Refusal {
        Refusal::new(self.kind, self.message)
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Violation {}
