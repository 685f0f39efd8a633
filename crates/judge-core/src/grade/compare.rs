//! Compares an output with an answer.

use super::verdict::{Judgement, Verdict};
use crate::problem::{Compare, Settings};
use crate::text;
use judge_text::bytes::gap_and_token;
use judge_text::diff;
use judge_text::rules::{Difference, Rules, Wrong};

/// The tolerances to suggest, the strictest first.
const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];

/// A way to ask less of an output.
struct Looser {
    rules: Rules,
    /// The line of the manifest that says so.
    setting: String,
    /// The value of that setting, if it is `tolerance`.
    tolerance: Option<f64>,
}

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
        Some(difference) => explain(settings, rules, difference, output, answer),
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
            explain(settings, rules, difference, output, expected)
        }
        Some(_) => judge(output, &text::tidy(answer)),
    }
}

fn explain(
    settings: &Settings,
    rules: Rules,
    difference: Difference,
    output: &[u8],
    answer: &[u8],
) -> Judgement {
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
        let may_accept = verdict == Verdict::PE || looser.same_token(actual, expected);
        may_accept && looser.difference(output, answer).is_none()
    };
    let ways = looser(settings, rules, verdict);
    let is_meant = |way: &Looser| way.tolerance.is_none() || !integers_differ(output, answer);
    let Some(way) = ways.into_iter().find(|way| accepts(&way.rules) && is_meant(way)) else {
        let is_reordered = verdict == Verdict::WA && text::have_the_same_words(output, answer);
        return Judgement { is_only_a_diff: true, is_reordered, ..Judgement::new(verdict, reason) };
    };
    reason += &format!("\n`{}` would accept it: set that only if the judge does", way.setting);
    Judgement { accepting_tolerance: way.tolerance, ..Judgement::new(verdict, reason) }
}

fn looser(settings: &Settings, rules: Rules, verdict: Verdict) -> Vec<Looser> {
    let way = |rules, setting: &str| Looser { rules, setting: setting.into(), tolerance: None };
    if verdict == Verdict::PE {
        return vec![
            way(Rules { layout: Compare::Lines, ..rules }, "compare = \"lines\""),
            way(Rules { layout: Compare::Tokens, ..rules }, "compare = \"tokens\""),
        ];
    }
    // Neither of the other settings can go with an exact comparison.
    if rules.layout == Compare::Exact {
        return Vec::new();
    }
    let mut ways = vec![way(Rules { ignore_case: true, ..rules }, "ignore-case = true")];
    ways.extend(TOLERANCES.map(|tolerance| Looser {
        // A tolerance for one kind of error would still override this one.
        rules: Rules {
            absolute: settings.absolute_tolerance.or(Some(tolerance)),
            relative: settings.relative_tolerance.or(Some(tolerance)),
            ..rules
        },
        setting: format!("tolerance = {tolerance:e}"),
        tolerance: Some(tolerance),
    }));
    ways
}

/// Nobody means two different integers to be near enough, wherever in the output they are.
fn integers_differ(output: &[u8], answer: &[u8]) -> bool {
    let is_integer = |word: &[u8]| !word.iter().any(|byte| b".eE".contains(byte));
    text::words(output).zip(text::words(answer)).any(|(actual, expected)| {
        is_integer(actual) && is_integer(expected) && !actual.eq_ignore_ascii_case(expected)
    })
}
