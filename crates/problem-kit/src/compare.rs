//! Decides whether an output is right.

use crate::checker::{self, CheckerRun};
use crate::{Compare, Problem, Settings, diff, text};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;

/// A judge's verdict on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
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
    /// Judge error: the checker broke, so nothing is known about the solution.
    JE,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// A verdict and the reason for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// Lines that are safe to print, and empty for an accepted output.
    pub reason: String,
}

impl Judgement {
    /// A verdict for this reason.
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Judgement { verdict, reason }
    }
}

/// Judges `output` by the problem's settings. If they name a checker, `run_checker` is given its
/// command line, to run in the problem's folder for at most [`CHECKER_TIME`](crate::CHECKER_TIME).
pub fn judge(
    problem: &Problem,
    input: &Path,
    output: &[u8],
    answer: &[u8],
    run_checker: impl FnOnce(&[std::ffi::OsString]) -> Result<CheckerRun>,
) -> Result<Judgement> {
    match &problem.settings.checker {
        Some(command) => checker::ask(&problem.folder, command, input, output, answer, run_checker),
        None => Ok(compare(&problem.settings, output, answer)),
    }
}

/// Compares `output` with `answer`, leaving any checker aside.
///
/// An answer file may have been through an editor or a web page, so unless the comparison is exact
/// its [tidy](text::tidy) form is right too. An output gets no such favour: a judge would give none.
pub fn compare(settings: &Settings, output: &[u8], answer: &[u8]) -> Judgement {
    if settings.tolerance.is_none() && output == answer {
        return Judgement::new(Verdict::AC, "");
    }
    let (plain, expected) = (text::without_mark(output), text::without_mark(answer));
    if settings.compare == Compare::Exact {
        let same = output.iter().zip(answer).take_while(|(a, b)| a == b).count();
        let difference = first_difference(settings, plain, expected);
        let verdict = difference.map_or(Verdict::PE, |(verdict, _)| verdict);
        return Judgement::new(verdict, diff::around([answer, output], [same, same]));
    }
    if first_difference(settings, plain, expected).is_none() {
        return Judgement::new(Verdict::AC, "");
    }
    let tidy = text::tidy(answer);
    match first_difference(settings, plain, &tidy) {
        None => Judgement::new(Verdict::AC, ""),
        Some((verdict, at)) => Judgement::new(verdict, diff::around([&tidy, plain], at)),
    }
}

/// The first wrong token, or failing that the first wrong gap, as offsets in answer and output.
fn first_difference(
    settings: &Settings,
    output: &[u8],
    answer: &[u8],
) -> Option<(Verdict, [usize; 2])> {
    let mut misplaced = None;
    let mut at = [0, 0];
    loop {
        let (expected_gap, expected) = gap_and_token(&answer[at[0]..]);
        let (actual_gap, actual) = gap_and_token(&output[at[1]..]);
        let starts = [at[0] + expected_gap.len(), at[1] + actual_gap.len()];
        if expected.is_empty() && actual.is_empty() {
            return misplaced;
        }
        if !same_token(actual, expected, settings.tolerance) {
            return Some((Verdict::WA, starts));
        }
        if settings.compare != Compare::Tokens && misplaced.is_none() {
            let [expected, actual] = [layout(expected_gap), layout(actual_gap)];
            let place = if expected.0 == actual.0 { starts } else { at };
            misplaced = (expected != actual).then_some((Verdict::PE, place));
        }
        at = [starts[0] + expected.len(), starts[1] + actual.len()];
    }
}

fn gap_and_token(text: &[u8]) -> (&[u8], &[u8]) {
    let (gap, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
    let length = rest.iter().position(u8::is_ascii_whitespace);
    (gap, &rest[..length.unwrap_or(rest.len())])
}

/// What matters of a gap between tokens: its number of line ends, and what follows the last.
fn layout(gap: &[u8]) -> (usize, &[u8]) {
    let lines = gap.split(|&byte| byte == b'\n');
    lines.enumerate().last().unwrap_or_default()
}

fn same_token(actual: &[u8], expected: &[u8], tolerance: Option<f64>) -> bool {
    let Some(tolerance) = tolerance else {
        return actual == expected;
    };
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok();
    match (number(actual), number(expected)) {
        (Some(a), Some(e)) if a.is_finite() && e.is_finite() => {
            // Decimals are rounded as they are read; an error of just the tolerance must pass.
            let rounding = if tolerance > 0.0 { f64::EPSILON } else { 0.0 };
            (a - e).abs() <= (tolerance + rounding) * e.abs().max(1.0)
        }
        (Some(a), _) if a.is_nan() => false,
        _ => actual == expected,
    }
}
