//! Removes some of the items that a count counts, and keeps the rest of the input consistent.
//!
//! The items have numbers, by which edges, parents and queries refer to them. Each item that goes is
//! merged into one that stays, so a tree stays a tree and a connected graph stays connected.

use crate::input::{Edges, Place, Reading, Span, Table, Unit, Word, at, keep_indices};
use itertools::Itertools;
use std::collections::HashSet;
use std::ops::Range;

/// What becomes of the numbers that are not items themselves.
#[derive(Clone, Copy, PartialEq)]
pub enum OtherNumbers {
    /// Those that look like references follow their items.
    Follow,
    Stay,
    /// They follow, and whatever else was within the count stays within it.
    Clamp,
    /// A number in the header that counts nothing, such as a deadline, falls with the count.
    Fall,
}

impl OtherNumbers {
    pub const ALL: [Self; 4] = [Self::Follow, Self::Stay, Self::Clamp, Self::Fall];
}

/// What becomes of an edge whose end goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Loose {
    /// It moves to the item that its end is merged into.
    Move,
    Drop,
}

pub struct Merge {
    /// For each item, the one that it is merged into, or itself if it stays.
    heirs: Vec<usize>,
}

impl Merge {
    /// Merges a range into the item before it, or else into the one after.
    pub fn into_neighbour(items: usize, gone: &Range<usize>) -> Self {
        let heir = gone.start.checked_sub(1).unwrap_or(gone.end);
        Merge {
            heirs: (0..items).map(|item| if gone.contains(&item) { heir } else { item }).collect(),
        }
    }

    /// Merges each pair into the lesser of the two.
    pub fn into_least(items: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        Merge::of_pairs(items, pairs, |one, other| (one.min(other), one.max(other)))
    }

    /// Merges the second of each pair into the first.
    pub fn into_first(items: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        Merge::of_pairs(items, pairs, |first, second| (first, second))
    }

    /// Union-find. `choose` gives, of two groups' heirs, the one that stays and the one that goes.
    fn of_pairs(
        items: usize,
        pairs: impl Iterator<Item = (usize, usize)>,
        choose: fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let mut merge = Merge { heirs: (0..items).collect() };
        for (one, other) in pairs {
            let (stays, goes) = choose(merge.find(one), merge.find(other));
            merge.heirs[goes] = stays;
        }
        Merge { heirs: (0..items).map(|item| merge.find(item)).collect() }
    }

    fn find(&mut self, mut item: usize) -> usize {
        while self.heirs[item] != item {
            self.heirs[item] = self.heirs[self.heirs[item]];
            item = self.heirs[item];
        }
        item
    }

    fn keeps(&self, item: usize) -> bool {
        self.heirs.get(item).is_none_or(|&heir| heir == item)
    }
}

/// The input without the items that a merge does not keep. `None` if that is all of them, or none.
pub fn remove(
    reading: &Reading,
    merge: &Merge,
    others: OtherNumbers,
    loose: Loose,
) -> Option<Table> {
    let items = reading.count.value;
    let kept = (0..items).filter(|&item| merge.keeps(item)).collect_vec();
    if kept.is_empty() || kept.len() == items {
        return None;
    }
    let mut table = reading.table.clone();
    if matches!(others, OtherNumbers::Follow | OtherNumbers::Clamp) {
        for &place in reading.references() {
            if let Some(item) = reading.item_at(place) {
                let new_index = kept.partition_point(|&other| other < merge.heirs[item]);
                table.set_amount(place, reading.base() + new_index as i64);
            }
        }
    }
    match others {
        OtherNumbers::Clamp => clamp(reading, &mut table, reading.base() + kept.len() as i64 - 1),
        OtherNumbers::Fall => {
            reading.scalars().for_each(|place| _ = table.lower(place, items - kept.len()))
        }
        OtherNumbers::Follow | OtherNumbers::Stay => {}
    }
    table.set_amount(reading.count.place, kept.len() as i64);

    // Lines go last, so that every place holds until then.
    let mut dropped_lines = HashSet::new();
    if let Some(edges) = &reading.edges {
        dropped_lines.extend(sift_edges(reading, edges, &mut table, merge, loose)?);
    }
    for &span in &reading.spans {
        // A short span has no entry for the first item that stays.
        let keeps = |entry: usize| match span.is_short {
            true => merge.keeps(entry + 1) && entry + 1 != kept[0],
            false => merge.keeps(entry),
        };
        if span.of == Unit::Lines {
            dropped_lines.extend(span.lines.clone().filter(|line| !keeps(line - span.lines.start)));
        } else {
            thin(&mut table, span, keeps);
        }
        if let Some(least) = start_of_permutation(reading, span) {
            let mut left = span.entries(&table);
            left.retain(|place| !dropped_lines.contains(&place.line));
            rank(&mut table, &left, least);
        }
    }
    keep_indices(&mut table.lines, |line| !dropped_lines.contains(&line));
    Some(table)
}

