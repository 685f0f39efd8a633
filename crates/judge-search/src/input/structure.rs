//! Guesses at the form of an input: its test cases, and which numbers may count what.

use super::table::{Place, Table, at};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;
use std::ops::Range;

// Bounds on the guessing, far above what any statement has.
const MOST_COUNTS: usize = 24;
const MOST_SPANS: usize = 12;
const MOST_SCOPED_CASES: usize = 30;
/// Of a count with more spans than this, not every combination is tried.
const FEW_SPANS: usize = 4;

// The most words on a line of counts: on a scope's first line, on the two after it, and further down.
const FIRST_HEADER_WIDTH: usize = 6;
const EARLY_HEADER_WIDTH: usize = 3;
const LATE_HEADER_WIDTH: usize = 2;
/// A block starts within this many lines of its count, unless it follows another block.
const BLOCK_REACH: usize = 4;
/// The length of a test case is made of its first few numbers, and of up to this many fixed lines.
const CASE_NUMBERS: usize = 3;
const CASE_FIXED_LINES: usize = 5;

/// Things of which there are as many as a count says.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub lines: Range<usize>,
    pub of: Unit,
    /// There is one fewer, as of a tree's edges or parents.
    pub is_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Lines,
    /// The words of each line, from this one on.
    Words(usize),
    /// The letters of each line's last word.
    Letters,
}

impl Span {
    /// The place of each thing's first word. Letters have none.
    pub fn entries(&self, table: &Table) -> Vec<Place> {
        match self.of {
            Unit::Lines => self.lines.clone().map(|line| at(line, 0)).collect(),
            Unit::Words(from) => {
                let first_line = self.lines.clone().take(1);
                first_line.flat_map(|line| table.places_on(line).skip(from)).collect()
            }
            Unit::Letters => Vec::new(),
        }
    }

    pub fn overlaps(&self, lines: &Range<usize>) -> bool {
        self.lines.start < lines.end && lines.start < self.lines.end
    }

    /// Two spans may share lines only as the rows and the columns of a grid do.
    pub fn clashes_with(&self, other: &Span) -> bool {
        self.overlaps(&other.lines) && (self.of == Unit::Lines) == (other.of == Unit::Lines)
    }
}

pub struct Count {
    pub place: Place,
    pub value: usize,
    /// It may count any of these, or be the number of vertices and count none.
    pub spans: Vec<Span>,
}

/// One test case, or the whole input.
pub struct Scope {
    pub lines: Range<usize>,
    pub counts: Vec<Count>,
}

pub struct Structure {
    /// The lines of the test cases that the first number counts, if it seems to.
    pub cases: Vec<Range<usize>>,
    /// One for each of the first cases, and last the whole input.
    pub scopes: Vec<Scope>,
}

impl Structure {
    pub fn new(table: &Table) -> Self {
        let cases = cases(table).unwrap_or_default();
        let whole = 0..table.lines.len();
        let scopes = cases.iter().take(MOST_SCOPED_CASES).cloned().chain([whole]);
        Structure { scopes: scopes.map(|lines| Scope::new(table, lines)).collect(), cases }
    }

    pub fn counts(&self) -> impl Iterator<Item = &Count> {
        self.scopes.iter().flat_map(|scope| &scope.counts)
    }

    /// The places of all words but the numbers that seem to count something, and so cannot change alone.
    pub fn free_places(&self, table: &Table) -> Vec<Place> {
        let counting = self.counts().filter(|count| !count.spans.is_empty());
        let number_of_cases = (!self.cases.is_empty()).then_some(at(0, 0));
        let bound: BTreeSet<_> = counting.map(|count| count.place).chain(number_of_cases).collect();
        table.all_places().filter(|place| !bound.contains(place)).collect()
    }
}

fn size(table: &Table, place: Place) -> Option<usize> {
    table.get(place)?.integer()?.try_into().ok()
}

/// A rule for the number of lines of a test case.
///
/// A case `N M`, a list, `M` edges, `Q` and `Q` queries has 3 fixed lines, adds its second number, and
/// has a tail.
struct CaseRule {
    fixed_lines: usize,
    /// Bit `i` tells whether word `i` of its first line is added.
    added_words: usize,
    /// Whether the line so reached is a count of yet more lines.
    has_tail: bool,
}

