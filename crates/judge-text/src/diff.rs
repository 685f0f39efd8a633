//! Shows the first line on which an output differs from its answer, with the lines around it.
//!
//! ```text
//! first difference on line 2 (- expected, + actual):
//!   1 | YES
//! - 2 | 1 2 3
//! + 2 | 1 2
//!   3 | YES
//! ```
//!
//! A line with no sign is the same on both sides, by the problem's comparison. `excerpt` picks what is shown of
//! each line.

use crate::bytes::{self, gap_and_token};
use crate::excerpt;
use crate::rules::{Compare, Offsets, Rules};
use crate::text;
use std::iter::successors;

/// Lines shown on each side of the difference.
const CONTEXT: usize = 2;

/// A line of a text. Past its end, a text goes on with empty lines.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a [u8],
    start: usize,
    /// With the line end, if there is one.
    content: &'a [u8],
    number: usize,
}

impl<'a> Line<'a> {
    fn new(text: &'a [u8], start: usize, number: usize) -> Self {
        let rest = &text[start..];
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1);
        Line { text, start, content: &rest[..length], number }
    }

    fn holding(text: &'a [u8], offset: usize) -> Self {
        let start = start_of_line(text, offset);
        Line::new(text, start, 1 + bytes::count_line_ends(&text[..start]))
    }

    fn next(self) -> Self {
        Line::new(self.text, self.start + self.content.len(), self.number + 1)
    }

    fn previous(self) -> Option<Self> {
        let line_end = self.start.checked_sub(1)?;
        if self.is_past_the_end() {
            let last = Line::holding(self.text, line_end);
            let is_next = last.number + 1 == self.number;
            return Some(if is_next { last } else { Line { number: self.number - 1, ..self } });
        }
        Some(Line::new(self.text, start_of_line(self.text, line_end), self.number - 1))
    }

    fn is_past_the_end(self) -> bool {
        self.content.is_empty()
    }

    fn is_blank(self) -> bool {
        !self.is_past_the_end() && self.trimmed().is_empty()
    }

    fn trimmed(self) -> &'a [u8] {
        text::trim_end(self.content)
    }

    /// This line, or the first after it that is not blank.
    fn skip_blanks(mut self) -> Self {
        while self.is_blank() {
            self = self.next();
        }
        self
    }
}

fn start_of_line(text: &[u8], offset: usize) -> usize {
    memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1)
}

/// A line of the answer, and the line of the output that should match it.
#[derive(Clone, Copy)]
struct Pair<'a> {
    rules: Rules,
    expected: Line<'a>,
    actual: Line<'a>,
}

impl<'a> Pair<'a> {
    fn holding(rules: Rules, output: &'a [u8], answer: &'a [u8], at: Offsets) -> Self {
        let expected = Line::holding(answer, at.answer);
        let actual = Line::holding(output, at.output);
        Pair { rules, expected, actual }
    }

    fn next(self) -> Self {
        Pair { expected: self.expected.next(), actual: self.actual.next(), ..self }
    }

    fn previous(self) -> Option<Self> {
        Some(Pair { expected: self.expected.previous()?, actual: self.actual.previous()?, ..self })
    }

    fn is_past_the_end(self) -> bool {
        self.expected.is_past_the_end() && self.actual.is_past_the_end()
    }

    /// The columns at which the two lines differ.
    fn difference(self) -> Option<Offsets> {
        Some(self.rules.difference(self.actual.content, self.expected.content)?.at)
    }

    fn is_common(self) -> bool {
        self.difference().is_none()
    }

    /// The first pair that differs, from this one on.
    fn first_that_differs(mut self) -> Self {
        let ignores_blanks = matches!(self.rules.layout, Compare::LooseLines | Compare::Tokens);
        while !self.is_past_the_end() {
            if !self.is_common() {
                if !ignores_blanks {
                    break;
                }
                let expected = self.expected.skip_blanks();
                let actual = self.actual.skip_blanks();
                let filled = Pair { expected, actual, ..self };
                if !filled.is_common() {
                    // In `1 / / 3` for `1 / 2 / 3`, the blank line stands where a line is missing.
                    let line_ends = |line: Line| bytes::count_line_ends(line.text);
                    let is_as_long = line_ends(expected) == line_ends(actual);
                    return if is_as_long { self } else { filled };
                }
                self = filled;
            }
            self = self.next();
        }
        self
    }
}

