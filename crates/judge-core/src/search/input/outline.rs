//! Guesses at the form of an input: its test cases, and which numbers count what.

use crate::search::table::{Place, Table};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;
use std::ops::Range;

/// Bounds on the guessing, far above what any statement has.
const COUNTS: usize = 24;
const SPANS: usize = 12;
const OUTLINED_CASES: usize = 30;

/// Things of which there are as many as a count says.
#[derive(Clone, PartialEq)]
pub struct Span {
    pub lines: Range<usize>,
    pub of: Unit,
    /// There is one fewer, as of a tree's edges or parents.
    pub is_short: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Lines,
    /// The words of each line, from this one on.
    Words(usize),
    /// The letters of each line's last word.
    Letters,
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

pub struct Outline {
    /// The test cases that the first number counts, if it seems to.
    pub cases: Vec<Range<usize>>,
    pub scopes: Vec<Scope>,
}

impl Outline {
    pub fn new(table: &Table) -> Self {
        let cases = cases(table).unwrap_or_default();
        let scopes = cases.iter().take(OUTLINED_CASES).cloned().chain(Some(0..table.lines.len()));
        Outline { scopes: scopes.map(|lines| Scope::new(table, lines)).collect(), cases }
    }

    /// The numbers that seem to count something, and so cannot change alone.
    pub fn bound(&self) -> BTreeSet<Place> {
        let counts = self.scopes.iter().flat_map(|scope| &scope.counts);
        let first = (!self.cases.is_empty()).then_some((0, 0));
        counts
            .filter(|count| !count.spans.is_empty())
            .map(|count| count.place)
            .chain(first)
            .collect()
    }
}

fn size(table: &Table, place: Place) -> Option<usize> {
    table.number(place)?.try_into().ok()
}

/// Tries rules for a case's number of lines until one uses up the input: a constant, plus some of
/// the case's first numbers, plus perhaps the number on the line so reached.
fn cases(table: &Table) -> Option<Vec<Range<usize>>> {
    let all = table.lines.len();
    let count = size(table, (0, 0)).filter(|&count| count > 0 && count + 1 < all)?;
    let split = |(has_tail, chosen, constant): (bool, usize, usize)| {
        let mut cases: Vec<Range<usize>> = Vec::new();
        for _ in 0..count {
            let start = cases.last().map_or(1, |last| last.end);
            let words = (0..3).filter(|word| chosen >> word & 1 == 1);
            let counted: usize = words
                .map(|word| size(table, (start, word)).filter(|&it| it < all))
                .sum::<Option<_>>()?;
            let mut end = start + constant + counted;
            if has_tail {
                end += size(table, (end - 1, 0)).filter(|_| table.lines[end - 1].len() == 1)?;
            }
            let is_alike = table.lines.get(start)?.len() == table.lines[1].len();
            cases.push((is_alike && start < end && end <= all).then_some(start..end)?);
        }
        (cases.last()?.end == all).then_some(cases)
    };
    iproduct!([false, true], 0..8, 0..6).filter(|_| table.lines[0].len() == 1).find_map(split)
}

impl Scope {
    fn new(table: &Table, lines: Range<usize>) -> Self {
        let width = |line: usize| table.lines[line].len();
        let is_header = |&line: &usize| match line - lines.start {
            0 => width(line) <= 6,
            1 | 2 => width(line) <= 3,
            _ => {
                width(line) <= 2
                    && (width(line) != width(line - 1)
                        || line + 1 < lines.end && width(line) != width(line + 1))
            }
        };
        let leads_its_line =
            |&line: &usize| width(line) > 1 && size(table, (line, 0)) == Some(width(line) - 1);
        let headers = lines.clone().filter(is_header).flat_map(|line| table.places(line..line + 1));
        let leaders = lines.clone().filter(leads_its_line).map(|line| (line, 0));
        let places = headers.take(COUNTS).chain(leaders.take(COUNTS)).unique();
        let count = |place| {
            Some(Count {
                place,
                value: size(table, place).filter(|&it| it > 0)?,
                spans: Vec::new(),
            })
        };
        let mut scope = Scope { lines: lines.clone(), counts: places.filter_map(count).collect() };
        let borders = scope.find_blocks(table);
        for count in &mut scope.counts {
            count.find_rows(table, lines.end, &borders);
            count.spans.truncate(SPANS);
        }
        scope
    }

