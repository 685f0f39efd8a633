//! The pass that removes what nothing seems to count: letters of a word, lines, and words of a line.

use super::step::{LEVELS, SMALL, Step, edit, pieces};
use crate::input::{Place, Structure, Table, Unit, Word, at};
use itertools::{Itertools, iproduct};
use std::ops::Range;

/// How many lines, and how many strings, are cut at all.
const MOST_TARGETS: usize = 56;
/// A number of more digits than this may be a string of digits.
const LONGEST_NUMBER: usize = 10;
/// A line of no more words than this is a record, and not a list, unless the input has little else.
const WIDEST_RECORD: usize = 4;
/// A count that the structure has missed is among this many first words of a line.
const COUNT_COLUMNS: usize = 3;
/// Matching pieces are up to this long, and are looked for among this many strings, in this many pairs
/// of places.
const LONGEST_MATCH: usize = 4;
const MATCHED_STRINGS: usize = 3;
const MOST_PAIRS: usize = 2000;

pub fn uncounted<'a>(table: &'a Table, structure: &'a Structure) -> Vec<Step<'a>> {
    let all = table.lines.len();
    let (blocks, rows): (Vec<_>, Vec<_>) =
        structure.counts().flat_map(|count| &count.spans).partition(|span| span.of == Unit::Lines);
    let is_free = |line: &usize| rows.iter().all(|span| !span.lines.contains(line));
    let free_lines = (0..all).filter(is_free).take(MOST_TARGETS).collect_vec();
    let is_string = |&place: &Place| {
        table[place].length() > if table[place].is_text() { 1 } else { LONGEST_NUMBER }
    };
    let free_words = free_lines.iter().flat_map(|&line| table.places_on(line));
    let strings = free_words.filter(is_string).take(MOST_TARGETS).collect_vec();
    let is_list = |&line: &usize| table.width(line) > if all <= 2 { 1 } else { WIDEST_RECORD };
    let lists = free_lines.into_iter().filter(is_list).collect_vec();
    // Blind cuts of a long input that is mostly counted would only use up the budget.
    let counted_lines = (1..all).filter(|line| blocks.iter().any(|span| span.lines.contains(line)));
    let cuts_lines = all <= SMALL || counted_lines.count() <= all / 2;

    let mut steps = Vec::new();
    for level in LEVELS {
        steps.extend(strings.iter().flat_map(|&place| letters(table, place, level)));
        if cuts_lines {
            steps.extend(pieces(all, level).into_iter().flat_map(|gone| lines(table, gone)));
        }
        steps.extend(lists.iter().flat_map(|&line| words(table, line, level)));
    }
    for [&one, &other] in strings.iter().take(MATCHED_STRINGS).array_combinations() {
        steps.extend(matching_letters(table, one, other));
    }
    steps
}

/// `abcd` to `cd`.
fn letters(table: &Table, place: Place, level: u32) -> Vec<Step<'_>> {
    let cut = |gone| edit(table, move |table| cut_letters(table, place, &gone));
    pieces(table[place].length(), level).into_iter().map(cut).collect()
}

fn cut_letters(table: &mut Table, place: Place, gone: &Range<usize>) -> Option<()> {
    let mut letters = table.get(place)?.letters();
    letters.drain(gone.clone());
    (!letters.is_empty()).then(|| table.set(place, Word::from_iter(letters)))
}

/// `70 / 80` to `80`. The structure may have missed a count, so the same cut comes again with a number
/// lowered: one on the first line or the line before, or the number of test cases by one.
fn lines(table: &Table, gone: Range<usize>) -> Vec<Step<'_>> {
    let mut lowerings = vec![None];
    if gone.start > 0 {
        let counts = iproduct!([0, gone.start - 1], 0..COUNT_COLUMNS);
        lowerings.extend(counts.map(|(line, word)| Some((at(line, word), gone.len()))));
        lowerings.push(Some((at(0, 0), 1)));
    }
    let cut = |lowering: Option<(Place, usize)>| {
        let gone = gone.clone();
        edit(table, move |table| {
            table.lines.drain(gone.clone());
            lowering.map_or(Some(()), |(place, by)| table.lower(place, by))
        })
    };
    lowerings.into_iter().unique().map(cut).collect()
}

/// `70 80` to `80`.
fn words(table: &Table, line: usize, level: u32) -> Vec<Step<'_>> {
    let cut = |gone: Range<usize>| {
        edit(table, move |table| {
            table.lines[line].drain(gone.clone());
            Some(())
        })
    };
    pieces(table.width(line), level).into_iter().map(cut).collect()
}

/// Where one word has to match another, the same letters must leave both at once: `xab / yab` to `x / y`.
fn matching_letters(table: &Table, one: Place, other: Place) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    if table[one].length() * table[other].length() > MOST_PAIRS {
        return steps;
    }
    let [first, second] = [one, other].map(|place| table[place].letters());
    for length in (1..=LONGEST_MATCH).rev() {
        let pairs =
            iproduct!(first.windows(length).enumerate(), second.windows(length).enumerate());
        for ((here, _), (there, _)) in pairs.filter(|((_, piece), (_, twin))| piece == twin) {
            steps.push(edit(table, move |table| {
                cut_letters(table, one, &(here..here + length))?;
                cut_letters(table, other, &(there..there + length))
            }));
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::super::step::results;
    use super::uncounted;

    #[test]
    fn letters_lines_and_words_go_by_halves() {
        assert_eq!(results(uncounted, "abcd")[..3], ["cd", "ad", "ab"]);
        assert_eq!(results(uncounted, "70 / 80"), ["80", "70", "69"]);
        assert_eq!(results(uncounted, "70 80"), ["", "80", "70"]);
    }

    #[test]
    fn matching_letters_leave_both_words() {
        assert!(
            results(uncounted, "xab / yab")
                .ends_with(&["x / y", "xb / yb", "xa / ya"].map(String::from))
        );
    }
}
