//! Removes some of the things that a count counts, and keeps the rest of the input consistent.
//!
//! The things have numbers, by which edges, parents and queries refer to them. Each thing that goes
//! is merged into one that stays, so a tree stays a tree and a connected graph stays connected.

use super::outline::{Count, Scope, Span, Unit};
use crate::search::table::{Place, Table, Word, keep_indices};
use itertools::Itertools;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

/// What becomes of the other numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    /// Those that look like references follow their things.
    Follow,
    Stay,
    /// They follow, and whatever else was within the count stays within it.
    Clamp,
    /// A number in the header that counts nothing, such as a deadline, falls with the count.
    Fall,
}

/// Lines that each join two things.
#[derive(Clone)]
pub struct Edges {
    pub lines: Range<usize>,
    /// The number that counts them, unless that is the number of things less one.
    pub count: Option<Place>,
}

/// One count, read as counting these spans.
#[derive(Clone)]
pub struct Things<'a> {
    pub table: &'a Table,
    pub scope: &'a Scope,
    pub count: &'a Count,
    pub spans: Vec<&'a Span>,
    pub edges: Option<Edges>,
    /// A span that holds each thing's parent.
    pub parents: Option<&'a Span>,
    /// The references, and the number of the first thing, once a step has needed them.
    pub known: OnceLock<(Vec<Place>, i64)>,
}

/// For each thing, the one that it is merged into, or itself if it stays.
pub struct Leaders(Vec<usize>);

impl Leaders {
    /// Merges a range into the thing before it, or else into the one after.
    pub fn without(count: usize, gone: &Range<usize>) -> Self {
        let heir = gone.start.checked_sub(1).unwrap_or(gone.end);
        Leaders((0..count).map(|thing| if gone.contains(&thing) { heir } else { thing }).collect())
    }

    /// Merges the second of each pair into the first.
    pub fn merging(
        count: usize,
        pairs: impl Iterator<Item = (usize, usize)>,
        to_least: bool,
    ) -> Self {
        let mut leaders = (0..count).collect_vec();
        let find = |leaders: &mut [usize], mut thing: usize| {
            while leaders[thing] != thing {
                leaders[thing] = leaders[leaders[thing]];
                thing = leaders[thing];
            }
            thing
        };
        for (a, b) in pairs {
            let (a, b) = (find(&mut leaders, a), find(&mut leaders, b));
            if to_least { leaders[a.max(b)] = a.min(b) } else { leaders[b] = a }
        }
        Leaders((0..count).map(|thing| find(&mut leaders, thing)).collect())
    }

    fn keeps(&self, thing: usize) -> bool {
        self.0.get(thing).is_none_or(|&leader| leader == thing)
    }
}

/// The place of each thing's first word in a span of words or of lines.
pub fn entries(table: &Table, span: &Span) -> Vec<Place> {
    match span.of {
        Unit::Lines => span.lines.clone().map(|line| (line, 0)).collect(),
        Unit::Words(from) => {
            table.places(span.lines.start..span.lines.start + 1).skip(from).collect()
        }
        Unit::Letters => Vec::new(),
    }
}

/// Removes from each line of a span of words or letters the things that do not stay.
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

