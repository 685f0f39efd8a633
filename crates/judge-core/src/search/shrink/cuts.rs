//! Steps that remove something. The boldest come first.

use super::outline::{Count, Outline, Scope, Span, Unit};
use super::renumber::{Edges, Leaders, Others, Things, entries, thin};
use super::step::{LEVELS, Step, edit, pieces, step};
use crate::search::table::{Place, Table, Word};
use itertools::{Itertools, iproduct};
use std::ops::Range;
use std::sync::Arc;

/// Up to this many lines or letters, every combination is worth a try.
const SMALL: usize = 14;
/// A larger count is no number of vertices that an input could list.
const MOST_THINGS: usize = 5_000_000;

/// The cuts that the outline has reasons for.
pub fn counted<'a>(table: &'a Table, outline: &'a Outline) -> Vec<Step<'a>> {
    let counts = outline
        .scopes
        .iter()
        .flat_map(|scope| scope.counts.iter().map(move |count| (scope, count)));
    let counts = counts.filter(|(_, count)| count.value <= MOST_THINGS);
    let readings =
        counts.flat_map(|(scope, count)| readings(table, scope, count)).map(Arc::new).collect_vec();
    let mut steps = Vec::new();
    for level in LEVELS {
        for gone in pieces(outline.cases.len(), level) {
            let lines = outline.cases[gone.start].start..outline.cases[gone.end - 1].end;
            steps.push(edit(table, move |table| {
                table.lines.drain(lines.clone());
                table.lower((0, 0), gone.len())
            }));
        }
        for things in &readings {
            match (&things.edges, things.parents) {
                (Some(edges), _) => steps.extend(vertices(things, edges, level)),
                (_, Some(parents)) => steps.extend(children(things, parents, level)),
                _ => steps.extend(elements(things, level)),
            }
        }
    }
    steps.extend(readings.iter().flat_map(squares));
    steps
}

/// Each way to read a count: as a graph's vertices, as a tree's with a list of parents, or plainly.
fn readings<'a>(table: &'a Table, scope: &'a Scope, count: &'a Count) -> Vec<Things<'a>> {
    let within = |place: Place, least| {
        table.number(place).is_some_and(|it| (least..=count.value as i64).contains(&it))
    };
    let plain = |spans| Things {
        table,
        scope,
        count,
        spans,
        edges: None,
        parents: None,
        known: Default::default(),
    };
    let (sets, mut readings) = (count.readings(), Vec::new());
    for (owner, block) in
        scope.counts.iter().flat_map(|owner| owner.spans.iter().map(move |span| (owner, span)))
    {
        let is_own = owner.place == count.place;
        let joins =
            |line| within((line, 0), 0) && within((line, 1), 0) && table.lines[line].len() <= 5;
        let fits = block.of == Unit::Lines
            && block.is_short == is_own
            && block.lines.start > count.place.0;
        // The first two columns of a grid are too often alike to be the ends of edges.
        let loops = || {
            block.lines.clone().filter(|&line| table.get((line, 0)) == table.get((line, 1))).count()
        };
        if fits && block.lines.clone().all(joins) && 3 * loops() <= block.lines.len() {
            let edges =
                Edges { lines: block.lines.clone(), count: (!is_own).then_some(owner.place) };
            let is_apart = |span: &&Span| {
                span.lines.end <= block.lines.start || span.lines.start >= block.lines.end
            };
            let sets = sets.iter().map(|set| set.iter().copied().filter(is_apart).collect_vec());
            let mut distinct: Vec<Vec<&Span>> = Vec::new();
            for set in sets.chain([Vec::new()]) {
                distinct.extend((!distinct.contains(&set)).then_some(set));
            }
            readings.extend(
                distinct.into_iter().map(|set| Things { edges: Some(edges.clone()), ..plain(set) }),
            );
        }
    }
    for set in sets {
        let names_things = |span: &&&Span| {
            span.of != Unit::Letters
                && entries(table, span).into_iter().all(|place| within(place, -1))
        };
        let parents = set
            .iter()
            .filter(names_things)
            .map(|&span| Things { parents: Some(span), ..plain(set.clone()) });
        let (short, full): (Vec<_>, Vec<_>) =
            parents.partition(|it| it.parents.is_some_and(|span| span.is_short));
        readings.extend(short.into_iter().chain([plain(set)]).chain(full));
    }
    readings
}

