//! Grids of numbers and of letters.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count};
use crate::hunts::steps::spend;
use itertools::{Itertools, iproduct};
use problem_kit::model::{Model, Strict, line};
use std::collections::{HashMap, VecDeque};

/// The cheapest way down and to the right. The mistake always takes the cheaper next cell.
pub struct CheapestWay(Vec<Vec<u32>>);

impl CheapestWay {
    fn next_cells(&self, (row, column): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let is_inside = |&(row, column): &_| row < self.0.len() && column < self.0[0].len();
        [(row + 1, column), (row, column + 1)].into_iter().filter(is_inside)
    }

    fn by_every_way(&self, (row, column): (usize, usize)) -> u32 {
        spend(20);
        let onwards = self.next_cells((row, column)).map(|next| self.by_every_way(next));
        self.0[row][column] + onwards.min().unwrap_or(0)
    }
}

impl Model for CheapestWay {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let rows = input.value("N", 1..=300)?;
        let columns = count(input, "M", 1..=300)?;
        (0..rows).map(|_| input.row(columns, "a cell", 0..=100)).try_collect().map(CheapestWay)
    }

    fn brute_force(&self) -> String {
        self.by_every_way((0, 0)).to_string()
    }
}

impl Hunt for CheapestWay {
    const SAMPLE: &str = "3 3 / 1 2 3 / 4 8 2 / 7 5 3";
    const FLAW: Flaw = Flaw::Wrong { least: "2 3 / 0 0 0 / 0 1 0" };

    fn solve(&self, version: Version) -> String {
        let mut costs = self.0.clone();
        for (row, column) in iproduct!((0..costs.len()).rev(), (0..costs[0].len()).rev()) {
            let guide = if version == Version::Right { &costs } else { &self.0 };
            let next =
                self.next_cells((row, column)).min_by_key(|&(row, column)| guide[row][column]);
            costs[row][column] += next.map_or(0, |(row, column)| costs[row][column]);
        }
        costs[0][0].to_string()
    }
}

/// The shortest way from S to E. The mistake marks no cell as nearer than it first seemed, in a depth-first search.
pub struct Maze(Vec<Vec<char>>);

impl Maze {
    fn find(&self, mark: char) -> impl Iterator<Item = (usize, usize)> {
        let cells = iproduct!(0..self.0.len(), 0..self.0[0].len());
        cells.filter(move |&(row, column)| self.0[row][column] == mark)
    }

    fn neighbours(&self, (row, column): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let up = (row.wrapping_sub(1), column);
        let left = (row, column.wrapping_sub(1));
        let is_open = |&(row, column): &(usize, usize)| {
            self.0.get(row).and_then(|cells| cells.get(column)).is_some_and(|&cell| cell != '#')
        };
        [up, left, (row + 1, column), (row, column + 1)].into_iter().filter(is_open)
    }
}

impl Model for Maze {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let rows = input.value("N", 2..=100)?;
        let columns = count(input, "M", 2..=100)?;
        let maze = Maze(input.grid(rows, columns, "a row", ".#SE".chars())?);
        let has_ends = maze.find('S').count() == 1 && maze.find('E').count() == 1;
        input.require(has_ends, "there must be one S and one E").map(|()| maze)
    }

    fn brute_force(&self) -> String {
        let cells = self.0.len() * self.0[0].len();
        let mut reached = self.find('S').collect_vec();
        for time in 0..cells {
            if self.find('E').all(|end| reached.contains(&end)) {
                return time.to_string();
            }
            spend(50 * cells);
            reached = reached.iter().flat_map(|&cell| self.neighbours(cell)).unique().collect();
        }
        "-1".into()
    }
}

impl Hunt for Maze {
    const SAMPLE: &str = "3 4 / S.#. / #.#. / ...E";
    const FLAW: Flaw = Flaw::Wrong { least: "2 2 / S. / E." };

    fn solve(&self, version: Version) -> String {
        let mut waiting = VecDeque::from_iter(self.find('S').map(|start| (start, 0)));
        let mut times = HashMap::new();
        let take = if version == Version::Right { VecDeque::pop_front } else { VecDeque::pop_back };
        while let Some((cell, time)) = take(&mut waiting) {
            if *times.entry(cell).or_insert(time) == time {
                let unseen = self.neighbours(cell).filter(|next| !times.contains_key(next));
                let unseen = unseen.filter(|next| {
                    version == Version::Flawed || !waiting.contains(&(*next, time + 1))
                });
                waiting.extend(unseen.map(|next| (next, time + 1)).collect_vec());
            }
        }
        self.find('E').map(|end| times.get(&end).unwrap_or(&-1)).join("")
    }
}

/// All distances, from a symmetric table of roads. The mistake has the middle town in the innermost loop.
pub struct Distances(Vec<Vec<u32>>);

impl Model for Distances {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let towns = count(input, "N", 1..=100)?;
        let table: Vec<_> =
            (0..towns).map(|_| input.row(towns, "a road", 0..=1000)).try_collect()?;
        let is_sound =
            |(from, to): (usize, usize)| table[from][to] == table[to][from] && table[to][to] == 0;
        input.require(iproduct!(0..towns, 0..towns).all(is_sound), "it must be symmetric")?;
        Ok(Distances(table))
    }

    /// Chance does not make a table symmetric.
    fn generate(dice: &mut problem_kit::model::Dice) -> String {
        let towns = dice.size(1..=100);
        let lengths = dice.narrow(0..=1000);
        let mut table = vec![vec![0; towns]; towns];
        for [from, to] in (0..towns).array_combinations() {
            table[from][to] = dice.int(lengths.clone());
            table[to][from] = table[from][to];
        }
        line([towns]) + &table.iter().map(line).join("")
    }

    fn brute_force(&self) -> String {
        let towns = self.0.len();
        spend(towns.pow(4) * 5);
        let mut table = self.0.clone();
        for (_, from, to, via) in iproduct!(0..towns, 0..towns, 0..towns, 0..towns) {
            table[from][to] = table[from][to].min(table[from][via] + self.0[via][to]);
        }
        line(table.concat())
    }
}

impl Hunt for Distances {
    const SAMPLE: &str = "3 / 0 5 20 / 5 0 7 / 20 7 0";
    const FLAW: Flaw = Flaw::Wrong { least: "4 / 0 1 0 1 / 1 0 1 0 / 0 1 0 0 / 1 0 0 0" };

    fn solve(&self, version: Version) -> String {
        let towns = self.0.len();
        let mut table = self.0.clone();
        for (outer, middle, inner) in iproduct!(0..towns, 0..towns, 0..towns) {
            let (via, from, to) = match version {
                Version::Right => (outer, middle, inner),
                Version::Flawed => (inner, outer, middle),
            };
            table[from][to] = table[from][to].min(table[from][via] + table[via][to]);
        }
        line(table.concat())
    }
}
