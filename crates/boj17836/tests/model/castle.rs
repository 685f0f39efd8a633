//! The limits, the generator and the brute force.

use itertools::{iproduct, Itertools};
use problem_kit::model::{line, Dice, Mistake, Model, Strict, Violation};
use std::collections::VecDeque;
use std::ops::RangeInclusive;

const SIDE: RangeInclusive<usize> = 3..=100;
const DEADLINE: RangeInclusive<usize> = 1..=10_000;

pub const WALL: u8 = 1;
pub const SWORD: u8 = 2;
pub const MOVES: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub type Cell = (usize, usize);

pub struct Castle {
    pub cells: Vec<Vec<u8>>,
    pub deadline: usize,
}

impl Castle {
    pub fn princess(&self) -> Cell {
        (self.cells.len() - 1, self.cells[0].len() - 1)
    }

    /// The cell one move away and what is on it, unless that is outside.
    pub fn step(&self, (row, column): Cell, (down, right): (isize, isize)) -> Option<(Cell, u8)> {
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        Some(((row, column), *self.cells.get(row)?.get(column)?))
    }

    /// A search over the states (cell, has the sword). `layers` is 2, unless it is a mistake.
    pub fn least_time(&self, layers: usize) -> Option<usize> {
        let mut seen = vec![vec![[false; 2]; self.cells[0].len()]; self.cells.len()];
        let mut queue = VecDeque::from([((0, 0), false, 0)]);
        while let Some((cell, armed, time)) = queue.pop_front() {
            if cell == self.princess() {
                return Some(time);
            }
            if !std::mem::replace(&mut seen[cell.0][cell.1][usize::from(armed) % layers], true) {
                let next = MOVES.into_iter().filter_map(|way| self.step(cell, way));
                let open = next.filter(|&(_, content)| armed || content != WALL);
                queue.extend(
                    open.map(|(next, content)| (next, armed || content == SWORD, time + 1)),
                );
            }
        }
        None
    }

    pub fn answer(&self, time: Option<usize>) -> String {
        time.filter(|&time| time <= self.deadline).map_or("Fail".into(), |time| time.to_string())
    }
}

impl Model for Castle {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let (rows, columns) = (input.value("N", SIDE)?, input.value("M", SIDE)?);
        let deadline = input.value("T", DEADLINE)?;
        input.end_line()?;
        let cells: Vec<_> =
            (0..rows).map(|_| input.row(columns, "a cell", 0..=SWORD)).try_collect()?;
        input.require(
            cells[0][0] == 0 && cells[rows - 1][columns - 1] == 0,
            "both corners must be floor",
        )?;
        let swords = cells.iter().flatten().filter(|&&cell| cell == SWORD).count();
        input.require(swords == 1, "there must be exactly one sword")?;
        Ok(Castle { cells, deadline })
    }

    fn generate(dice: &mut Dice) -> String {
        let (rows, columns) = (dice.size(SIDE), dice.size(SIDE));
        let (winding, upright) = (dice.chance(0.3), dice.chance(0.5));
        let noise = dice.pick(if winding { [0.0, 0.0, 0.05, 0.2] } else { [0.05, 0.3, 0.4, 0.6] });
        // In a winding castle every other line is a wall, with a gap at alternate ends.
        let corridor_wall = |line: usize, along, last| {
            line % 2 == 1 && along != if (line % 4 == 1) != upright { last } else { 0 }
        };
        let mut cells = vec![vec![0; columns]; rows];
        let between = iproduct!(0..rows, 0..columns).skip(1).take(rows * columns - 2).collect_vec();
        for &(row, column) in &between {
            let wall = if upright {
                corridor_wall(column, rows - 1 - row, rows - 1)
            } else {
                corridor_wall(row, column, columns - 1)
            };
            cells[row][column] = u8::from((winding && wall) != dice.chance(noise));
        }
        let (row, column) = dice.pick(between);
        cells[row][column] = SWORD;

        let castle = Castle { cells, deadline: 0 };
        let (soonest, latest) = DEADLINE.into_inner();
        let (time, any) = (castle.least_time(2).unwrap_or(soonest + 1), dice.int(DEADLINE));
        let deadline = dice.pick([time, time, time - 1, soonest, any, latest, latest, latest]);
        line([rows, columns, deadline]) + &castle.cells.iter().map(line).join("")
    }

    fn brute_force(&self) -> String {
        self.answer(self.least_time(2))
    }

    const MISTAKES: &'static [Mistake<Self>] = crate::mistakes::ALL;
}