impl CaseRule {
    fn case_from(&self, table: &Table, start: usize) -> Option<Range<usize>> {
        let all = table.lines.len();
        let mut end = start + self.fixed_lines;
        for word in (0..CASE_NUMBERS).filter(|word| self.added_words & (1 << word) != 0) {
            end += size(table, at(start, word)).filter(|&lines| lines < all)?;
        }
        if self.has_tail {
            end += size(table, at(end - 1, 0))
                .filter(|&lines| table.width(end - 1) == 1 && lines < all)?;
        }
        let opens_alike = table.lines.get(start)?.len() == table.width(1);
        (opens_alike && start < end && end <= all).then_some(start..end)
    }
}

/// Tries the rules, the simplest first, until one uses up the input in as many cases as it announces.
fn cases(table: &Table) -> Option<Vec<Range<usize>>> {
    let all = table.lines.len();
    let count =
        size(table, at(0, 0)).filter(|&it| table.width(0) == 1 && it > 0 && it + 1 < all)?;
    let mut rules = iproduct!([false, true], 0..1 << CASE_NUMBERS, 0..=CASE_FIXED_LINES);
    rules.find_map(|(has_tail, added_words, fixed_lines)| {
        let rule = CaseRule { fixed_lines, added_words, has_tail };
        let mut cases: Vec<Range<usize>> = Vec::new();
        for _ in 0..count {
            cases.push(rule.case_from(table, cases.last().map_or(1, |last| last.end))?);
        }
        (cases.last()?.end == all).then_some(cases)
    })
}

impl Scope {
    fn new(table: &Table, lines: Range<usize>) -> Self {
        let stands_out = |line: usize| {
            let differs_from =
                |other: usize| other < lines.end && table.width(other) != table.width(line);
            differs_from(line - 1) || differs_from(line + 1)
        };
        let is_header = |&line: &usize| match line - lines.start {
            0 => table.width(line) <= FIRST_HEADER_WIDTH,
            1 | 2 => table.width(line) <= EARLY_HEADER_WIDTH,
            _ => table.width(line) <= LATE_HEADER_WIDTH && stands_out(line),
        };
        // As in `3 7 8 9`.
        let counts_its_line = |&line: &usize| {
            table.width(line) > 1 && size(table, at(line, 0)) == Some(table.width(line) - 1)
        };
        let in_headers = lines.clone().filter(is_header).flat_map(|line| table.places_on(line));
        let leading = lines.clone().filter(counts_its_line).map(|line| at(line, 0));
        let places = in_headers.take(MOST_COUNTS).chain(leading.take(MOST_COUNTS)).unique();
        let counts = places.filter_map(|place| {
            let value = size(table, place).filter(|&value| value > 0)?;
            Some(Count { place, value, spans: Vec::new() })
        });
        let mut scope = Scope { lines: lines.clone(), counts: counts.collect() };
        let mut borders = BTreeSet::new();
        // The second round starts from the ends of the blocks that the first has found.
        for _ in 0..2 {
            scope.find_blocks(table, &mut borders);
        }
        // A block with one line too few is found in every small grid, and must not cut that in two.
        let full_blocks = scope.spans().filter(|(_, block)| !block.is_short);
        let borders =
            full_blocks.flat_map(|(_, block)| [block.lines.start, block.lines.end]).collect();
        for count in &mut scope.counts {
            count.find_rows(table, lines.end, &borders);
            count.spans.truncate(MOST_SPANS);
        }
        scope
    }

    /// Finds the blocks of as many lines as a count says, and notes their ends in `borders`.
    ///
    /// A block starts soon after its count or after another block. It ends with the scope, or where
    /// the width of the lines changes, or where another block would just fill the scope, but for a
    /// closing line such as `0 0`.
    fn find_blocks(&mut self, table: &Table, borders: &mut BTreeSet<usize>) {
        let end = self.lines.end;
        let width_changes = |line: usize| line < end && table.width(line) != table.width(line - 1);
        let lengths =
            self.counts.iter().flat_map(|count| [count.value, count.value - 1]).collect_vec();
        for count in &mut self.counts {
            let next_line = count.place.line + 1;
            // Another count may stand between two blocks.
            let after_blocks = borders.range(next_line..).flat_map(|&border| [border, border + 1]);
            let starts: BTreeSet<_> =
                (next_line..next_line + BLOCK_REACH).chain(after_blocks).collect();
            for (start, is_short) in iproduct!(starts, [false, true]) {
                let lines = start..start.saturating_add(count.value - usize::from(is_short));
                if lines.is_empty() || lines.end > end {
                    continue;
                }
                let opens = start == next_line || width_changes(start) || borders.contains(&start);
                let is_even = lines.clone().map(|line| table.width(line)).all_equal();
                let rest = end - lines.end;
                let has_closing_line = rest > 1 && width_changes(end - 1);
                let another_fits = lengths.contains(&rest)
                    || has_closing_line && !is_short && lengths.contains(&(rest - 1));
                let closes =
                    lines.end == end || is_even && (width_changes(lines.end) || another_fits);
                let span = Span { lines: lines.clone(), of: Unit::Lines, is_short };
                if opens && closes && !count.spans.contains(&span) {
                    borders.extend([lines.start, lines.end]);
                    count.spans.push(span);
                }
            }
        }
    }