    /// A block of lines starts soon after its count or after another block, and ends where the
    /// look of the lines changes or another block can start. Gives the ends of all.
    fn find_blocks(&mut self, table: &Table) -> BTreeSet<usize> {
        let end = self.lines.end;
        let width = |line: usize| table.lines[line].len();
        let is_border = |line: usize| line == end || line < end && width(line) != width(line - 1);
        let lengths =
            self.counts.iter().flat_map(|count| [count.value, count.value - 1]).collect_vec();
        let mut borders = BTreeSet::new();
        // The second round starts from the ends that the first has found.
        for _ in 0..2 {
            for count in &mut self.counts {
                let after = count.place.0 + 1;
                let later = borders.range(after..).flat_map(|&border| [border, border + 1]);
                let starts: BTreeSet<_> = (after..after + 4).chain(later).collect();
                for (start, is_short) in iproduct!(starts, [false, true]) {
                    let lines = start..start.saturating_add(count.value - usize::from(is_short));
                    if lines.is_empty() || lines.end > end {
                        continue;
                    }
                    let opens = start == after || is_border(start) || borders.contains(&start);
                    let is_even = lines.clone().map(width).all_equal();
                    let next_fits =
                        |&length: &usize| length > 0 && lines.end.saturating_add(length) == end;
                    let closes = lines.end == end
                        || is_even && (is_border(lines.end) || lengths.iter().any(next_fits));
                    let span = Span { lines: lines.clone(), of: Unit::Lines, is_short };
                    if opens && closes && !count.spans.contains(&span) {
                        borders.extend([lines.start, lines.end]);
                        count.spans.push(span);
                    }
                }
            }
        }
        borders
    }

    /// The counts whose blocks hold this line.
    pub fn owners(&self, line: usize) -> impl Iterator<Item = (&Count, &Span)> {
        let spans =
            self.counts.iter().flat_map(|count| count.spans.iter().map(move |span| (count, span)));
        spans.filter(move |(_, span)| span.of == Unit::Lines && span.lines.contains(&line))
    }
}

impl Count {
    /// Finds the lines that have as many words or letters as this counts.
    fn find_rows(&mut self, table: &Table, end: usize, borders: &BTreeSet<usize>) {
        let (own, value) = (self.place.0, self.value);
        let line = &table.lines[own];
        let mut add = |lines, of, is_short| self.spans.push(Span { lines, of, is_short });
        if self.place.1 == 0 && line.len() == value + 1 {
            add(own..own + 1, Unit::Words(1), false);
        }
        if self.place.1 + 1 < line.len() && value > 1 && line[line.len() - 1].length() == value {
            add(own..own + 1, Unit::Letters, false);
        }
        let kind = |&line: &usize| match &table.lines[line][..] {
            [word] if word.length() == value && (value > 1 || word.number().is_none()) => {
                Some((Unit::Letters, false))
            }
            words if words.len() == value => Some((Unit::Words(0), false)),
            words if words.len() + 1 == value && value > 1 => Some((Unit::Words(0), true)),
            _ => None,
        };
        let stretch = |line: &usize| (kind(line), borders.range(..=line).next_back());
        for ((kind, _), mut lines) in &(own + 1..end).chunk_by(stretch) {
            let first = lines.next().unwrap_or(own);
            let length = 1 + lines.count();
            if let Some((of, is_short)) = kind.filter(|&(_, is_short)| !is_short || length <= 2) {
                add(first..first + length, of, is_short);
            }
        }
    }

    /// The sets of spans that it may count, the fullest first.
    pub fn readings(&self) -> Vec<Vec<&Span>> {
        let all = self.spans.iter().collect_vec();
        let sizes =
            (1..=all.len()).rev().filter(|&size| all.len() <= 4 || size <= 2 || size == all.len());
        let sets = sizes.flat_map(|size| all.iter().copied().combinations(size));
        let clash = |(a, b): (&&Span, &&Span)| {
            let overlap = a.lines.start < b.lines.end && b.lines.start < a.lines.end;
            overlap && (a.of == Unit::Lines) == (b.of == Unit::Lines)
        };
        let is_possible =
            |set: &Vec<&Span>| !set.iter().array_combinations().any(|[a, b]| clash((a, b)));
        sets.filter(is_possible).take(2 * SPANS).collect()
    }
}
