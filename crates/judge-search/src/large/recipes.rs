//! The order in which shapes and sizes are tried. It depends on nothing but the limits and the seed.

use crate::draw::{Features, Recipe, Shape};
use crate::limits::Limits;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// The steps by which sizes rise to their limits. A brute force over subsets runs out of time at 30, before
/// its shift can wrap.
const STEPS: [usize; 12] = [5, 10, 20, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000];
/// Only the first few sizes are held below their most.
const VARIED_SIZES: usize = 4;
/// So many of the general shapes are worth as much as those that are made for the input.
const LEADING_SHAPES: usize = 4;
/// Runs are made of the first few kinds of command.
const MOST_KINDS: usize = 5;

/// The same recipe at each step below its own sizes, from the step `least` on.
pub fn steps_up_to(recipe: &Recipe, least: usize) -> impl Iterator<Item = Recipe> {
    let greatest = recipe.ceilings.iter().copied().max().unwrap_or(0);
    let steps = STEPS.into_iter().filter(move |&step| least <= step && 2 * step <= greatest);
    steps.map(|step| recipe.capped(step))
}

/// Every shape at each of the greatest sizes. Time may run out, so the likeliest come first.
pub fn at_the_limits(limits: &Limits) -> Vec<Recipe> {
    let (leading, others) = by_likelihood(limits);
    [leading, others].concat()
}

/// The same, and also with one size lower.
pub fn at_and_below_the_limits(limits: &Limits) -> Vec<Recipe> {
    let (leading, others) = by_likelihood(limits);
    let top = &limits.tops[0];
    let sizes = lower_sizes(&top.ceilings);
    let lower = |shapes: &[Shape]| {
        let recipe = |(&shape, ceilings): (_, &Vec<_>)| Recipe {
            shape,
            ceilings: ceilings.clone(),
            ..top.clone()
        };
        iproduct!(shapes, &sizes).map(recipe).collect_vec()
    };
    let (first_shapes, later_shapes) = Shape::GENERAL.split_at(LEADING_SHAPES);
    let mixed = lower(first_shapes).into_iter().interleave(others);
    leading.into_iter().chain(mixed).chain(lower(later_shapes)).collect()
}

/// Variations of these recipes, without end.
pub fn variations(recipes: &[Recipe], seed: u64) -> impl Iterator<Item = Recipe> {
    let mut rng = Rng::with_seed(seed);
    recipes.iter().cycle().map(move |it| Recipe { variation: Some(rng.u64(..)), ..it.clone() })
}

/// The recipes that lead, and the others.
fn by_likelihood(Limits { tops, features, .. }: &Limits) -> (Vec<Recipe>, Vec<Recipe>) {
    let made_for_it = features.shapes();
    let first = [Shape::Equal, Shape::Random].into_iter().chain(made_for_it);
    let leading = first.chain(Shape::GENERAL[..LEADING_SHAPES].iter().copied()).collect_vec();
    let general = Shape::GENERAL.into_iter().filter(|shape| !leading.contains(shape));
    let kinds = 0..features.kinds.min(MOST_KINDS) as u8;
    let runs = |shape| {
        let pairs =
            iproduct!(kinds.clone(), kinds.clone()).filter(|(first, second)| first != second);
        pairs.map(move |pair| (shape, Some(pair)))
    };
    let others = runs(Shape::Rising).interleave(general.map(|shape| (shape, None)));
    let at_each_top = |shapes: Vec<(Shape, Option<(u8, u8)>)>| {
        let recipe = |((shape, runs_of), top): (_, &Recipe)| Recipe {
            shape,
            runs_of,
            ceilings: with_room_for(shape, top, *features),
            ..top.clone()
        };
        iproduct!(shapes, tops).map(recipe).collect()
    };
    (
        at_each_top(leading.iter().map(|&shape| (shape, None)).collect()),
        at_each_top(others.chain(runs(Shape::Falling)).collect()),
    )
}

/// A connected graph with as many vertices as edges has none to spare for a hub or a core, so those get fewer vertices.
fn with_room_for(shape: Shape, top: &Recipe, features: Features) -> Vec<usize> {
    let mut ceilings = top.ceilings.clone();
    if let (Shape::Hub | Shape::DenseCore, Some((vertices, edges))) = (shape, features.graph)
        && let Some(ceiling) = ceilings.iter_mut().find(|ceiling| **ceiling == vertices)
    {
        *ceiling = vertices.min(edges * 2 / 3);
    }
    ceilings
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