    /// Each span of each count.
    pub fn spans(&self) -> impl Iterator<Item = (&Count, &Span)> {
        self.counts.iter().flat_map(|count| count.spans.iter().map(move |span| (count, span)))
    }

    /// Whether a line may be part of a block of lines.
    pub fn is_in_block(&self, line: usize) -> bool {
        self.spans().any(|(_, span)| span.of == Unit::Lines && span.lines.contains(&line))
    }
}

impl Count {
    /// Finds the lines that have as many words or letters as this counts.
    fn find_rows(&mut self, table: &Table, end: usize, borders: &BTreeSet<usize>) {
        let Place { line: own, word: position } = self.place;
        let value = self.value;
        let mut add = |lines, of, is_short| self.spans.push(Span { lines, of, is_short });
        let own_words = &table.lines[own];
        // As in `3 7 8 9`, and in `3 abc`.
        if position == 0 && own_words.len() == value + 1 {
            add(own..own + 1, Unit::Words(1), false);
        }
        if value > 1 && own_words[position + 1..].last().is_some_and(|word| word.length() == value)
        {
            add(own..own + 1, Unit::Letters, false);
        }
        // What a line has that many of, and whether it has one fewer.
        let fit = |line: usize| match &table.lines[line][..] {
            [word] if word.length() == value && (value > 1 || word.is_text()) => {
                Some((Unit::Letters, false))
            }
            words if words.len() == value => Some((Unit::Words(0), false)),
            words if words.len() + 1 == value && value > 1 => Some((Unit::Words(0), true)),
            _ => None,
        };
        // Neighbours that fit alike make one span, unless a block ends between them.
        let block_start = |line: usize| borders.range(..=line).next_back();
        for ((fit, _), mut lines) in
            &(own + 1..end).chunk_by(|&line| (fit(line), block_start(line)))
        {
            let first = lines.next().unwrap_or(own);
            let length = 1 + lines.count();
            // One fewer is for a list of parents, and perhaps one of weights. No grid is like that.
            if let Some((of, is_short)) = fit.filter(|&(_, is_short)| !is_short || length <= 2) {
                add(first..first + length, of, is_short);
            }
        }
    }

    /// The sets of spans that it may count, the fullest first.
    pub fn span_sets(&self) -> Vec<Vec<&Span>> {
        let all = self.spans.len();
        let sizes = (1..=all).rev().filter(|&size| all <= FEW_SPANS || size <= 2 || size == all);
        let sets = sizes.flat_map(|size| self.spans.iter().combinations(size));
        let has_clash =
            |set: &Vec<&Span>| set.iter().array_combinations().any(|[a, b]| a.clashes_with(b));
        // Any one line or word is one fewer than two.
        let is_doubtful =
            |set: &Vec<&Span>| self.value == 2 && set.iter().any(|span| span.is_short);
        let sets = sets.filter(|set| !has_clash(set)).sorted_by_key(is_doubtful);
        // However many fuller sets there are, one list alone stays likely.
        let is_kept = |(rank, set): &(usize, Vec<&Span>)| {
            *rank < 2 * MOST_SPANS || matches!(set[..], [only] if !only.is_short)
        };
        sets.enumerate().filter(is_kept).map(|(_, set)| set).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Span, Structure, Table, Unit};

    #[test]
    fn test_cases_are_found_by_their_own_counts() {
        assert_eq!(
            Structure::new(&Table::example("2 / 1 / 5 6 / 2 / 7 8 / 9 9")).cases,
            [1..3, 3..6]
        );
    }

    #[test]
    fn a_grid_has_a_count_for_its_rows_and_one_for_its_letters() {
        let structure = Structure::new(&Table::example("2 4 / #..# / .##."));
        let [rows, columns] = [0, 1].map(|count| &structure.scopes[0].counts[count].spans);
        assert_eq!(rows[0], Span { lines: 1..3, of: Unit::Lines, is_short: false });
        assert_eq!(columns[..], [Span { lines: 1..3, of: Unit::Letters, is_short: false }]);
    }
}
