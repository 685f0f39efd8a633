//! Wrong solutions that people write. Some fixture has to catch each.

use crate::bed::{all_apart, apart, best_three, flower, Bed, Cell};
use itertools::Itertools;
use problem_kit::model::Mistake;

pub const ALL: &[Mistake<Bed>] = &[
    ("greedy", greedy),
    ("only-the-new-centre-is-tested", |bed| spaced(bed, |rows, columns| rows + columns > 1)),
    ("diagonal-neighbours-allowed", |bed| {
        spaced(bed, |rows, columns| rows + columns > 2 || rows * columns == 1)
    }),
    ("two-apart-in-a-line-allowed", |bed| {
        spaced(bed, |rows, columns| rows + columns > 2 || rows.max(columns) == 2)
    }),
    ("flower-is-a-box", |bed| spaced(bed, |rows, columns| rows.max(columns) > 2)),
    ("touching-forbidden", |bed| spaced(bed, |rows, columns| rows + columns > 3)),
    ("first-and-third-not-compared", |bed| {
        best_three(&bed.flowers(), |[a, b, c]| apart(a, b) && apart(b, c))
    }),
    ("column-not-restarted", |bed| {
        best_three(&bed.flowers(), |[a, b, c]| all_apart([a, b, c]) && a.1 <= b.1 && b.1 <= c.1)
    }),
    ("petals-clipped-at-the-border", clipped),
    ("last-row-never-tried", |bed| {
        priced(bed, |(row, _), cost| (row + 2 < bed.0.len() as i32).then_some(cost))
    }),
    ("last-column-never-tried", |bed| {
        priced(bed, |(_, column), cost| (column + 2 < bed.0.len() as i32).then_some(cost))
    }),
    ("centre-unpaid", |bed| priced(bed, |centre, cost| Some(cost - bed.price(centre)?))),
    ("flower-summed-in-a-u8", |bed| priced(bed, |_, cost| Some(cost % 256))),
    ("only-the-26-cheapest-centres", |bed| {
        best_three(&cheapest_first(bed)[..bed.flowers().len().min(26)], all_apart)
    }),
    ("best-starts-below-3000", |bed| {
        priced(bed, |_, cost| Some(cost)).parse().unwrap_or(0).min(2999).to_string()
    }),
];

fn cheapest_first(bed: &Bed) -> Vec<(Cell, u32)> {
    bed.flowers().into_iter().sorted_by_key(|&(_, cost)| cost).collect()
}

fn greedy(bed: &Bed) -> String {
    let mut planted: Vec<(Cell, u32)> = Vec::new();
    for (centre, cost) in cheapest_first(bed) {
        if planted.len() < 3 && planted.iter().all(|&(other, _)| apart(centre, other)) {
            planted.push((centre, cost));
        }
    }
    best_three(&planted, all_apart)
}

/// With another rule for how many rows and columns apart two centres may be.
fn spaced(bed: &Bed, allowed: fn(i32, i32) -> bool) -> String {
    let fit = |a: Cell, b: Cell| allowed((a.0 - b.0).abs(), (a.1 - b.1).abs());
    best_three(&bed.flowers(), |[a, b, c]| fit(a, b) && fit(b, c) && fit(a, c))
}

/// With another cost for each centre, or none to leave it out.
fn priced(bed: &Bed, change: impl Fn(Cell, u32) -> Option<u32>) -> String {
    let flowers = bed
        .flowers()
        .into_iter()
        .filter_map(|(centre, cost)| Some((centre, change(centre, cost)?)));
    best_three(&flowers.collect_vec(), all_apart)
}

fn clipped(bed: &Bed) -> String {
    let cost = |centre| flower(centre).into_iter().filter_map(|cell| bed.price(cell)).sum();
    best_three(&bed.cells().map(|centre| (centre, cost(centre))).collect_vec(), all_apart)
}
