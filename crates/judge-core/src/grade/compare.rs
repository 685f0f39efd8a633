//! Compares an output with an answer.

use super::verdict::{Judgement, Verdict};
use crate::problem::{Compare, Settings};
use crate::text;
use judge_text::bytes::gap_and_token;
use judge_text::diff;
use judge_text::rules::{Difference, Rules, Wrong};

/// The tolerances to suggest, the strictest first.
const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];

/// Compares `output` with `answer`, leaving any checker aside.
///
/// An answer file may have been through an editor or a web page, so unless the comparison is exact
/// its tidy form is right too. An output gets no such favour: a judge would give none.
pub fn compare(settings: &Settings, output: &[u8], answer: &[u8]) -> Judgement {
    let rules = Rules {
        layout: settings.compare,
        absolute: settings.absolute_tolerance.or(settings.tolerance),
        relative: settings.relative_tolerance.or(settings.tolerance),
        ignore_case: settings.ignore_case,
    };
    let judge = |output: &[u8], answer: &[u8]| match rules.difference(output, answer) {
        None => Judgement::new(Verdict::AC, ""),
        Some(difference) => explain(rules, difference, output, answer),
    };
    if rules.layout == Compare::Exact {
        return judge(output, answer);
    }
    let output = text::without_mark(output);
    let expected = text::without_mark(answer);
    match rules.difference(output, expected) {
        None => Judgement::new(Verdict::AC, ""),
        // A long answer is not copied unless that may change the verdict.
        Some(difference) if rules.layout != Compare::Spacing && text::is_plain(answer) => {
            explain(rules, difference, output, expected)
        }
        Some(_) => judge(output, &text::tidy(answer)),
    }
}

fn explain(rules: Rules, difference: Difference, output: &[u8], answer: &[u8]) -> Judgement {
    let Difference { wrong, at } = difference;
    let verdict = match wrong {
        Wrong::Token => Verdict::WA,
        Wrong::Layout => Verdict::PE,
    };
    let mut reason = diff::show(rules, output, answer, at);
    let (_, expected) = gap_and_token(&answer[at.answer..]);
    let (_, actual) = gap_and_token(&output[at.output..]);
    let accepts = |looser: &Rules| {
        // A look at the wrong token mostly spares another pass over a long output.
        let may_accept = verdict == Verdict::PE
            || rules.layout == Compare::Exact
            || looser.same_token(actual, expected);
        may_accept && looser.difference(output, answer).is_none()
    };
    let has_fractions = actual.iter().chain(expected).any(|byte| b".eE".contains(byte));
    let looser = looser(rules, verdict, has_fractions).into_iter().find(|(it, _)| accepts(it));
    if let Some((_, setting)) = &looser {
        reason += &format!("\n`{setting}` would accept it: set that only if the judge does");
    }
    Judgement { is_only_a_diff: looser.is_none(), ..Judgement::new(verdict, reason) }
}

/// Each way to ask less, with the setting that says so.
fn looser(rules: Rules, verdict: Verdict, has_fractions: bool) -> Vec<(Rules, String)> {
    let layout = |layout, name| (Rules { layout, ..rules }, format!("compare = \"{name}\""));
    if verdict == Verdict::PE {
        return vec![layout(Compare::Lines, "lines"), layout(Compare::Tokens, "tokens")];
    }
    let mut ways = vec![(Rules { ignore_case: true, ..rules }, "ignore-case = true".into())];
    // Nobody means two different integers to be near enough.
    if has_fractions {
        ways.extend(TOLERANCES.map(|tolerance| {
            let tolerant = Rules { absolute: Some(tolerance), relative: Some(tolerance), ..rules };
            (tolerant, format!("tolerance = {tolerance:e}"))
        }));
    }
    ways
}