fn elements<'a>(things: &Arc<Things<'a>>, level: u32) -> Vec<Step<'a>> {
    let (all, ways) =
        (things.count.value, [Others::Follow, Others::Stay, Others::Clamp, Others::Fall]);
    let cut = |(gone, others): (Range<usize>, Others)| {
        let things = things.clone();
        step(move || things.remove(&Leaders::without(all, &gone), others, false))
    };
    iproduct!(pieces(all, level), ways).map(cut).collect()
}

/// Contracts edges, and removes vertices with their edges.
fn vertices<'a>(things: &Arc<Things<'a>>, edges: &Edges, level: u32) -> Vec<Step<'a>> {
    let (all, first) = (things.count.value, edges.lines.start);
    let mut steps = Vec::new();
    if level == 0 && edges.count.is_some() {
        let (things, lines) = (things.clone(), edges.lines.clone());
        steps.push(step(move || {
            let (base, mut is_used) = (things.base(), vec![false; all]);
            let ends = iproduct!(lines.clone(), 0..2).filter_map(|place| things.thing(place, base));
            ends.for_each(|end| is_used[end] = true);
            // The first and the last are often where a path starts and ends.
            let unused = (1..all - 1).filter(|&vertex| !is_used[vertex]).map(|vertex| (0, vertex));
            things.remove(&Leaders::merging(all, unused, true), Others::Follow, true)
        }));
    }
    // Each further step takes time for every vertex, so the unused ones have to go first.
    if all > 2 * edges.lines.len() + 10 * SMALL {
        return steps;
    }
    for gone in pieces(edges.lines.len(), level) {
        let things = things.clone();
        steps.push(step(move || {
            let base = things.base();
            let ends = |line| {
                things.thing((first + line, 0), base).zip(things.thing((first + line, 1), base))
            };
            things.remove(
                &Leaders::merging(all, gone.clone().filter_map(ends), true),
                Others::Follow,
                false,
            )
        }));
    }
    for (gone, sever) in
        iproduct!(pieces(all, level), [true, false]).filter(|_| edges.count.is_some())
    {
        let things = things.clone();
        steps.push(step(move || {
            things.remove(&Leaders::without(all, &gone), Others::Follow, sever)
        }));
    }
    steps
}

/// Merges vertices into their parents.
fn children<'a>(things: &Arc<Things<'a>>, parents: &'a Span, level: u32) -> Vec<Step<'a>> {
    let (all, skipped) = (things.count.value, usize::from(parents.is_short));
    let cut = |gone: Range<usize>| {
        let things = things.clone();
        step(move || {
            let (base, places) = (things.base(), entries(things.table, parents));
            let pair =
                |entry: usize| Some((things.thing(*places.get(entry)?, base)?, entry + skipped));
            things.remove(
                &Leaders::merging(all, gone.clone().filter_map(pair), false),
                Others::Follow,
                false,
            )
        })
    };
    pieces(all - skipped, level).into_iter().map(cut).collect()
}

/// A small square may lose any row together with any column.
fn squares<'a>(things: &Arc<Things<'a>>) -> Vec<Step<'a>> {
    let (all, place) = (things.count.value, things.count.place);
    let (&[rows, columns], true) = (&things.spans[..], all <= SMALL) else {
        return Vec::new();
    };
    let cut = |(row, column): (usize, usize)| {
        edit(things.table, move |table| {
            thin(table, columns, |other| other != column);
            table.lines.remove(rows.lines.start + row);
            table.lower(place, 1)
        })
    };
    let is_square = rows.of == Unit::Lines && rows.lines == columns.lines && !rows.is_short;
    iproduct!(0..all, 0..all).filter(|_| is_square).map(cut).collect()
}

