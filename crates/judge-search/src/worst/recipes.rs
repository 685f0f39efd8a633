//! The order in which shapes and levels of sizes are tried.

use crate::shape::{Level, Recipe, SHAPES};
use itertools::{Itertools, iproduct};

/// Only the first few sizes are held below their most.
const VARIED_SIZES: usize = 4;
/// So many shapes come with all sizes at their most before the first that has one lower.
const HEAD_START: usize = 2;

/// Every shape at every set of levels. Time may run out, so the likeliest of both come first.
pub fn in_order(sizes: usize, seed: u64) -> Vec<Recipe> {
    let pairs = iproduct!(level_sets(sizes).into_iter().enumerate(), 0..SHAPES.len());
    let ranked = pairs
        .sorted_by_key(|((rank, _), shape)| shape + if *rank > 0 { HEAD_START + rank } else { 0 });
    ranked.map(|((_, levels), shape)| Recipe { shape, levels, seed, ..Recipe::default() }).collect()
}

/// All at their most, then one size lower, then two. A pattern at half a text's length is the worst
/// for a naive search, one edge fewer than vertices makes a bare path, and a least size a thin grid.
fn level_sets(sizes: usize) -> Vec<Vec<(usize, Level)>> {
    let mut sets = vec![Vec::new()];
    if sizes > 1 {
        let indices = (0..sizes.min(VARIED_SIZES)).rev();
        sets.extend(
            indices.clone().filter(|&index| index > 0).map(|index| vec![(index, Level::OneFewer)]),
        );
        for level in [Level::Half, Level::Least] {
            sets.extend(indices.clone().map(|index| vec![(index, level)]));
        }
        let levels = [Level::Half, Level::Least];
        let pairs = iproduct!(indices.array_combinations(), levels, levels).filter(|_| sizes > 2);
        sets.extend(pairs.map(|([one, other], first, second)| vec![(one, first), (other, second)]));
    }
    sets
}
