//! Several tests in one input: counted, up to a closing line, or up to the end of the file.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Graph, Model, Strict, line};
use std::collections::HashSet;

fn counted_lists(input: &mut Strict, most: usize) -> Parsed<Vec<Vec<usize>>> {
    let mut lists = Vec::new();
    let mut total = 0;
    for _ in 0..count(input, "T", 1..=10_000)? {
        let length = count(input, "N", 1..=most)?;
        total += length;
        input.require(total <= most, "the lists are too long in all")?;
        lists.push(input.row(length, "a", 1..=1_000_000)?);
    }
    Ok(lists)
}

/// How many distinct values each test has. The mistake does not empty its set between tests.
pub struct Leftovers(Vec<Vec<usize>>);

impl Model for Leftovers {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        counted_lists(input, 20_000).map(Leftovers)
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().map(|list| list.iter().sorted().dedup().count()))
    }
}

impl Hunt for Leftovers {
    const SAMPLE: &str = "2 / 3 / 10 20 10 / 4 / 5 6 7 8";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / 1 / 1 / 1 / 1" };

    fn solve(&self, version: Version) -> String {
        let mut seen = HashSet::new();
        line(self.0.iter().map(|list| {
            if version == Version::Right {
                seen.clear();
            }
            list.iter().filter(|&value| seen.insert(value)).count()
        }))
    }
}

/// The same. The slow solution clears a table of every possible value for each test.
pub struct Clearing(Vec<Vec<usize>>);

impl Model for Clearing {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        counted_lists(input, 200_000).map(Clearing)
    }
}

impl Hunt for Clearing {
    const SAMPLE: &str = "3 / 1 / 4 / 3 / 9 9 2 / 2 / 7 1";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        line(self.0.iter().map(|list| {
            spend(if version == Version::Right { list.len() } else { 100_000 });
            list.iter().unique().count()
        }))
    }
}

/// Tests up to `0 0`, each a rising list of stations and a range. Can a car get from 0 to the last? The
/// mistake forgets the way to the first.
pub struct Stations(Vec<(u32, Vec<u32>)>);

impl Model for Stations {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let mut tests = Vec::new();
        loop {
            let stations = input.value("N", 0..=1000)?;
            let reach = input.value("R", 0..=10_000)?;
            input.end_line()?;
            input.require((stations == 0) == (reach == 0), "only the closing line has a zero")?;
            if stations == 0 {
                return input
                    .require(!tests.is_empty(), "there is no test")
                    .map(|()| Stations(tests));
            }
            input.require(tests.len() < 100, "there are too many tests")?;
            tests.push((reach, input.increasing(stations, "a station", 1..=100_000)?));
        }
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().map(|(reach, stations)| {
            spend(stations.len().pow(2));
            let is_reached = |to: &u32| {
                to <= reach || stations.iter().any(|from| from < to && to - from <= *reach)
            };
            stations.iter().all(is_reached)
        }))
    }
}

impl Hunt for Stations {
    const SAMPLE: &str = "3 10 / 4 12 20 / 4 5 / 2 6 30 31 / 0 0";
    const FLAW: Flaw = Flaw::Wrong { least: "1 1 / 2 / 0 0" };

    fn solve(&self, version: Version) -> String {
        line(self.0.iter().map(|(reach, stations)| {
            let starts = version == Version::Flawed || stations[0] <= *reach;
            starts && stations.iter().tuple_windows().all(|(from, to)| to - from <= *reach)
        }))
    }
}

/// One number a line up to `-1`. How many are distinct? The slow solution searches a list.
pub struct UntilMinusOne(Vec<i64>);

impl Model for UntilMinusOne {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let mut values = Vec::new();
        loop {
            let value = input.value("a", -1..=1_000_000_000)?;
            input.end_line()?;
            if value == -1 {
                return Ok(UntilMinusOne(values));
            }
            values.push(value);
            input.require(values.len() <= 100_000, "there are too many numbers")?;
        }
    }
}

impl Hunt for UntilMinusOne {
    const SAMPLE: &str = "6 / 12 / 6 / 28 / -1";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut seen = HashSet::new();
        for value in &self.0 {
            spend(if version == Version::Right { 1 } else { seen.len() });
            seen.insert(value);
        }
        seen.len().to_string()
    }
}

/// Pairs up to the end of the file, and the floor of each one's mean. The mistake rounds towards zero.
pub struct Means(Vec<(i64, i64)>);

impl Model for Means {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let mut pairs = Vec::new();
        while pairs.is_empty() || !input.at_end() {
            pairs.push((input.value("a", -1000..=1000)?, input.value("b", -1000..=1000)?));
            input.end_line()?;
            input.require(pairs.len() <= 10_000, "there are too many pairs")?;
        }
        Ok(Means(pairs))
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().map(|(a, b)| ((a + b) as f64 / 2.0).floor() as i64))
    }
}

impl Hunt for Means {
    const SAMPLE: &str = "1 1 / 2 3 / 9 8";
    const FLAW: Flaw = Flaw::Wrong { least: "0 -1" };

    fn solve(&self, version: Version) -> String {
        line(
            self.0
                .iter()
                .map(|(a, b)| if version == Version::Right { (a + b) >> 1 } else { (a + b) / 2 }),
        )
    }
}

/// Two lists, one value a line, and then `0 0`. How many values of the first are in the second? The mistake
/// takes an empty first list for the closing line.
pub struct Shared(Vec<u32>, Vec<u32>);

impl Model for Shared {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let lengths = input.row(2, "a length", 0..=500)?;
        let mut list = |length| each_line(input, length, |input| input.value("a", 1..=99));
        let lists = Shared(list(lengths[0])?, list(lengths[1])?);
        input.row(2, "the closing line", 0..=0).map(|_| lists)
    }

    fn brute_force(&self) -> String {
        let Self(first, second) = self;
        line([first.iter().filter(|value| second.contains(value)).count()])
    }
}

impl Hunt for Shared {
    const SAMPLE: &str = "3 3 / 1 / 2 / 3 / 1 / 2 / 4 / 0 0";
    const FLAW: Flaw = Flaw::Wrong { least: "0 0 / 0 0" };

    fn solve(&self, version: Version) -> String {
        if version == Version::Flawed && self.0.is_empty() {
            return String::new();
        }
        let Self(first, second) = self;
        let second = second.iter().counts();
        line([first.iter().filter(|value| second.contains_key(value)).count()])
    }
}

/// How many vertices of each graph have no edge. The mistake takes a loop for no edge.
pub struct Loners(Vec<(usize, Vec<(usize, usize)>)>);

impl Model for Loners {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let tests = count(input, "T", 1..=10)?;
        let graph = |_| {
            let vertices = input.value("N", 1..=200)?;
            let edges = count(input, "M", 0..=500)?;
            Ok((vertices, input.graph(vertices, edges, Graph::undirected())?))
        };
        (0..tests).map(graph).try_collect().map(Loners)
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().map(|(vertices, edges)| {
            (1..=*vertices).filter(|&it| edges.iter().all(|&(a, b)| a != it && b != it)).count()
        }))
    }
}

impl Hunt for Loners {
    const SAMPLE: &str = "2 / 4 0 / 3 2 / 1 2 / 1 3";
    const FLAW: Flaw = Flaw::Wrong { least: "1 / 1 1 / 1 1" };

    fn solve(&self, version: Version) -> String {
        line(self.0.iter().map(|(vertices, edges)| {
            let counted = edges.iter().filter(|(a, b)| version == Version::Right || a != b);
            vertices - counted.flat_map(|&(a, b)| [a, b]).unique().count()
        }))
    }
}
