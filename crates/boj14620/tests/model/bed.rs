//! The limits, the generator and the brute force.

use itertools::{iproduct, Itertools};
use problem_kit::model::{line, Dice, Mistake, Model, Strict, Violation};
use std::ops::RangeInclusive;

const SIZE: RangeInclusive<usize> = 6..=10;
const PRICE: RangeInclusive<u32> = 0..=200;

pub type Cell = (i32, i32);

pub struct Bed(pub Vec<Vec<u32>>);

/// The cells that a flower covers, its centre first.
pub fn flower((row, column): Cell) -> [Cell; 5] {
    [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, right)| (row + down, column + right))
}

pub fn apart(a: Cell, b: Cell) -> bool {
    let other = flower(b);
    flower(a).iter().all(|cell| !other.contains(cell))
}

impl Bed {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        iproduct!(0..self.0.len() as i32, 0..self.0.len() as i32)
    }

    /// `None` outside the bed.
    pub fn price(&self, (row, column): Cell) -> Option<u32> {
        self.0.get(row as usize)?.get(column as usize).copied()
    }

    /// Each centre whose flower lies wholly inside, with its cost.
    pub fn flowers(&self) -> Vec<(Cell, u32)> {
        let cost =
            |centre| flower(centre).map(|cell| self.price(cell)).into_iter().sum::<Option<u32>>();
        self.cells().filter_map(|centre| Some((centre, cost(centre)?))).collect()
    }

    pub fn random(dice: &mut Dice, size: usize) -> Self {
        let (prices, extremes) = (dice.narrow(PRICE), dice.chance(0.2));
        let mut price = |_| match extremes {
            true => dice.pick([*PRICE.start(), *PRICE.end()]),
            false => dice.int(prices.clone()),
        };
        Bed((0..size).map(|_| (0..size).map(&mut price).collect()).collect())
    }

    /// A dear bed with a few free flowers, so that the cheap centres crowd round them and clash.
    pub fn clustered(dice: &mut Dice, size: usize) -> Self {
        let dear = PRICE.end() - dice.int(0..=9)..=*PRICE.end();
        let mut bed =
            Bed((0..size).map(|_| (0..size).map(|_| dice.int(dear.clone())).collect()).collect());
        let margin = dice.int(1..=3.min((size as i32 - 1) / 2));
        for _ in 0..dice.pick([1, 2, 2, 3]) {
            let centre = [(); 2].map(|()| dice.int(margin..=size as i32 - 1 - margin));
            flower(centre.into())
                .iter()
                .for_each(|&(row, column)| bed.0[row as usize][column as usize] = 0);
        }
        bed
    }

    pub fn text(&self) -> String {
        line([self.0.len()]) + &self.0.iter().map(line).join("")
    }
}

/// The least cost of any three of these flowers whose centres `fit`.
pub fn best_three(flowers: &[(Cell, u32)], fit: impl Fn([Cell; 3]) -> bool) -> String {
    let triples = flowers.iter().array_combinations().filter(|[a, b, c]| fit([a.0, b.0, c.0]));
    triples.map(|[a, b, c]| a.1 + b.1 + c.1).min().map_or("none".into(), |cost| cost.to_string())
}

pub fn all_apart([a, b, c]: [Cell; 3]) -> bool {
    apart(a, b) && apart(b, c) && apart(a, c)
}

impl Model for Bed {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let size = input.value("N", SIZE)?;
        input.end_line()?;
        (0..size).map(|_| input.row(size, "a price", PRICE)).try_collect().map(Bed)
    }

    fn generate(dice: &mut Dice) -> String {
        let size = dice.size(SIZE);
        dice.pick([Bed::random, Bed::random, Bed::clustered])(dice, size).text()
    }

    fn brute_force(&self) -> String {
        best_three(&self.flowers(), all_apart)
    }

    const MISTAKES: &'static [Mistake<Self>] = crate::mistakes::ALL;
}
