//! Compares an output with an answer.

use super::diff;
use super::verdict::{Judgement, Verdict};
use crate::problem::{Compare, Settings};
use crate::{bytes, text};

/// The tolerances to suggest, the strictest first.
const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];

/// The settings that a comparison goes by.
#[derive(Clone, Copy)]
struct Rules {
    layout: Compare,
    tolerance: Option<f64>,
    ignore_case: bool,
}

/// A verdict, and where it shows in the answer and in the output.
type Difference = (Verdict, [usize; 2]);

/// Compares `output` with `answer`, leaving any checker aside.
///
/// An answer file may have been through an editor or a web page, so unless the comparison is exact
/// its tidy form is right too. An output gets no such favour: a judge would give none.
pub fn compare(settings: &Settings, output: &[u8], answer: &[u8]) -> Judgement {
    let accepted = Judgement::new(Verdict::AC, "");
    if output == answer {
        return accepted;
    }
    let Settings { compare: layout, tolerance, ignore_case, .. } = *settings;
    let rules = Rules { layout, tolerance, ignore_case };
    let (plain, expected) = (text::without_mark(output), text::without_mark(answer));
    let difference = rules.first_difference(plain, expected);
    if layout == Compare::Exact {
        let same = bytes::common_start(output, answer);
        let verdict = difference.map_or(Verdict::PE, |(verdict, _)| verdict);
        return rules.explain((verdict, [same, same]), output, answer);
    }
    match difference {
        None => accepted,
        // A long answer is not copied unless that may change the verdict.
        Some(difference) if text::is_plain(answer) => rules.explain(difference, plain, expected),
        Some(_) => {
            let tidy = text::tidy(answer);
            let difference = rules.first_difference(plain, &tidy);
            difference.map_or(accepted, |difference| rules.explain(difference, plain, &tidy))
        }
    }
}

impl Rules {
    fn explain(self, (verdict, at): Difference, output: &[u8], answer: &[u8]) -> Judgement {
        let mut reason = diff::around([answer, output], at);
        let accepts = |rules: &Rules| rules.first_difference(output, answer).is_none();
        let tokens = [&answer[at[0]..], &output[at[1]..]].map(|rest| gap_and_token(rest).1);
        let has_fractions =
            tokens.iter().any(|token| token.iter().any(|byte| b".eE".contains(byte)));
        if let Some((_, setting)) =
            self.looser(verdict, has_fractions).into_iter().find(|(rules, _)| accepts(rules))
        {
            reason += &format!("\n`{setting}` would accept it: set that only if the judge does");
        }
        Judgement::new(verdict, reason)
    }

    /// Each way to ask less, with the setting that says so.
    fn looser(self, verdict: Verdict, has_fractions: bool) -> Vec<(Rules, String)> {
        let layout = |layout, name| (Rules { layout, ..self }, format!("compare = \"{name}\""));
        if verdict == Verdict::PE {
            return vec![layout(Compare::Lines, "lines"), layout(Compare::Tokens, "tokens")];
        }
        // Nobody means two different integers to be near enough.
        let tolerant = TOLERANCES.into_iter().filter(|_| has_fractions).map(|tolerance| {
            (Rules { tolerance: Some(tolerance), ..self }, format!("tolerance = {tolerance:e}"))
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
        let mut at = [text::trim_end(&same[..last_gap]).len(); 2];
        loop {
            let (expected_gap, expected) = gap_and_token(&answer[at[0]..]);
            let (actual_gap, actual) = gap_and_token(&output[at[1]..]);
            let starts = [at[0] + expected_gap.len(), at[1] + actual_gap.len()];
            if expected.is_empty() && actual.is_empty() {
                return misplaced;
            }
            if !self.same_token(actual, expected) {
                return Some((Verdict::WA, starts));
            }
            if misplaced.is_none() && expected_gap != actual_gap {
                let [expected, actual] = [expected_gap, actual_gap].map(lines_and_indent);
                let differs = match self.layout {
                    Compare::Tokens => false,
                    Compare::LooseLines => at[0] > 0 && (expected.0 > 0) != (actual.0 > 0),
                    Compare::Lines | Compare::Exact => expected != actual,
                };
                let place = if expected.0 == actual.0 { starts } else { at };
                misplaced = differs.then_some((Verdict::PE, place));
            }
            at = [starts[0] + expected.len(), starts[1] + actual.len()];
        }
    }

    fn same_token(self, actual: &[u8], expected: &[u8]) -> bool {
        actual == expected
            || self.ignore_case && actual.eq_ignore_ascii_case(expected)
            || self.tolerance.is_some_and(|tolerance| is_near(actual, expected, tolerance))
    }
}

fn gap_and_token(text: &[u8]) -> (&[u8], &[u8]) {
    let start = bytes::next_word(text, 0);
    (&text[..start], &text[start..bytes::next_space(text, start)])
}

/// What matters of a gap between tokens: its number of line ends, and what follows the last.
fn lines_and_indent(gap: &[u8]) -> (usize, &[u8]) {
    gap.split(|&byte| byte == b'\n').enumerate().last().unwrap_or_default()
}

fn is_near(actual: &[u8], expected: &[u8], tolerance: f64) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse().ok().filter(|x: &f64| x.is_finite());
    // Decimals are rounded as they are read; an error of just the tolerance must pass.
    let rounding = if tolerance > 0.0 { f64::EPSILON } else { 0.0 };
    let near = |(a, e): (f64, f64)| (a - e).abs() <= (tolerance + rounding) * e.abs().max(1.0);
    number(actual).zip(number(expected)).is_some_and(near)
}
