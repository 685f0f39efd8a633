//! The verdict on a process that did not end well, and the likeliest cause.

use super::verdict::{Judgement, Verdict};
use crate::run::{self, Ending, Finished, Limits};
use crate::text;

/// What Rust's runtime prints before it aborts for this reason.
const OVERFLOW_REPORT: &str = "has overflowed its stack";

/// `None` if it ended well.
pub fn failure(finished: &Finished, limits: &Limits) -> Option<Judgement> {
    let ending = &finished.outcome.ending;
    let verdict = match ending {
        Ending::Exit(0) => return None,
        Ending::Exit(_) | Ending::Signal(_) | Ending::Dismissed => Verdict::RE,
        Ending::Cpu | Ending::Wall => Verdict::TLE,
        Ending::Memory => Verdict::MLE,
        Ending::Output(_) => Verdict::OLE,
    };
    let reason = match stack_advice(finished, limits) {
        Some(advice) => format!("{ending}\n{advice}"),
        None => ending.to_string(),
    };
    Some(Judgement::new(verdict, reason))
}

pub fn capped_stack(cap: u64) -> String {
    let mebibytes = cap.div_ceil(1 << 20);
    format!(
        "this system caps the stack at {mebibytes} MiB, and `io_util::run_with_stack` gives a larger one"
    )
}

fn stack_advice(Finished { outcome, stderr, .. }: &Finished, limits: &Limits) -> Option<String> {
    let cap = run::stack_cap().filter(|&cap| cap < limits.stack);
    let was_deep = outcome.stack_kib * 1024 > cap.unwrap_or(limits.stack) / 2;
    let has_overflowed = match outcome.ending {
        Ending::Signal(_) | Ending::Memory => {
            was_deep || text::decode(stderr).contains(OVERFLOW_REPORT)
        }
        _ => false,
    };
    has_overflowed.then(|| match cap {
        Some(cap) => format!("the stack ran out: {}", capped_stack(cap)),
        None => "the stack ran out: is a recursion endless, or too deep?".into(),
    })
}
