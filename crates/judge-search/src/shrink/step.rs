//! One guess at a smaller input.

use crate::input::{Structure, Table};
use itertools::Itertools;
use std::ops::Range;

/// It is made only when its turn comes.
pub type Step<'a> = Box<dyn Fn() -> Option<Table> + Send + Sync + 'a>;

/// Gives the steps of one pass, the boldest first.
pub type Pass = for<'a> fn(&'a Table, &'a Structure) -> Vec<Step<'a>>;

/// Up to this many lines or letters, every combination is worth a try.
pub const SMALL: usize = 14;

pub fn step<'a>(make: impl Fn() -> Option<Table> + Send + Sync + 'a) -> Step<'a> {
    Box::new(make)
}

/// A step that edits a copy of the table.
pub fn edit<'a>(
    table: &'a Table,
    change: impl Fn(&mut Table) -> Option<()> + Send + Sync + 'a,
) -> Step<'a> {
    step(move || {
        let mut table = table.clone();
        change(&mut table).map(|()| table)
    })
}

/// Nothing is cut into more than 2⁹ pieces: by then the budget is spent.
pub const LEVELS: Range<u32> = 0..9;
/// In a list no longer than this, a piece may start anywhere.
const SHORT_LIST: usize = 24;
const LONG_LIST: usize = 1000;
const BOLD_FACTOR: usize = 16;

/// The pieces of `0..length`: halves at level 0, quarters at level 1, and so on down to single
/// elements. Each piece comes again one further on, which spares the element at its border.
pub fn pieces(length: usize, level: u32) -> Vec<Range<usize>> {
    let size_at = |level: u32| length.div_ceil(2 << level);
    let size = size_at(level);
    if length == 0 || level > 0 && size == size_at(level - 1) {
        return Vec::new();
    }
    let stride = if length <= SHORT_LIST { 1 } else { size };
    let starts = (0..length).step_by(stride).flat_map(|start| [start, start + 1]);
    let even =
        starts.map(|start| start.min(length - size)).dedup().map(|start| start..start + size);
    if level > 0 || length <= LONG_LIST {
        return even.collect();
    }
    // Each try on a long list is slow, so first nearly all of it goes.
    let bold = [SHORT_LIST, length / BOLD_FACTOR].map(|kept| kept..length);
    bold.into_iter().chain(even).collect()
}

/// The distinct results of a pass on an example, in order.
#[cfg(test)]
pub fn results(pass: Pass, example: &str) -> Vec<String> {
    let table = Table::example(example);
    let structure = Structure::new(&table);
    let steps = pass(&table, &structure);
    steps.iter().filter_map(|step| Some(step()?.shown())).unique().collect()
}

#[test]
fn pieces_halve_with_each_level() {
    assert_eq!(pieces(100, 0), [0..50, 1..51, 50..100]);
    assert_eq!(pieces(3, 1), [0..1, 1..2, 2..3]);
    assert_eq!(pieces(3, 2), []);
    assert_eq!(pieces(1600, 0)[..3], [24..1600, 100..1600, 0..800]);
}
