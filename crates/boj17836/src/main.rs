//! # 공주님을 구해라! (Save the Princess)
//!
//! <https://acmicpc.net/problem/17836>
//!
//! A hero walks from the top left of a castle to the princess at the bottom right, one cell an
//! hour. Walls stop him until he picks up a sword. Find his least time, if it meets the deadline.
//!
//! **Idea.** Search once, breadth first, without the sword.
//!
//! **Why.** A route either finds no sword, or goes round the walls to its first one. From there
//! nothing is in the way, so the rest takes the Manhattan distance. The princess's own cell fits
//! the same formula, with a distance of 0.
//!
//! **Cost.** O(NM): each cell enters the queue at most once.

use std::collections::VecDeque;

const FLOOR: u8 = 0;
const WALL: u8 = 1;
const SWORD: u8 = 2;

fn main() {
    io_util::run(|input, output| {
        let rows = input.read_in("the number of rows", 1..=1000)?;
        let columns = input.read_in("the number of columns", 1..=1000)?;
        let deadline = input.read_in("a deadline", 0..=1_000_000_000)?;
        let mut castle = vec![FLOOR; rows * columns];
        for (at, cell) in castle.iter_mut().enumerate() {
            *cell = input.read_in("a cell", FLOOR..=SWORD)?;
            if (at == 0 || at == rows * columns - 1) && *cell == WALL {
                return Err(input.error("no wall under the hero or the princess"));
            }
        }
        input.finish()?;
        match least_time(castle, rows, columns) {
            Some(time) if time <= deadline => writeln!(output, "{time}"),
            _ => writeln!(output, "Fail"),
        }
    });
}

/// `castle` holds the cells row by row. Each is walled up once it is queued.
fn least_time(mut castle: Vec<u8>, rows: usize, columns: usize) -> Option<usize> {
    let mut best = None;
    let mut queue = VecDeque::from([(0, 0, 0, castle[0])]);
    castle[0] = WALL;
    while let Some((row, column, time, cell)) = queue.pop_front() {
        let distance = (rows - 1 - row) + (columns - 1 - column);
        if cell == SWORD || distance == 0 {
            let arrival = time + distance;
            best = Some(arrival.min(best.unwrap_or(arrival)));
        }
        let mut step = |row: usize, column: usize| {
            if row < rows && column < columns && castle[row * columns + column] != WALL {
                let cell = std::mem::replace(&mut castle[row * columns + column], WALL);
                queue.push_back((row, column, time + 1, cell));
            }
        };
        // Below 0 wraps to a huge number, which is out of bounds too.
        step(row.wrapping_sub(1), column);
        step(row, column.wrapping_sub(1));
        step(row + 1, column);
        step(row, column + 1);
    }
    best
}
