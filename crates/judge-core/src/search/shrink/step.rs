//! One guess at a smaller input.

use crate::search::table::Table;
use itertools::Itertools;
use std::ops::Range;

/// It is made only when its turn comes.
pub type Step<'a> = Box<dyn Fn() -> Option<Table> + Send + Sync + 'a>;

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

/// Nothing is cut into more than 2⁸ pieces: by then the budget is spent.
pub const LEVELS: Range<u32> = 0..9;

/// The pieces of `0..length`: halves at level 0, quarters at level 1, and so on down to single
/// elements. Small pieces start everywhere, and large ones also one further on, which spares a border.
pub fn pieces(length: usize, level: u32) -> Vec<Range<usize>> {
    let size = |level: u32| length.div_ceil(2 << level);
    if length == 0 || level > 0 && size(level) == size(level - 1) {
        return Vec::new();
    }
    let size = size(level);
    let stride = if length <= 24 { 1 } else { size };
    let starts = (0..length).step_by(stride).flat_map(|start| [start, start + 1]);
    starts.map(|start| start.min(length - size)).dedup().map(|start| start..start + size).collect()
}
