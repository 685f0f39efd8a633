//! Compares an output with an answer.

use super::diff;
use super::verdict::{Judgement, Verdict};
use crate::bytes::{self, gap_and_token};
use crate::problem::{Compare, Settings};
use crate::text;

/// The tolerances to suggest, the strictest first.
const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];

/// The settings that a comparison goes by.
#[derive(Clone, Copy)]
struct Rules {
    layout: Compare,
    /// A number passes within either of these errors.
    absolute: Option<f64>,
    relative: Option<f64>,
    ignore_case: bool,
}

/// An offset in each of the two texts.
#[derive(Clone, Copy)]
pub(super) struct Offsets {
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
type Difference = (Verdict, Offsets);

/// Compares `output` with `answer`, leaving any checker aside.
///
/// An answer file may have been through an editor or a web page, so unless the comparison is exact
/// its tidy form is right too. An output gets no such favour: a judge would give none.
pub fn compare(settings: &Settings, output: &[u8], answer: &[u8]) -> Judgement {
    let accepted = Judgement::new(Verdict::AC, "");
    if output == answer {
        return accepted;
    }
    let rules = Rules {
        layout: settings.compare,
        absolute: settings.absolute_tolerance.or(settings.tolerance),
        relative: settings.relative_tolerance.or(settings.tolerance),
        ignore_case: settings.ignore_case,
    };
    let plain = text::without_mark(output);
    let expected = text::without_mark(answer);
    let difference = rules.first_difference(plain, expected);
    if rules.layout == Compare::Exact {
        let same = bytes::common_start(output, answer);
        let verdict = difference.map_or(Verdict::PE, |(verdict, _)| verdict);
        return rules.explain((verdict, Offsets::both(same)), output, answer);
    }
    match difference {
        None => accepted,
        // A long answer is not copied unless that may change the verdict.
        Some(difference) if rules.layout != Compare::Spacing && text::is_plain(answer) => {
            rules.explain(difference, plain, expected)
        }
        Some(_) => {
            let tidy = text::tidy(answer);
            let difference = rules.first_difference(plain, &tidy);
            difference.map_or(accepted, |difference| rules.explain(difference, plain, &tidy))
        }
    }
}

impl Rules {
    fn explain(self, (verdict, at): Difference, output: &[u8], answer: &[u8]) -> Judgement {
        let mut reason = diff::around(answer, output, at);
        let tokens = [&answer[at.answer..], &output[at.output..]].map(|rest| gap_and_token(rest).1);
        // A look at the wrong token mostly spares another pass over a long output.
        let may_accept = |rules: &Rules| {
            let [expected, actual] = tokens;
            verdict == Verdict::PE
                || self.layout == Compare::Exact
                || rules.same_token(actual, expected)
        };
        let accepts =
            |rules: &Rules| may_accept(rules) && rules.first_difference(output, answer).is_none();
        let has_fractions =
            tokens.iter().any(|token| token.iter().any(|byte| b".eE".contains(byte)));
        let looser =
            self.looser(verdict, has_fractions).into_iter().find(|(rules, _)| accepts(rules));
        if let Some((_, setting)) = &looser {
            reason += &format!("\n`{setting}` would accept it: set that only if the judge does");
        }
        Judgement { is_only_a_diff: looser.is_none(), ..Judgement::new(verdict, reason) }
    }

    /// Each way to ask less, with the setting that says so.
    fn looser(self, verdict: Verdict, has_fractions: bool) -> Vec<(Rules, String)> {
        let layout = |layout, name| (Rules { layout, ..self }, format!("compare = \"{name}\""));
        if verdict == Verdict::PE {
            return vec![layout(Compare::Lines, "lines"), layout(Compare::Tokens, "tokens")];
        }
        // Nobody means two different integers to be near enough.
        let tolerant = TOLERANCES.into_iter().filter(|_| has_fractions).map(|tolerance| {
            let rules = Rules { absolute: Some(tolerance), relative: Some(tolerance), ..self };
            (rules, format!("tolerance = {tolerance:e}"))
        });
        let caseless = (Rules { ignore_case: true, ..self }, "ignore-case = true".into());
        [caseless].into_iter().chain(tolerant).collect()
    }

    /// The first wrong token, or failing that the first wrong gap.
    fn first_difference(self, output: &[u8], answer: &[u8]) -> Option<Difference> {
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
                return Some((Verdict::WA, starts));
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
                let is_indent = expected.line_ends == actual.line_ends && expected != actual;
                misplaced = differs.then_some((Verdict::PE, if is_indent { starts } else { at }));
            }
            if has_ended {
                return misplaced;
            }
            at = starts.past(expected, actual);
        }
    }

    fn same_token(self, actual: &[u8], expected: &[u8]) -> bool {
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