/// `wrong` is where the comparison found that the two differ.
pub fn show(rules: Rules, output: &[u8], answer: &[u8], wrong: Offsets) -> String {
    if rules.layout == Compare::Tokens && !goes_by_lines(rules, output, answer, wrong) {
        let pair = Pair::holding(rules, output, answer, wrong);
        let columns = Offsets {
            answer: wrong.answer - pair.expected.start,
            output: wrong.output - pair.actual.start,
        };
        // Later lines may differ in nothing but their layout.
        return rows(pair, columns, after(pair).take_while(|later| later.is_common()));
    }
    let same = bytes::common_start(output, answer);
    let start = Pair::holding(rules, output, answer, Offsets { answer: same, output: same });
    let pair = start.first_that_differs();
    rows(pair, pair.difference().unwrap_or_default(), after(pair))
}

/// Whether lines show the mistake, where only tokens count. They do in `1 2 / 4 5` for `1 2 3 / 4 5 6`,
/// although the first wrong token is on the second line. They do not in `1 / 2 / 9` for `1 2 3`, which is
/// laid out in another way, nor where a single token has been changed.
fn goes_by_lines(rules: Rules, output: &[u8], answer: &[u8], wrong: Offsets) -> bool {
    let filled_lines = |text| text::trimmed_lines(text).filter(|line| !line.is_empty()).count();
    if filled_lines(output).abs_diff(filled_lines(answer)) > 1 {
        return false;
    }
    let (_, actual) = gap_and_token(&output[wrong.output..]);
    let (_, expected) = gap_and_token(&answer[wrong.answer..]);
    let rest_of_output = &output[wrong.output + actual.len()..];
    let rest_of_answer = &answer[wrong.answer + expected.len()..];
    actual.is_empty()
        || expected.is_empty()
        || rules.difference(rest_of_output, rest_of_answer).is_some()
}

fn after(pair: Pair) -> impl Iterator<Item = Pair> {
    let later = successors(Some(pair.next()), |pair| Some(pair.next()));
    later.take(CONTEXT).take_while(|pair| !pair.is_past_the_end())
}

fn rows<'a>(pair: Pair<'a>, columns: Offsets, later: impl Iterator<Item = Pair<'a>>) -> String {
    let Pair { expected, actual, .. } = pair;
    let mut shown = format!("first difference on line {} (- expected, + actual):", actual.number);
    let digits = (expected.number.max(actual.number) + CONTEXT).to_string().len();
    let mut row = |sign: char, line: Line, text: &str| {
        shown += &format!("\n{sign} {:digits$} | {text}", line.number);
    };
    let start_of = |line: Line| excerpt::around(line.trimmed(), 0);

    let earlier = successors(pair.previous(), |pair| pair.previous());
    let earlier: Vec<Pair> = earlier.take(CONTEXT).take_while(|pair| pair.is_common()).collect();
    for common in earlier.iter().rev() {
        row(' ', common.actual, &start_of(common.actual));
    }
    for (sign, line, text) in sides(pair, columns) {
        row(sign, line, if line.is_past_the_end() { "(nothing more)" } else { &text });
    }
    for pair in later {
        let signed = match pair.difference() {
            None => vec![(' ', pair.actual, start_of(pair.actual))],
            Some(columns) => sides(pair, columns).into(),
        };
        for (sign, line, text) in signed.into_iter().filter(|(_, line, _)| !line.is_past_the_end())
        {
            row(sign, line, &text);
        }
    }
    shown
}

/// The two lines of a difference, each with its sign and what is shown of it.
fn sides(pair: Pair, columns: Offsets) -> [(char, Line, String); 2] {
    let Pair { rules, expected, actual } = pair;
    // The ends of lines are shown only when nothing else tells the two apart.
    let shows_ends =
        rules.difference(actual.trimmed(), expected.trimmed()).is_none() && !pair.is_common();
    let [one, other] =
        [expected, actual].map(|line| if shows_ends { line.content } else { line.trimmed() });
    let [one, other] =
        excerpt::told_apart([(one, columns.answer), (other, columns.output)], rules.ignore_case);
    [('-', expected, one), ('+', actual, other)]
}
