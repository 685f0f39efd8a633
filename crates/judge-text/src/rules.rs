//! When two tokens, two lines or two texts are the same, by a problem's settings.

use crate::bytes::{self, gap_and_token};
use crate::text;
use serde::Deserialize;

/// How much white space matters.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    /// All of it but line ends and blank lines at the end.
    #[default]
    Lines,
    /// None of it.
    Tokens,
    /// Every byte.
    Exact,
    /// Only which tokens share a line.
    LooseLines,
    /// Every byte of it, while tokens may still match within a tolerance or in another case.
    Spacing,
}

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

/// What is wrong with an output.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrong {
    Token,
    /// Every token is right.
    Layout,
}

/// What is wrong, and where that shows.
#[derive(Clone, Copy)]
pub struct Difference {
    pub wrong: Wrong,
    pub at: Offsets,
}

impl Rules {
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
            wrong: by_tokens.map_or(Wrong::Layout, |difference| difference.wrong),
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
                return Some(Difference { wrong: Wrong::Token, at: starts });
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
                    misplaced = Some(Difference { wrong: Wrong::Layout, at });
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
