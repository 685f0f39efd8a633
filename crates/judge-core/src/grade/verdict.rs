//! What a judge says of a run.

use serde::Serialize;
use std::fmt;

/// A judge's verdict on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Verdict {
    /// Accepted.
    AC,
    /// Wrong answer.
    WA,
    /// Presentation error: the right tokens in another layout.
    PE,
    /// Time limit exceeded.
    TLE,
    /// Memory limit exceeded.
    MLE,
    /// Output limit exceeded.
    OLE,
    /// Run-time error: a non-zero exit status or a signal.
    RE,
    /// Compile error.
    CE,
    /// Judge error: the checker or the interactor broke, so nothing is known about the solution.
    JE,
}

impl Verdict {
    /// Whether the run went on until a limit stopped it.
    pub fn is_limit(self) -> bool {
        matches!(self, Verdict::TLE | Verdict::MLE | Verdict::OLE)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// A verdict and the reason for it.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Lines that are safe to print, and empty for an accepted output.
    pub reason: String,
    /// Whether the reason does no more than show where the two texts differ.
    pub is_only_a_diff: bool,
    /// Whether the output is the answer's words in another order.
    pub is_reordered: bool,
    /// The strictest of the usual values of the setting `tolerance` that would accept the output.
    pub accepting_tolerance: Option<f64>,
}

impl Judgement {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Judgement {
            verdict,
            reason,
            is_only_a_diff: false,
            is_reordered: false,
            accepting_tolerance: None,
        }
    }
}
