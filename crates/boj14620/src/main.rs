//! # 꽃길 (Flower Road)
//!
//! <https://acmicpc.net/problem/14620>
//!
//! A flower covers a cell of an N by N bed and its four neighbours. Plant three, inside the bed and
//! without overlap, so that the 15 cells cost the least.
//!
//! **Idea.** Only the 27 cheapest centres matter, so backtrack over those alone.
//!
//! **Why.** Flowers overlap exactly when their centres are at most 2 steps apart, so one rules out
//! at most 13 centres, its own included, and two at most 26. If a best planting has a flower
//! outside the 27 cheapest, the other two leave one of the 27 free, and moving there costs no more.
//!
//! **Cost.** O(N²) to price and select, then at most C(27, 3) triples.

const FLOWERS: usize = 3;
const CANDIDATES: usize = 13 * (FLOWERS - 1) + 1;

#[derive(Clone, Copy)]
struct Flower {
    cost: u32,
    row: usize,
    column: usize,
}

fn main() {
    io_util::run(|input, output| {
        let size = input.read_in("the bed's size", 6..=1000)?;
        let mut bed = vec![0; size * size];
        for price in &mut bed {
            *price = input.read_in("a price", 0..=200)?;
        }
        input.finish()?;
        writeln!(output, "{}", least_cost(&bed, size))
    });
}

/// `bed` holds the prices row by row.
fn least_cost(bed: &[u32], size: usize) -> u32 {
    let mut flowers = Vec::new();
    for row in 1..size - 1 {
        for column in 1..size - 1 {
            let at = row * size + column;
            let cost = bed[at - size] + bed[at - 1] + bed[at] + bed[at + 1] + bed[at + size];
            flowers.push(Flower { cost, row, column });
        }
    }
    if flowers.len() > CANDIDATES {
        flowers.select_nth_unstable_by_key(CANDIDATES, |flower| flower.cost);
        flowers.truncate(CANDIDATES);
    }
    flowers.sort_unstable_by_key(|flower| flower.cost);
    plant(&flowers, &mut Vec::new(), 0, u32::MAX)
}

/// The cheapest way to complete `planted` from `choices`, or `best` if none beats it.
fn plant(choices: &[Flower], planted: &mut Vec<Flower>, spent: u32, mut best: u32) -> u32 {
    let missing = (FLOWERS - planted.len()) as u32;
    if missing == 0 {
        return spent;
    }
    for (index, &flower) in choices.iter().enumerate() {
        // Choices are sorted, so no missing flower costs less than this one.
        if spent + missing * flower.cost >= best {
            break;
        }
        if !planted.iter().any(|&other| overlap(flower, other)) {
            planted.push(flower);
            best = plant(&choices[index + 1..], planted, spent + flower.cost, best);
            planted.pop();
        }
    }
    best
}

fn overlap(a: Flower, b: Flower) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) <= 2
}
