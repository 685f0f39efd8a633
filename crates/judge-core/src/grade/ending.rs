//! The verdict on a process that did not end well, and the likeliest cause.

use super::verdict::{Judgement, Verdict};
use crate::problem::{Judge, Stderr};
use crate::run::{self, Ending, Finished, Limits};
use crate::text;

/// What Rust's runtime prints before it aborts for this reason.
const OVERFLOW_REPORT: &str = "has overflowed its stack";
/// And what it prints when the system refuses it memory or a thread.
const REFUSAL_REPORTS: [&str; 2] = ["memory allocation of", "kind: WouldBlock"];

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
    let reason =
        match stack_advice(finished, limits).or_else(|| confinement_advice(finished, limits)) {
            Some(advice) => format!("{ending}\n{advice}"),
            None => ending.to_string(),
        };
    Some(Judgement::new(verdict, reason))
}

/// `None` if the judge takes that much.
pub fn excess_output(
    judge: &Judge,
    output: &[u8],
    stderr_bytes: u64,
    answer: Option<&[u8]>,
) -> Option<Judgement> {
    let excess = |limit: u64, what: &str| {
        Judgement::new(
            Verdict::OLE,
            format!("more than this judge's {} MiB of {what}", limit >> 20),
        )
    };
    let (counted, what) = match judge.stderr {
        Stderr::AtMost(limit) if stderr_bytes > limit => return Some(excess(limit, "stderr")),
        Stderr::CountsAsOutput if stderr_bytes > 0 => {
            (stderr_bytes, "output, which counts stderr too")
        }
        _ => (0, "output"),
    };
    // A problem whose own answer is longer must have a higher limit.
    let answer = answer.unwrap_or(output).len() as u64;
    let limit = judge
        .output_limit
        .filter(|limit| (answer..output.len() as u64 + counted).contains(limit))?;
    Some(excess(limit, what))
}

pub fn capped_stack(cap: u64) -> String {
    let mebibytes = cap.div_ceil(1 << 20);
    format!(
        "this system caps the stack at {mebibytes} MiB, and `io_util::run_with_stack` gives a larger one"
    )
}

fn confinement_advice(finished: &Finished, limits: &Limits) -> Option<String> {
    let stderr = text::decode(&finished.stderr);
    let was_refused = limits.is_confined && REFUSAL_REPORTS.iter().any(|it| stderr.contains(it));
    was_refused.then(|| {
        "this judge lets no thread start, and counts memory as soon as it is reserved".into()
    })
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