/// Removes from each line of a span of words or letters the entries that do not stay.
pub fn thin(table: &mut Table, span: &Span, keeps: impl Fn(usize) -> bool) {
    for line in &mut table.lines[span.lines.clone()] {
        match (span.of, line.last_mut()) {
            (Unit::Words(from), _) => keep_indices(line, |word| word < from || keeps(word - from)),
            (Unit::Letters, Some(word)) => {
                let mut letters = word.letters();
                keep_indices(&mut letters, &keeps);
                *word = Word::from_iter(letters);
            }
            _ => {}
        }
    }
}

/// Lowers to `most` each number that was within the count, unless it is itself a count in a header.
fn clamp(reading: &Reading, table: &mut Table, most: i64) {
    let scope = reading.scope;
    let counts = scope.spans().map(|(count, _)| count.place);
    let counts = counts.filter(|place| !scope.is_in_block(place.line)).collect_vec();
    for place in reading.table.places(scope.lines.clone()) {
        if reading.is_within(place) && !counts.contains(&place) && table.number(place) > Some(most)
        {
            table.set_amount(place, most);
        }
    }
}

/// Moves the edges that stay to the top of their block, and gives the lines that are left over. An edge
/// goes if it has become a loop or a double. Edges that were sorted are sorted again.
fn sift_edges(
    reading: &Reading,
    edges: &Edges,
    table: &mut Table,
    merge: &Merge,
    loose: Loose,
) -> Option<Range<usize>> {
    let before = reading.table;
    let ends = |table: &Table, line: usize| {
        let [one, other] = [0, 1].map(|word| table.number(at(line, word)));
        (one.min(other), one.max(other))
    };
    let is_loop =
        |table: &Table, line: usize| table.number(at(line, 0)) == table.number(at(line, 1));
    let had_doubles = !edges.lines.clone().map(|line| ends(before, line)).all_unique();
    let mut seen = HashSet::new();
    let mut left = Vec::new();
    for line in edges.lines.clone() {
        let mut old_ends = (0..2).filter_map(|word| reading.item_at(at(line, word)));
        let is_dropped = loose == Loose::Drop && old_ends.any(|end| !merge.keeps(end));
        let is_new_loop = is_loop(table, line) && !is_loop(before, line);
        if !is_dropped && !is_new_loop && (seen.insert(ends(table, line)) || had_doubles) {
            left.push(table.lines[line].clone());
        }
    }
    if before.lines[edges.lines.clone()].is_sorted() {
        left.sort();
    }
    let left_over = edges.lines.start + left.len()..edges.lines.end;
    table.lines.splice(edges.lines.start..left_over.start, left);
    if let Some(count) = edges.count {
        table.lower(count, left_over.len())?;
    }
    Some(left_over)
}

/// 0 or 1, if a span holds each number from that on once.
fn start_of_permutation(reading: &Reading, span: &Span) -> Option<i64> {
    if span.is_short || Some(span) == reading.parents {
        return None;
    }
    let entries = span.entries(reading.table).into_iter();
    let values: Vec<i64> =
        entries.map(|place| reading.table.number(place)).collect::<Option<_>>()?;
    let least = *values.iter().min().filter(|least| (0..=1).contains(*least))?;
    values.into_iter().sorted().eq((least..).take(reading.count.value)).then_some(least)
}

/// Replaces the amounts at these places by their ranks, from `least` on: `70 500 70` to `1 2 1`.
pub fn rank(table: &mut Table, places: &[Place], least: i64) {
    let amounts =
        places.iter().filter_map(|&place| table.amount(place)).sorted().dedup().collect_vec();
    for &place in places {
        if let Some(Ok(rank)) = table.amount(place).map(|amount| amounts.binary_search(&amount)) {
            table.set_amount(place, (least + rank as i64).saturating_mul(table[place].unit()));
        }
    }
}
