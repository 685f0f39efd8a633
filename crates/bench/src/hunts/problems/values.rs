//! Inputs of a few numbers.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version};
use crate::hunts::steps::spend;
use problem_kit::model::{Model, Strict, line};

/// A snail climbs by day and slips by night. On which day is it up? The mistake rounds down.
pub struct Snail {
    up: usize,
    down: usize,
    height: usize,
}

impl Model for Snail {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let up = input.value("A", 2..=1_000_000_000)?;
        let down = input.value("B", 1..=up - 1)?;
        Ok(Snail { up, down, height: input.value("V", up..=1_000_000_000)? })
    }

    fn brute_force(&self) -> String {
        let is_up = |day: &usize| {
            spend(1);
            day * self.up - (day - 1) * self.down >= self.height
        };
        (1..).find(is_up).unwrap().to_string()
    }
}

impl Hunt for Snail {
    const SAMPLE: &str = "2 1 5";
    const FLAW: Flaw = Flaw::Wrong { least: "3 1 4" };

    fn solve(&self, version: Version) -> String {
        let before_the_last_day = self.height - self.up;
        let days = match version {
            Version::Right => before_the_last_day.div_ceil(self.up - self.down),
            Version::Flawed => before_the_last_day / (self.up - self.down),
        };
        (days + 1).to_string()
    }
}

/// The number of divisors. The mistake counts a square's root twice.
pub struct Divisors(usize);

impl Model for Divisors {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        input.value("N", 2..=1_000_000_000).map(Divisors)
    }

    fn brute_force(&self) -> String {
        spend(self.0);
        (1..=self.0).filter(|&divisor| self.0.is_multiple_of(divisor)).count().to_string()
    }
}

impl Hunt for Divisors {
    const SAMPLE: &str = "12";
    const FLAW: Flaw = Flaw::Wrong { least: "4" };

    fn solve(&self, version: Version) -> String {
        let small = (1..=self.0.isqrt()).filter(|&divisor| self.0.is_multiple_of(divisor));
        let is_single = |divisor| version == Version::Right && divisor * divisor == self.0;
        small.map(|divisor| if is_single(divisor) { 1 } else { 2 }).sum::<u32>().to_string()
    }
}

/// The least prime factor. The slow solution does not stop at the root.
pub struct LeastFactor(usize);

impl Model for LeastFactor {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        input.value("N", 2..=1_000_000_000_000).map(LeastFactor)
    }
}

impl Hunt for LeastFactor {
    const SAMPLE: &str = "91";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let last = if version == Version::Right { self.0.isqrt() } else { self.0 };
        let divides = |&factor: &usize| {
            spend(10);
            self.0.is_multiple_of(factor)
        };
        (2..=last).find(divides).unwrap_or(self.0).to_string()
    }
}

/// A square root, rounded down. The mistake takes it in floating point.
pub struct Root(u64);

impl Model for Root {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        input.value("N", 0..=1_000_000_000_000_000_000).map(Root)
    }

    fn brute_force(&self) -> String {
        let fitting =
            |root: u64, bit| if (root | bit) * (root | bit) <= self.0 { root | bit } else { root };
        (0..31).rev().map(|place| 1 << place).fold(0, fitting).to_string()
    }
}

impl Hunt for Root {
    const SAMPLE: &str = "17";
    const FLAW: Flaw = Flaw::Wrong { least: "999999999999999999" };

    fn solve(&self, version: Version) -> String {
        match version {
            Version::Right => self.0.isqrt().to_string(),
            Version::Flawed => ((self.0 as f64).sqrt() as u64).to_string(),
        }
    }
}

/// The row of the M-th seat, for an M of at most N²/4. The slow solution walks every row for each seat.
pub struct Seats {
    rows: usize,
    seat: usize,
}

impl Model for Seats {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let rows = input.value("N", 2..=1000)?;
        Ok(Seats { rows, seat: input.value("M", 1..=rows * rows / 4)? })
    }
}

impl Hunt for Seats {
    const SAMPLE: &str = "6 5";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        spend(if version == Version::Right { 1 } else { self.seat * self.rows });
        self.seat.div_ceil(self.rows).to_string()
    }
}

/// The row of the K-th cell of an N by M table. The mistake puts each row's last cell in the next.
pub struct Cell {
    columns: usize,
    cell: usize,
}

impl Model for Cell {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let sides: Vec<usize> = input.row(2, "a side", 1..=1000)?;
        Ok(Cell { columns: sides[1], cell: input.value("K", 1..=sides[0] * sides[1])? })
    }

    fn brute_force(&self) -> String {
        line([(0..self.cell).step_by(self.columns).count()])
    }
}

impl Hunt for Cell {
    const SAMPLE: &str = "8 2 / 15";
    const FLAW: Flaw = Flaw::Wrong { least: "1 1 / 1" };

    fn solve(&self, version: Version) -> String {
        let cells_before = if version == Version::Right { self.cell - 1 } else { self.cell };
        line([cells_before / self.columns + 1])
    }
}
