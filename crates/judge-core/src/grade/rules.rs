//! When two tokens, two lines or two texts are the same, by a problem's settings.

use super::verdict::Verdict;
use crate::bytes::{self, gap_and_token};
use crate::problem::{Compare, Settings};
use crate::text;

/// The settings that a comparison goes by.
#[derive(Clone, Copy)]
pub struct Rules {
    pub layout: Compare,
    /// A number passes within either of these errors.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub ignore_case: bool,
}

/// An offset in each of the two texts.
#[derive(Clone, Copy, Default)]
pub struct Offsets {
    pub answer: usize,
    pub output: usize,
}

impl Offsets {
    fn both(offset: usize) -> Self {
        Offsets { answer: offset, output: offset }
    }

    fn past(self, in_answer: &[u8], in_output: &[u8]) -> Self {
        Offsets { answer: self.answer + in_answer.len(), output: self.output + in_output.len() }
    }
}

/// A verdict, and where it shows.
#[derive(Clone, Copy)]
pub struct Difference {
    pub verdict: Verdict,
    pub at: Offsets,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        Rules {
            layout: settings.compare,
            absolute: settings.absolute_tolerance.or(settings.tolerance),
            relative: settings.relative_tolerance.or(settings.tolerance),
            ignore_case: settings.ignore_case,
        }
    }

    /// Where two texts, or two lines, first differ. `None` means that the output is accepted.
    pub fn difference(self, output: &[u8], answer: &[u8]) -> Option<Difference> {
        if output == answer {
            return None;
        }
        if self.layout != Compare::Exact {
            return self.by_tokens(output, answer);
        }
        let by_tokens = self.by_tokens(text::without_mark(output), text::without_mark(answer));
        Some(Difference {
            verdict: by_tokens.map_or(Verdict::PE, |difference| difference.verdict),
            at: Offsets::both(bytes::common_start(output, answer)),
        })
    }

    /// The first wrong token, or failing that the first wrong gap.
    fn by_tokens(self, output: &[u8], answer: &[u8]) -> Option<Difference> {
        let mut misplaced = None;
        // All up to the end of the last token that both start with is right.
        let same = &answer[..bytes::common_start(output, answer)];
        let last_gap = same.iter().rposition(|&byte| bytes::is_space(byte)).unwrap_or(0);
        let mut at = Offsets::both(text::trim_end(&same[..last_gap]).len());
        loop {
            let (expected_gap, expected) = gap_and_token(&answer[at.answer..]);
            let (actual_gap, actual) = gap_and_token(&output[at.output..]);
            let starts = at.past(expected_gap, actual_gap);
            if !self.same_token(actual, expected) {
                return Some(Difference { verdict: Verdict::WA, at: starts });
            }
            let has_ended = expected.is_empty();
            if misplaced.is_none() && expected_gap != actual_gap {
                let expected = Gap::new(expected_gap);
                let actual = Gap::new(actual_gap);
                let differs = match self.layout {
                    Compare::Spacing => true,
                    _ if has_ended => false,
                    Compare::Tokens => false,
                    Compare::LooseLines => {
                        at.answer > 0 && (expected.line_ends > 0) != (actual.line_ends > 0)
                    }
                    Compare::Lines | Compare::Exact => expected != actual,
                };
                if differs {
                    misplaced = Some(Difference { verdict: Verdict::PE, at });
                }
            }
            if has_ended {
                return misplaced;
            }
            at = starts.past(expected, actual);
        }
    }

    pub fn same_token(self, actual: &[u8], expected: &[u8]) -> bool {
        actual == expected
            || self.ignore_case && actual.eq_ignore_ascii_case(expected)
            || self.is_near(actual, expected)
    }

    fn is_near(self, actual: &[u8], expected: &[u8]) -> bool {
        let number =
            |token| str::from_utf8(token).ok()?.parse().ok().filter(|x: &f64| x.is_finite());
        let (Some(actual), Some(expected)) = (number(actual), number(expected)) else {
            return false;
        };
        let allowed = [self.absolute, self.relative.map(|share| share * expected.abs())];
        // Decimals are rounded as they are read; an error of just the tolerance must pass.
        let rounding = f64::EPSILON * expected.abs().max(actual.abs());
        allowed.into_iter().flatten().any(|allowed| {
            (actual - expected).abs() <= allowed + if allowed > 0.0 { rounding } else { 0.0 }
        })
    }
}

/// What matters of the white space between two tokens.
#[derive(PartialEq)]
struct Gap<'a> {
    line_ends: usize,
    /// What follows the last line end.
    indent: &'a [u8],
}

impl<'a> Gap<'a> {
    fn new(gap: &'a [u8]) -> Self {
        let lines = gap.split(|&byte| byte == b'\n');
        let (line_ends, indent) = lines.enumerate().last().unwrap_or_default();
        Gap { line_ends, indent }
    }
}
