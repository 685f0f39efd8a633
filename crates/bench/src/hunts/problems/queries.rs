//! Data, and then questions about it.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line, range};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Model, Strict, line};
use std::ops::RangeInclusive;

/// The sums of the first 0, 1, 2 and so on values.
pub fn prefix_sums(values: &[i64]) -> Vec<i64> {
    let mut sums = vec![0];
    for value in values {
        sums.push(sums[sums.len() - 1] + value);
    }
    sums
}

/// The greatest value of each range. The mistake covers a range with blocks that may be half too short.
pub struct RangeMost {
    values: Vec<i64>,
    ranges: Vec<RangeInclusive<usize>>,
}

impl Model for RangeMost {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = input.value("N", 1..=2000)?;
        let queries = count(input, "Q", 1..=2000)?;
        let values = input.row(length, "a", 1..=1_000_000_000)?;
        Ok(RangeMost { values, ranges: each_line(input, queries, |input| range(input, length))? })
    }

    fn brute_force(&self) -> String {
        line(self.ranges.iter().flat_map(|range| self.values[range.clone()].iter().max()))
    }
}

impl Hunt for RangeMost {
    const SAMPLE: &str = "5 3 / 75 30 100 38 50 / 1 2 / 3 5 / 2 5";
    const FLAW: Flaw = Flaw::Wrong { least: "3 1 / 1 2 1 / 1 3" };

    fn solve(&self, version: Version) -> String {
        line(self.ranges.iter().flat_map(|range| {
            let values = &self.values[range.clone()];
            let covered =
                if version == Version::Right { values.len() } else { values.len().div_ceil(3) };
            let block = 1 << covered.ilog2();
            values[..block].iter().chain(&values[values.len() - block..]).max()
        }))
    }
}

/// The sum of each range. The slow solution adds it up each time.
pub struct RangeSums {
    values: Vec<i64>,
    ranges: Vec<RangeInclusive<usize>>,
}

impl Model for RangeSums {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=20_000)?;
        let values = input.row(length, "a", 1..=1000)?;
        let queries = count(input, "Q", 1..=10_000)?;
        Ok(RangeSums { values, ranges: each_line(input, queries, |input| range(input, length))? })
    }
}

impl Hunt for RangeSums {
    const SAMPLE: &str = "5 / 5 4 3 2 1 / 3 / 1 3 / 2 4 / 5 5";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let sums = prefix_sums(&self.values);
        line(self.ranges.iter().map(|range| {
            spend(if version == Version::Right { 1 } else { range.end() + 1 - range.start() });
            sums[range.end() + 1] - sums[*range.start()]
        }))
    }
}

/// The sum of each rectangle of a square. The mistake takes the shared corner away twice.
pub struct Rectangles {
    cells: Vec<Vec<i64>>,
    corners: Vec<[usize; 4]>,
}

impl Model for Rectangles {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let side = input.value("N", 1..=300)?;
        let queries = count(input, "Q", 1..=10_000)?;
        let cells = (0..side).map(|_| input.row(side, "a cell", 1..=1000)).try_collect()?;
        let corners = each_line(input, queries, |input| {
            let top = input.value("top", 1..=side)?;
            let left = input.value("left", 1..=side)?;
            Ok([top, left, input.value("bottom", top..=side)?, input.value("right", left..=side)?])
        })?;
        Ok(Rectangles { cells, corners })
    }

    fn brute_force(&self) -> String {
        spend(self.cells.len().pow(2) * self.corners.len());
        line(self.corners.iter().map(|&[top, left, bottom, right]| {
            self.cells[top - 1..bottom].iter().flat_map(|row| &row[left - 1..right]).sum::<i64>()
        }))
    }
}

impl Hunt for Rectangles {
    const SAMPLE: &str = "3 2 / 1 2 3 / 4 5 6 / 7 8 9 / 1 2 2 3 / 2 1 3 3";
    const FLAW: Flaw = Flaw::Wrong { least: "2 1 / 1 1 / 1 1 / 2 2 2 2" };

    fn solve(&self, version: Version) -> String {
        let rows = self.cells.iter().map(|row| prefix_sums(row)).collect_vec();
        let sum =
            |bottom: usize, right: usize| rows[..bottom].iter().map(|row| row[right]).sum::<i64>();
        line(self.corners.iter().map(|&[top, left, bottom, right]| {
            let corner = if version == Version::Right { sum(top - 1, left - 1) } else { 0 };
            sum(bottom, right) - sum(top - 1, right) - sum(bottom, left - 1) + corner
        }))
    }
}

/// How many lamps are lit after ranges of them have been switched. The slow solution switches each.
pub struct Lamps {
    lamps: usize,
    switched: Vec<RangeInclusive<usize>>,
}

impl Model for Lamps {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let lamps = input.value("N", 1..=200_000)?;
        let ranges = count(input, "Q", 1..=1000)?;
        Ok(Lamps { lamps, switched: each_line(input, ranges, |input| range(input, lamps))? })
    }
}

impl Hunt for Lamps {
    const SAMPLE: &str = "9 3 / 1 4 / 3 7 / 6 6";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut flips = vec![false; self.lamps + 1];
        for range in &self.switched {
            spend(if version == Version::Right { 1 } else { range.end() - range.start() });
            flips[*range.start()] ^= true;
            flips[range.end() + 1] ^= true;
        }
        let borders = flips.iter().positions(|&flip| flip);
        line([borders.tuples().map(|(from, to)| to - from).sum::<usize>()])
    }
}
