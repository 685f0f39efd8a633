//! A count and a list.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Model, Strict, line};

/// The greatest sum of a run. The mistake allows an empty run.
pub struct BestRun(Vec<i64>);

impl Model for BestRun {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=100_000)?;
        input.row(length, "a", -1000..=1000).map(BestRun)
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(3));
        let runs = (0..=self.0.len()).array_combinations();
        runs.map(|[start, end]| self.0[start..end].iter().sum::<i64>()).max().unwrap().to_string()
    }
}

impl Hunt for BestRun {
    const SAMPLE: &str = "5 / 10 -4 3 -20 6";
    const FLAW: Flaw = Flaw::Wrong { least: "1 / -1" };

    fn solve(&self, version: Version) -> String {
        let mut best = if version == Version::Right { i64::MIN } else { 0 };
        let mut ending_here = 0;
        for value in &self.0 {
            ending_here = ending_here.max(0) + value;
            best = best.max(ending_here);
        }
        best.to_string()
    }
}

/// A sum. The mistake keeps it in 32 bits.
pub struct Total(Vec<i32>);

impl Model for Total {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=100_000)?;
        each_line(input, length, |input| input.value("a", 1..=1_000_000_000)).map(Total)
    }

    fn brute_force(&self) -> String {
        self.0.iter().map(|&value| i128::from(value)).sum::<i128>().to_string()
    }
}

impl Hunt for Total {
    const SAMPLE: &str = "4 / 15 / 7 / 30 / 2";
    const FLAW: Flaw = Flaw::Wrong { least: "3 / 1000000000 / 1000000000 / 1000000000" };

    fn solve(&self, version: Version) -> String {
        let sum: i64 = self.0.iter().map(|&value| i64::from(value)).sum();
        if version == Version::Right { sum.to_string() } else { (sum as i32).to_string() }
    }
}

/// How many values of a sorted list are at most each query. The mistake trusts any hit of a bisection.
pub struct Ranks {
    values: Vec<i64>,
    queries: Vec<i64>,
}

impl Model for Ranks {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=100_000)?;
        let values = input.sorted(length, "a", -1_000_000_000..=1_000_000_000)?;
        let queries = count(input, "M", 1..=100_000)?;
        Ok(Ranks { values, queries: input.row(queries, "x", -1_000_000_000..=1_000_000_000)? })
    }

    fn brute_force(&self) -> String {
        spend(self.values.len() * self.queries.len());
        line(self.queries.iter().map(|query| self.values.iter().filter(|it| *it <= query).count()))
    }
}

impl Hunt for Ranks {
    const SAMPLE: &str = "5 / -10 2 3 6 10 / 3 / 9 -5 3";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / 0 0 / 1 / 0" };

    fn solve(&self, version: Version) -> String {
        line(self.queries.iter().map(|query| {
            let below = self.values.partition_point(|value| value < query);
            match version {
                Version::Right => self.values.partition_point(|value| value <= query),
                Version::Flawed => below + usize::from(self.values.get(below) == Some(query)),
            }
        }))
    }
}

/// The fewest swaps that sort a permutation. The mistake takes each swap to place two values.
pub struct Swaps(Vec<usize>);

impl Model for Swaps {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=200_000)?;
        input.permutation(length, "p").map(Swaps)
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(2));
        let leads_its_cycle = |&start: &usize| {
            let cycle = std::iter::successors(Some(self.0[start - 1]), |at| Some(self.0[at - 1]));
            cycle.take_while(|&at| at != start).all(|at| at > start)
        };
        (self.0.len() - (1..=self.0.len()).filter(leads_its_cycle).count()).to_string()
    }
}

impl Hunt for Swaps {
    const SAMPLE: &str = "5 / 2 1 4 5 3";
    const FLAW: Flaw = Flaw::Wrong { least: "4 / 2 3 4 1" };

    fn solve(&self, version: Version) -> String {
        let mut values = self.0.clone();
        if version == Version::Flawed {
            let misplaced = (1..).zip(values).filter(|(place, value)| place != value);
            return misplaced.count().div_ceil(2).to_string();
        }
        let mut swaps = 0;
        for index in 0..values.len() {
            while values[index] != index + 1 {
                let home = values[index] - 1;
                values.swap(index, home);
                swaps += 1;
            }
        }
        swaps.to_string()
    }
}

/// Sorts a list. The slow solution is an insertion sort.
pub struct Sort(Vec<i64>);

impl Model for Sort {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=200_000)?;
        input.row(length, "a", 1..=1_000_000_000).map(Sort)
    }
}

impl Hunt for Sort {
    const SAMPLE: &str = "4 / 5 2 9 2";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        if version == Version::Right {
            return line(self.0.iter().sorted());
        }
        let mut sorted = Vec::new();
        for value in &self.0 {
            let place = sorted.partition_point(|&other| other <= value);
            spend(sorted.len() - place);
            sorted.insert(place, value);
        }
        line(sorted)
    }
}

/// The mean of prices in cents, rounded down. The mistake cuts off a price times 100.
pub struct Prices(Vec<f64>);

impl Model for Prices {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=1000)?;
        input.row(length, "a price", 0.0..=100.0).map(Prices)
    }

    fn brute_force(&self) -> String {
        let cents = |price: &f64| {
            let digits = format!("{price:.9}").replace('.', "");
            digits.parse::<usize>().unwrap() / 10_000_000
        };
        (self.0.iter().map(cents).sum::<usize>() / self.0.len()).to_string()
    }
}

impl Hunt for Prices {
    const SAMPLE: &str = "3 / 1.50 2.25 10.00";
    const FLAW: Flaw = Flaw::Wrong { least: "1 / 0.29" };

    fn solve(&self, version: Version) -> String {
        let margin = if version == Version::Right { 1e-8 } else { 0.0 };
        let cents = self.0.iter().map(|price| (price * 100.0 + margin) as usize);
        (cents.sum::<usize>() / self.0.len()).to_string()
    }
}

/// The most times that a grade is given. The mistake counts in 16 bits.
pub struct Grades(Vec<usize>);

impl Model for Grades {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=200_000)?;
        input.row(length, "a grade", 1..=3).map(Grades)
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().counts().into_values().max())
    }
}

impl Hunt for Grades {
    const SAMPLE: &str = "5 / 2 3 1 3 3";
    const FLAW: Flaw = Flaw::WrongWhenLarge;

    fn solve(&self, version: Version) -> String {
        let counts = (1..=3).map(|grade| self.0.iter().filter(|&&given| given == grade).count());
        let kept =
            |count| if version == Version::Right { count } else { usize::from(count as u16) };
        line(counts.map(kept).max())
    }
}

/// For each of N guests, the first of N rooms that is large enough. The slow solution looks into each.
pub struct Rooms {
    rooms: Vec<u32>,
    guests: Vec<u32>,
}

impl Model for Rooms {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=12_000)?;
        let rooms = input.row(length, "a room", 1..=1_000_000)?;
        Ok(Rooms { rooms, guests: input.row(length, "a guest", 1..=1_000_000)? })
    }
}

impl Hunt for Rooms {
    const SAMPLE: &str = "4 / 30 10 80 50 / 60 20 90 40";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut largest = 0;
        let largest_so_far = self.rooms.iter().map(|&room| {
            largest = largest.max(room);
            largest
        });
        let largest_so_far = largest_so_far.collect_vec();
        line(self.guests.iter().map(|guest| {
            let room = largest_so_far.partition_point(|room| room < guest);
            spend(if version == Version::Right { 1 } else { room });
            room
        }))
    }
}
