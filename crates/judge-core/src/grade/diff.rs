//! Shows the lines around the first difference between two texts.

use super::compare::Offsets;
use crate::bytes;
use crate::text::escape;

/// Lines shown on each side of the difference.
const CONTEXT: usize = 2;
/// Bytes shown of a long line.
const WIDTH: usize = 80;

/// A text, split at the line that holds an offset.
struct Split<'a> {
    before: &'a [u8],
    from: Vec<&'a [u8]>,
    line: usize,
    column: usize,
}

impl<'a> Split<'a> {
    fn new(text: &'a [u8], at: usize) -> Self {
        let start = text[..at].iter().rposition(|&byte| byte == b'\n');
        let (before, from) = text.split_at(start.map_or(0, |end| end + 1));
        Split {
            before,
            from: lines(from).take(1 + CONTEXT).collect(),
            line: 1 + bytes::count_line_ends(before),
            column: at - before.len(),
        }
    }
}

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// `at` is where the two first differ.
pub fn around(answer: &[u8], output: &[u8], at: Offsets) -> String {
    let expected = Split::new(answer, at.answer);
    let actual = Split::new(output, at.output);
    let mut shown = format!("first difference on line {} (- expected, + actual):", actual.line);
    let digits = (expected.line.max(actual.line) + CONTEXT).to_string().len();
    let mut row =
        |sign, number, text: &str| shown += &format!("\n{sign} {number:digits$} | {text}");

    let before: Vec<_> = lines(actual.before).rev().take(CONTEXT).collect();
    for (back, line) in before.iter().enumerate().rev() {
        row(' ', actual.line - back - 1, &clip(line.trim_ascii_end(), 0));
    }
    // Line ends are shown only when nothing else tells the two lines apart.
    let pair = |index: usize| {
        [&expected, &actual].map(|side| side.from.get(index).map(|line| line.trim_ascii_end()))
    };
    let ends_differ = pair(0)[0] == pair(0)[1] && expected.from.first() != actual.from.first();
    for (sign, side) in [('-', &expected), ('+', &actual)] {
        let text = match side.from.first() {
            None => "(nothing more)".to_string(),
            Some(line) if ends_differ => clip(line, side.column),
            Some(line) => clip(line.trim_ascii_end(), side.column),
        };
        row(sign, side.line, &text);
    }
    for index in 1..=CONTEXT {
        let [left, right] = pair(index);
        if let Some(line) = left.filter(|_| left != right) {
            row('-', expected.line + index, &clip(line, 0));
        }
        if let Some(line) = right {
            let sign = if left == right { ' ' } else { '+' };
            row(sign, actual.line + index, &clip(line, 0));
        }
    }
    shown
}

/// The part of a line around `column`, cut between characters.
fn clip(line: &[u8], column: usize) -> String {
    let boundary = |at: usize| {
        let is_start = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        (at..at + 4).find(is_start).unwrap_or(at).min(line.len())
    };
    let latest = line.len().saturating_sub(WIDTH);
    let start = column.saturating_sub(WIDTH / 2).min(latest);
    let (start, end) = (if start > 0 { boundary(start) } else { 0 }, boundary(start + WIDTH));
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), escape(&line[start..end]), dots(end < line.len()))
}