/// The cuts of what nothing seems to count: lines, the words of a line, the letters of a word.
pub fn uncounted<'a>(table: &'a Table, outline: &'a Outline) -> Vec<Step<'a>> {
    let spans = outline
        .scopes
        .iter()
        .flat_map(|scope| &scope.counts)
        .flat_map(|count| &count.spans)
        .collect_vec();
    let all = table.lines.len();
    let is_counted = |line, of: fn(Unit) -> bool| {
        spans.iter().any(|span| of(span.of) && span.lines.contains(&line))
    };
    let free_lines = (0..all)
        .filter(|&line| !is_counted(line, |of| of != Unit::Lines))
        .take(4 * SMALL)
        .collect_vec();
    let is_string = |&place: &Place| {
        table
            .get(place)
            .is_some_and(|it| it.length() > 1 && (it.number().is_none() || it.length() > 10))
    };
    let strings = free_lines
        .iter()
        .flat_map(|&line| table.places(line..line + 1))
        .filter(is_string)
        .take(4 * SMALL)
        .collect_vec();
    let has_blocks = all > SMALL
        && (1..all).filter(|&line| is_counted(line, |of| of == Unit::Lines)).count() > all / 2;

    let mut steps = Vec::new();
    for level in LEVELS {
        for &place in &strings {
            let pieces = pieces(table.lines[place.0][place.1].length(), level).into_iter();
            steps.extend(
                pieces.map(|gone| edit(table, move |table| cut_letters(table, place, &gone))),
            );
        }
        for gone in pieces(all, level).into_iter().filter(|_| !has_blocks) {
            // The outline may have missed a count: of these lines, or of the case that they are.
            let counts = iproduct!([0, gone.start.saturating_sub(1)], 0..3)
                .filter(|place| place.0 < gone.start);
            let counts = counts
                .map(|place| (place, gone.len()))
                .chain((gone.start > 0).then_some(((0, 0), 1)));
            for count in [None].into_iter().chain(counts.unique().map(Some)) {
                let gone = gone.clone();
                steps.push(edit(table, move |table| {
                    table.lines.drain(gone.clone());
                    count.map_or(Some(()), |(place, by)| table.lower(place, by))
                }));
            }
        }
        let lists = free_lines.iter().filter(|&&line| {
            table.lines[line].len() > 1 && (table.lines[line].len() > 4 || all <= 2)
        });
        for &line in lists {
            for gone in pieces(table.lines[line].len(), level) {
                steps.push(edit(table, move |table| {
                    table.lines[line].drain(gone.clone());
                    Some(())
                }));
            }
        }
    }
    steps.extend(twins(table, &strings));
    steps
}

fn cut_letters(table: &mut Table, place: Place, gone: &Range<usize>) -> Option<()> {
    let mut letters = table.get(place)?.letters();
    letters.drain(gone.clone());
    (!letters.is_empty()).then(|| table.set(place, Word::from_iter(letters)))
}

/// Where one word has to match another, the same letters must leave both at once.
fn twins<'a>(table: &'a Table, strings: &[Place]) -> Vec<Step<'a>> {
    let letters = |place: Place| table.lines[place.0][place.1].letters();
    let mut steps = Vec::new();
    for [&one, &other] in strings.iter().take(3).array_combinations() {
        let (first, second) = (letters(one), letters(other));
        for length in (1..=4).rev().filter(|_| first.len() * second.len() <= 10 * SMALL * SMALL) {
            let (here, there) =
                (first.windows(length).enumerate(), second.windows(length).enumerate());
            for ((at, _), (other_at, _)) in iproduct!(here, there).filter(|((_, a), (_, b))| a == b)
            {
                steps.push(edit(table, move |table| {
                    cut_letters(table, one, &(at..at + length))?;
                    cut_letters(table, other, &(other_at..other_at + length))
                }));
            }
        }
    }
    steps
}
