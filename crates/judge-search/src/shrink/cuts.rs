//! The pass that removes what the structure has a count for. The largest pieces go first.

use super::renumber::{Loose, Merge, OtherNumbers, remove, thin};
use super::step::{LEVELS, SMALL, Step, edit, pieces, step};
use crate::input::{Edges, Reading, Span, Structure, Table, Unit, at};
use itertools::iproduct;
use std::ops::Range;
use std::sync::Arc;

/// A larger count is no number of vertices that an input could list.
const MOST_ITEMS: usize = 5_000_000;
/// With this many vertices more than the edges could touch, only the unused ones are cut.
const MANY_UNUSED: usize = 140;

/// The cuts of the counts on the first line of a case, or on a line that is not as wide as the next.
/// In `3 / 1 2 9 / 2 3 9 / 1 / 1 3` those leave out the first edge, whose numbers only seem to count.
pub fn likely<'a>(table: &'a Table, structure: &'a Structure) -> Vec<Step<'a>> {
    cuts(table, structure, |reading| {
        let line = reading.count.place.line;
        let next_width = table.lines.get(line + 1).map(Vec::len);
        (line == reading.scope.lines.start || next_width != Some(table.width(line)))
            && !counts_from_within_a_list(reading)
    })
}

/// In `4 / 3 / 1 2 / 2 2 3 / 1 1`, the first line counts all that follow. Their own small numbers only seem to count
/// the few lines or words after them.
fn counts_from_within_a_list(reading: &Reading) -> bool {
    let lines = &reading.scope.lines;
    let is_within_a_list = |line: usize| {
        reading.scope.spans().any(|(owner, list)| {
            let is_most = list.of == Unit::Lines && 2 * list.lines.len() > lines.len();
            let ends_the_case = !list.is_short && list.lines.end == lines.end;
            owner.place.line == lines.start
                && is_most
                && ends_the_case
                && list.lines.contains(&line)
        })
    };
    let count_of_edges = reading.edges.as_ref().and_then(|edges| edges.count);
    [reading.count.place]
        .into_iter()
        .chain(count_of_edges)
        .any(|place| is_within_a_list(place.line))
}

/// The cuts of every count.
pub fn counted<'a>(table: &'a Table, structure: &'a Structure) -> Vec<Step<'a>> {
    cuts(table, structure, |_| true)
}

fn cuts<'a>(
    table: &'a Table,
    structure: &'a Structure,
    is_wanted: impl Fn(&Reading) -> bool,
) -> Vec<Step<'a>> {
    let mut readings = Vec::new();
    for scope in &structure.scopes {
        for count in scope.counts.iter().filter(|count| count.value <= MOST_ITEMS) {
            readings.extend(
                Reading::all(table, scope, count).into_iter().filter(&is_wanted).map(Arc::new),
            );
        }
    }
    let mut steps = Vec::new();
    for level in LEVELS {
        steps.extend(cases(table, structure, level));
        for reading in &readings {
            steps.extend(match (&reading.edges, reading.parents) {
                (Some(edges), _) => vertices(reading, edges, level),
                (_, Some(parents)) => children(reading, parents, level),
                _ => elements(reading, level),
            });
        }
    }
    steps.extend(readings.iter().flat_map(rows_and_columns));
    steps
}

/// Removes test cases: `2 / 1 / 5 6 / 1 / 7 8` to `1 / 1 / 7 8`.
fn cases<'a>(table: &'a Table, structure: &'a Structure, level: u32) -> Vec<Step<'a>> {
    let cut = |gone: Range<usize>| {
        let lines = structure.cases[gone.start].start..structure.cases[gone.end - 1].end;
        edit(table, move |table| {
            table.lines.drain(lines.clone());
            table.lower(at(0, 0), gone.len())
        })
    };
    pieces(structure.cases.len(), level).into_iter().map(cut).collect()
}

/// Removes elements of a list: `3 / 7 8 9` to `1 / 9`.
fn elements<'a>(reading: &Arc<Reading<'a>>, level: u32) -> Vec<Step<'a>> {
    let items = reading.count.value;
    let cut = |(gone, others): (Range<usize>, OtherNumbers)| {
        let reading = reading.clone();
        step(move || remove(&reading, &Merge::into_neighbour(items, &gone), others, Loose::Move))
    };
    iproduct!(pieces(items, level), OtherNumbers::ALL).map(cut).collect()
}

/// Contracts edges, as `3 / 1 2 70 / 2 3 80` to `2 / 1 2 80`, and removes vertices with their edges.
fn vertices<'a>(reading: &Arc<Reading<'a>>, edges: &Edges, level: u32) -> Vec<Step<'a>> {
    let items = reading.count.value;
    let is_tree = edges.count.is_none();
    let mut steps = Vec::new();
    if level == 0 && !is_tree {
        steps.push(unused_vertices(reading, edges.lines.clone()));
    }
    // Each further step takes time for every vertex, so the unused ones have to go first.
    if items > 2 * edges.lines.len() + MANY_UNUSED {
        return steps;
    }
    for gone in pieces(edges.lines.len(), level) {
        let reading = reading.clone();
        let lines = edges.lines.start + gone.start..edges.lines.start + gone.end;
        steps.push(step(move || {
            let ends = |line| reading.item_at(at(line, 0)).zip(reading.item_at(at(line, 1)));
            let merge = Merge::into_least(items, lines.clone().filter_map(ends));
            remove(&reading, &merge, OtherNumbers::Follow, Loose::Move)
        }));
    }
    // A tree would fall apart.
    if !is_tree {
        for (gone, loose) in iproduct!(pieces(items, level), [Loose::Drop, Loose::Move]) {
            let reading = reading.clone();
            steps.push(step(move || {
                remove(&reading, &Merge::into_neighbour(items, &gone), OtherNumbers::Follow, loose)
            }));
        }
    }
    steps
}

