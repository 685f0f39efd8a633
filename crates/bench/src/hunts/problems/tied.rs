//! Values that are tied to each other.

use super::queries::prefix_sums;
use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Model, Strict, line};

/// The best sum of K values in a row, for a K of at most N. The mistake leaves out the last window.
pub struct Window {
    width: usize,
    values: Vec<i64>,
}

impl Model for Window {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = input.value("N", 2..=100_000)?;
        let width = count(input, "K", 1..=length)?;
        Ok(Window { width, values: input.row(length, "a", -100..=100)? })
    }

    fn brute_force(&self) -> String {
        spend(self.width * self.values.len());
        line(self.values.windows(self.width).map(|window| window.iter().sum::<i64>()).max())
    }
}

impl Hunt for Window {
    const SAMPLE: &str = "6 2 / 3 -2 8 13 0 -3";
    const FLAW: Flaw = Flaw::Wrong { least: "2 1 / 0 1" };

    fn solve(&self, version: Version) -> String {
        let sums = prefix_sums(&self.values);
        let ends = if version == Version::Right { sums.len() } else { sums.len() - 1 };
        let windows = (self.width..ends).map(|end| sums[end] - sums[end - self.width]);
        windows.fold(sums[self.width], i64::max).to_string()
    }
}

/// An odd number of values, and for each query whether it is above their median. The slow solution
/// counts the lesser values each time.
pub struct OddMedian {
    values: Vec<i64>,
    queries: Vec<i64>,
}

impl Model for OddMedian {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = input.value("N", 1..=20_000)?;
        input.require(length % 2 == 1, "N must be odd")?;
        let queries = count(input, "Q", 1..=20_000)?;
        let values = input.row(length, "a", 1..=1_000_000)?;
        let queries = each_line(input, queries, |input| input.value("x", 1..=1_000_000))?;
        Ok(OddMedian { values, queries })
    }
}

impl Hunt for OddMedian {
    const SAMPLE: &str = "3 2 / 40 10 25 / 30 / 7";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let median = self.values.iter().sorted().nth(self.values.len() / 2);
        spend(self.queries.len() * if version == Version::Right { 1 } else { self.values.len() });
        line(self.queries.iter().map(|query| Some(query) > median))
    }
}

/// The M-th cell of a triangle of N rows, for an M of at most N²/4. The slow solution walks every row for each cell.
pub struct Triangle {
    rows: usize,
    cells: Vec<usize>,
}

impl Model for Triangle {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let rows = input.value("N", 2..=1000)?;
        let cells = count(input, "M", 1..=rows * rows / 4)?;
        Ok(Triangle { rows, cells: input.row(cells, "a cell", 1..=1_000_000)? })
    }
}

impl Hunt for Triangle {
    const SAMPLE: &str = "6 3 / 70 8 900";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        spend(self.cells.len() * if version == Version::Right { 1 } else { self.rows });
        line(self.cells.iter().map(|cell| ((8 * cell).isqrt().div_ceil(2)).min(self.rows)))
    }
}