impl Things<'_> {
    /// The number of the first thing: 0 if edges or parents mention that, and otherwise 1.
    pub fn base(&self) -> i64 {
        self.known().1
    }

    fn known(&self) -> &(Vec<Place>, i64) {
        self.known.get_or_init(|| {
            let places = Vec::from_iter(self.references());
            // In a full list of parents, 0 may only mark the root.
            let marks = self
                .parents
                .filter(|span| !span.is_short)
                .map_or(Vec::new(), |span| entries(self.table, span));
            let is_first = |place: &Place| {
                self.table.number(*place) == Some(0) && marks.binary_search(place).is_err()
            };
            let base = i64::from(!places.iter().any(is_first));
            (places, base)
        })
    }

    /// The thing that the number at a place refers to.
    pub fn thing(&self, place: Place, base: i64) -> Option<usize> {
        let index = usize::try_from(self.table.number(place)?.checked_sub(base)?).ok()?;
        (index < self.count.value).then_some(index)
    }

    fn is_within(&self, place: Place) -> bool {
        self.table.number(place).is_some_and(|value| (0..=self.count.value as i64).contains(&value))
    }

    /// The numbers of the header that count nothing.
    fn scalars(&self) -> impl Iterator<Item = Place> {
        let free = self
            .scope
            .counts
            .iter()
            .filter(|other| other.spans.is_empty() && other.place != self.count.place);
        free.map(|other| other.place).filter(|&(line, _)| {
            self.scope.owners(line).next().is_none() || line < self.scope.lines.start + 2
        })
    }

    fn is_own(&self, line: usize) -> bool {
        self.spans.iter().any(|span| span.lines.contains(&line))
    }

    /// The ends of the edges, the parents, and in other lists the first two columns that could be
    /// references. A first column that tells kinds of query apart is not one.
    fn references(&self) -> BTreeSet<Place> {
        let edges = self.edges.as_ref().map_or(0..0, |edges| edges.lines.clone());
        let mut places: BTreeSet<_> =
            edges.clone().flat_map(|line| [(line, 0), (line, 1)]).collect();
        places.extend(self.parents.iter().flat_map(|span| entries(self.table, span)));
        places.extend(
            self.scalars()
                .filter(|&place| self.is_within(place) && self.table.number(place) != Some(0)),
        );
        let others = self.scope.counts.iter().filter(|other| other.place != self.count.place);
        for span in others.flat_map(|other| &other.spans) {
            if self.is_own(span.lines.start)
                || edges.contains(&span.lines.start)
                || span.lines.contains(&self.count.place.0)
            {
                continue;
            }
            if span.of != Unit::Lines {
                let row = entries(self.table, span);
                let is_list =
                    span.lines.len() == 1 && self.scope.owners(span.lines.start).next().is_none();
                places.extend(
                    row.iter().filter(|_| is_list && row.iter().all(|&it| self.is_within(it))),
                );
                continue;
            }
            let rows = &self.table.lines[span.lines.clone()];
            let is_kind = |row: &Vec<Word>| {
                row.first().is_some_and(|it| it.number().is_none_or(|kind| kind <= 3))
            };
            let has_kinds = rows.iter().all(is_kind)
                && (!rows.iter().map(Vec::len).all_equal()
                    || rows[0].len() >= 3 && self.count.value > 3
                    || rows[0][0].number().is_none());
            let kind = |&line: &usize| self.table.get((line, 0)).filter(|_| has_kinds);
            for lines in span.lines.clone().into_group_map_by(kind).into_values() {
                let columns = (usize::from(has_kinds)..4)
                    .filter(|&word| lines.iter().all(|&line| self.is_within((line, word))));
                places.extend(
                    columns.take(2).flat_map(|word| lines.iter().map(move |&line| (line, word))),
                );
            }
        }
        let counts = self
            .scope
            .counts
            .iter()
            .filter(|it| !it.spans.is_empty() || it.place == self.count.place);
        let is_in_block = |line| {
            edges.contains(&line)
                || line > self.scope.lines.start + 1 && self.scope.owners(line).next().is_some()
        };
        for count in counts.filter(|count| {
            !is_in_block(count.place.0)
                && self.parents.is_none_or(|it| !it.lines.contains(&count.place.0))
        }) {
            places.remove(&count.place);
        }
        places
    }

    /// With `sever`, an edge of a thing that goes is dropped, and not moved to its leader.
    pub fn remove(&self, leaders: &Leaders, others: Others, sever: bool) -> Option<Table> {
        let (all, base) = (self.count.value, self.base());
        let kept = (0..all).filter(|&thing| leaders.keeps(thing)).collect_vec();
        if kept.is_empty() || kept.len() == all {
            return None;
        }
        let mut table = self.table.clone();
        let moved =
            |thing: usize| kept.partition_point(|&other| other < leaders.0[thing]) as i64 + base;
        if matches!(others, Others::Follow | Others::Clamp) {
            for &place in &self.known().0 {
                if let Some(thing) = self.thing(place, base) {
                    table.set(place, Word::Number(moved(thing)));
                }
            }
        }
        match others {
            Others::Clamp => self.clamp(&mut table, kept.len() as i64 - 1 + base),
            Others::Fall => {
                self.scalars().for_each(|place| _ = table.lower(place, all - kept.len()))
            }
            _ => {}
        }
        table.set(self.count.place, Word::Number(kept.len() as i64));

        let mut dropped = self.drop_edges(&mut table, leaders, base, sever)?;
        for &span in &self.spans {
            // A short span has no entry for the first thing that stays.
            let keeps = |entry: usize| match span.is_short {
                true => leaders.keeps(entry + 1) && entry + 1 != kept[0],
                false => leaders.keeps(entry),
            };
            if span.of == Unit::Lines {
                dropped.extend(span.lines.clone().filter(|line| !keeps(line - span.lines.start)));
            } else {
                thin(&mut table, span, keeps);
            }
            if Some(span) != self.parents && self.is_permutation(span) {
                let left =
                    entries(&table, span).into_iter().filter(|place| !dropped.contains(&place.0));
                rank(&mut table, &left.collect_vec(), self.least(span));
            }
        }
        table.keep_lines(|line| !dropped.contains(&line));
        Some(table)
    }

    fn clamp(&self, table: &mut Table, most: i64) {
        let counts = self.scope.counts.iter().filter(|count| !count.spans.is_empty());
        let counts = counts
            .map(|count| count.place)
            .filter(|&(line, _)| self.scope.owners(line).next().is_none())
            .collect_vec();
        for place in self.table.places(self.scope.lines.clone()) {
            if self.is_within(place) && !counts.contains(&place) && table.number(place) > Some(most)
            {
                table.set(place, Word::Number(most));
            }
        }
    }

    /// The lines of the edges that have become loops or doubles. If the edges were sorted, the
    /// others are sorted again.
    fn drop_edges(
        &self,
        table: &mut Table,
        leaders: &Leaders,
        base: i64,
        sever: bool,
    ) -> Option<HashSet<usize>> {
        let Some(Edges { lines, count }) = &self.edges else {
            return Some(HashSet::new());
        };
        let ends = |table: &Table, line: usize| {
            let [a, b] = [0, 1].map(|word| table.number((line, word)));
            (a.min(b), a.max(b))
        };
        let was_simple = lines.clone().map(|line| ends(self.table, line)).all_unique();
        let mut seen = HashSet::new();
        let mut stays = |line: usize| {
            let ((a, b), (was_a, was_b)) = (ends(table, line), ends(self.table, line));
            let loses_an_end = [0, 1]
                .iter()
                .any(|&word| self.thing((line, word), base).is_some_and(|it| !leaders.keeps(it)));
            !(sever && loses_an_end)
                && (a != b || was_a == was_b)
                && (seen.insert((a, b)) || !was_simple)
        };
        let mut left = lines
            .clone()
            .filter(|&line| stays(line))
            .map(|line| table.lines[line].clone())
            .collect_vec();
        if self.table.lines[lines.clone()].is_sorted() {
            left.sort();
        }
        let gone = lines.start + left.len()..lines.end;
        table.lines.splice(lines.start..gone.start, left);
        count.map_or(Some(()), |count| table.lower(count, gone.len()))?;
        Some(gone.collect())
    }

    fn least(&self, span: &Span) -> i64 {
        entries(self.table, span)
            .into_iter()
            .filter_map(|place| self.table.number(place))
            .min()
            .unwrap_or(1)
    }

    fn is_permutation(&self, span: &Span) -> bool {
        let values = entries(self.table, span).into_iter().map(|place| self.table.number(place));
        let least = self.least(span);
        !span.is_short
            && (0..=1).contains(&least)
            && values.sorted().eq((least..).take(self.count.value).map(Some))
    }
}

/// Replaces the numbers at these places by their ranks, from `least` on.
pub fn rank(table: &mut Table, places: &[Place], least: i64) {
    let values =
        places.iter().filter_map(|&place| table.number(place)).sorted().dedup().collect_vec();
    for &place in places {
        if let Some(Ok(rank)) = table.number(place).map(|value| values.binary_search(&value)) {
            table.set(place, Word::Number(least + rank as i64));
        }
    }
}