/// Removes the vertices that no edge touches: `9 1 / 1 5` to `3 1 / 1 2`. The first and the last stay,
/// since a path often starts and ends there.
fn unused_vertices<'a>(reading: &Arc<Reading<'a>>, edges: Range<usize>) -> Step<'a> {
    let reading = reading.clone();
    step(move || {
        let items = reading.count.value;
        let mut is_used = vec![false; items];
        let ends = edges.clone().flat_map(|line| [at(line, 0), at(line, 1)]);
        ends.filter_map(|end| reading.item_at(end)).for_each(|vertex| is_used[vertex] = true);
        let unused = (1..items - 1).filter(|&vertex| !is_used[vertex]);
        let merge = Merge::into_least(items, unused.map(|vertex| (0, vertex)));
        remove(&reading, &merge, OtherNumbers::Follow, Loose::Drop)
    })
}

/// Merges vertices into their parents: `4 / 1 2 3` to `2 / 1`.
fn children<'a>(reading: &Arc<Reading<'a>>, parents: &'a Span, level: u32) -> Vec<Step<'a>> {
    let items = reading.count.value;
    // A short list has no entry for the root.
    let first_child = usize::from(parents.is_short);
    let cut = |gone: Range<usize>| {
        let reading = reading.clone();
        step(move || {
            let entries = parents.entries(reading.table);
            let pair =
                |entry: usize| Some((reading.item_at(*entries.get(entry)?)?, first_child + entry));
            let merge = Merge::into_first(items, gone.clone().filter_map(pair));
            remove(&reading, &merge, OtherNumbers::Follow, Loose::Move)
        })
    };
    pieces(items - first_child, level).into_iter().map(cut).collect()
}

/// A small square may lose any row together with any column: `2 / 6 7 / 8 9` to `1 / 8`.
fn rows_and_columns<'a>(reading: &Arc<Reading<'a>>) -> Vec<Step<'a>> {
    let [rows, columns] = reading.spans[..] else {
        return Vec::new();
    };
    let side = reading.count.value;
    let is_square = rows.of == Unit::Lines && rows.lines == columns.lines && !rows.is_short;
    if !is_square || side > SMALL {
        return Vec::new();
    }
    let count = reading.count.place;
    let cut = |(row, column): (usize, usize)| {
        edit(reading.table, move |table| {
            thin(table, columns, |other| other != column);
            table.lines.remove(rows.lines.start + row);
            table.lower(count, 1)
        })
    };
    iproduct!(0..side, 0..side).map(cut).collect()
}

#[cfg(test)]
mod tests {
    use super::super::step::results;
    use super::{counted, likely};

    #[test]
    fn the_likely_counts_are_those_of_the_tree_and_of_the_queries() {
        let example = "3 / 1 2 9 / 2 3 9 / 2 / 1 3 / 2 3";
        let cuts = results(likely, example);
        assert!(cuts.contains(&"3 / 1 2 9 / 2 3 9 / 1 / 2 3".into()), "{cuts:?}");
        assert!(cuts.len() < results(counted, example).len());
    }

    #[test]
    fn a_list_of_commands_is_halved_before_its_numbers_are_taken_for_counts() {
        let commands = " / 3 / 1 2 / 1 1 / 2 2 3 / 2 2 2".repeat(8);
        let cuts = results(likely, &format!("40{commands}"));
        let is_half = |cut: &String| cut.starts_with("20 /") && cut.matches('/').count() == 20;
        assert!(cuts.iter().take(5).any(is_half), "{:#?}", &cuts[..5]);
    }

    #[test]
    fn each_kind_of_count_has_its_boldest_cut_first() {
        for (before, after) in [
            ("2 / 1 / 5 6 / 1 / 7 8", "1 / 1 / 7 8"),
            ("3 / 7 8 9", "1 / 9"),
            ("3 / 1 2 70 / 2 3 80", "2 / 1 2 80"),
            ("9 1 / 1 5", "3 1 / 1 2"),
            ("9 1 / A E", "3 1 / A B"),
            ("4 / 1 2 3", "2 / 1"),
        ] {
            assert_eq!(results(counted, before)[0], after);
        }
    }

    #[test]
    fn a_square_may_keep_any_of_its_cells() {
        let cuts = results(counted, "2 / 6 7 / 8 9");
        for cell in 6..=9 {
            assert!(cuts.contains(&format!("1 / {cell}")), "{cuts:?}");
        }
    }

    #[test]
    fn queries_follow_the_elements_that_stay() {
        let cuts = results(counted, "4 1 / 60 70 80 90 / 3 4 50");
        assert!(cuts.contains(&"2 1 / 80 90 / 1 2 50".into()), "{cuts:?}");
    }
}
