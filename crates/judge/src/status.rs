//! The exit status.

use judge_core::grade::Verdict;

/// Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    /// A solution failed.
    Failed = 1,
    /// The call or the set-up is wrong, so nothing can be said about the solution.
    Broken = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::AC => Status::Passed,
            Verdict::JE => Status::Broken,
            _ => Status::Failed,
        }
    }
}
