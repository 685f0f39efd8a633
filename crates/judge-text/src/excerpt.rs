//! What a report shows of a line, so that the two sides of a difference never look the same.
//!
//! ```text
//! - 1 | ...77777777772
//! + 1 | ...77777777771
//! - 2 | 가  (U+AC00)
//! + 2 | 가  (U+1100 U+1161)
//! ```

use crate::text::escape;

/// Bytes shown of a long line.
const WIDTH: usize = 80;
/// So many of the characters that differ are spelt out.
const SPELT_OUT: usize = 3;

/// Each of two lines, round the first byte in which they differ from the given columns on.
pub fn told_apart(lines: [(&[u8], usize); 2], ignore_case: bool) -> [String; 2] {
    let [one, other] = lines.map(|(line, column)| line.get(column..).unwrap_or_default());
    let is_same = |(a, b): &(&u8, &u8)| a == b || ignore_case && a.eq_ignore_ascii_case(b);
    let mut same = one.iter().zip(other).take_while(is_same).count();
    while same > 0 && one.get(same).is_some_and(|&byte| is_inside_a_character(byte)) {
        same -= 1;
    }
    let shown = lines.map(|(line, column)| around(line, column + same));

    let [one, other] = [&one[same..], &other[same..]];
    let same_end = one.iter().rev().zip(other.iter().rev()).take_while(is_same).count();
    let differing = [one, other].map(|rest| {
        let is_boundary =
            |&end: &usize| rest.get(end).is_none_or(|&byte| !is_inside_a_character(byte));
        &rest[..(rest.len() - same_end..).find(is_boundary).unwrap_or(rest.len())]
    });
    // `a` and Cyrillic `а` look the same, and so do a tab and the text `\t`.
    let may_look_alike = !differing.iter().all(|part| part[..part.len().min(2)].is_ascii())
        || shown[0].trim_end() == shown[1].trim_end() && differing[0] != differing[1];
    if !may_look_alike {
        return shown;
    }
    [0, 1].map(|side| format!("{}  ({})", shown[side], code_points(differing[side])))
}

fn code_points(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * SPELT_OUT + 1)]);
    let mut points = start.chars().map(|character| format!("U+{:04X}", u32::from(character)));
    let shown = Vec::from_iter(points.by_ref().take(SPELT_OUT)).join(" ");
    match points.next() {
        _ if shown.is_empty() => "nothing there".into(),
        Some(_) => shown + " ...",
        None => shown,
    }
}

fn is_inside_a_character(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The part of a line around `column`, cut between characters.
pub fn around(line: &[u8], column: usize) -> String {
    let boundary = |at: usize| {
        let is_start = |&at: &usize| line.get(at).is_none_or(|&byte| !is_inside_a_character(byte));
        (at..at + 4).find(is_start).unwrap_or(at).min(line.len())
    };
    let latest = line.len().saturating_sub(WIDTH);
    let start = column.saturating_sub(WIDTH / 2).min(latest);
    let end = boundary(start + WIDTH);
    let start = if start > 0 { boundary(start) } else { 0 };
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), escape(&line[start..end]), dots(end < line.len()))
}
