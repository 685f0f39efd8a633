//! The order in which shapes and sizes are tried.

use crate::draw::{Recipe, Shape, Suits};
use itertools::{Itertools, iproduct};

/// Only the first few sizes are held below their most.
const VARIED_SIZES: usize = 4;
/// So many shapes come at the first sizes before any comes with a size held down.
const HEAD_START: usize = 2;

/// Every shape at every set of sizes. Time may run out, so the likeliest of both come first, and the shapes
/// that suit the input before all.
pub fn in_order(tops: &[Recipe], suits: &[Suits]) -> Vec<Recipe> {
    let is_suited = |shape: &Shape| shape.suits().is_some_and(|it| suits.contains(&it));
    let shapes =
        Shape::ALL.into_iter().sorted_by_key(|shape| *shape != Shape::Equal && !is_suited(shape));
    let lower = lower_sizes(&tops[0].ceilings).into_iter();
    let lower = lower.map(|ceilings| Recipe { ceilings, ..tops[0].clone() });
    let sets = tops.iter().cloned().chain(lower).unique_by(|set| set.ceilings.clone());
    let pairs = iproduct!(sets.enumerate(), shapes.enumerate());
    let ranked = pairs.sorted_by_key(|&((set, _), (shape, _))| match set {
        0 => shape,
        _ if set < tops.len() => shape + 1,
        _ => shape + HEAD_START + 1 + set - tops.len(),
    });
    ranked.map(|((_, set), (_, shape))| Recipe { shape, ..set }).collect()
}

/// One size below its top. One edge fewer than vertices makes a bare path, and a pattern of half a
/// text's length is the worst for a naive search.
fn lower_sizes(top: &[usize]) -> Vec<Vec<usize>> {
    if top.len() < 2 {
        return Vec::new();
    }
    let with = |index: usize, size: usize| {
        let mut sizes = top.to_vec();
        sizes[index] = size.min(top[index]);
        sizes
    };
    let indices = (0..top.len().min(VARIED_SIZES)).rev();
    let one_fewer = indices.clone().filter(|&index| index > 0);
    let one_fewer = one_fewer.map(|index| with(index, top[index - 1].saturating_sub(1)));
    one_fewer.chain(indices.map(|index| with(index, top[index].div_ceil(2)))).collect()
}
