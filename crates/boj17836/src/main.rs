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
//! nothing is in the way, so the rest takes the Manhattan distance. The princess counts as one more
//! sword, at distance 0.
//!
//! **Cost.** O(NM): a cell is walled up as it is reached, so it is reached once.

const WALL: u8 = 1;
const SWORD: u8 = 2;

fn main() {
    io_util::run(|input, output| {
        let rows = input.read_in("the number of rows", 1..=1000)?;
        let columns = input.read_in("the number of columns", 1..=1000)?;
        let deadline = input.read_in("a deadline", 0..=1_000_000_000)?;
        let width = columns + 1;
        let mut castle = vec![WALL; (rows + 2) * width];
        for row in 1..=rows {
            for (column, cell) in (1..).zip(&mut castle[row * width + 1..][..columns]) {
                *cell = input.read_in("a cell", 0..=SWORD)?;
                if *cell == WALL && [(1, 1), (rows, columns)].contains(&(row, column)) {
                    return Err(input.error("no wall under the hero or the princess"));
                }
            }
        }
        input.finish()?;
        match least_time(&mut castle, rows, columns) {
            time if time <= deadline => writeln!(output, "{time}"),
            _ => writeln!(output, "Fail"),
        }
    });
}

/// Gives `usize::MAX` if there is no way. `castle` lies row by row, with a wall above, below and
/// to the left.
fn least_time(castle: &mut [u8], rows: usize, columns: usize) -> usize {
    let width = columns + 1;
    castle[rows * width + columns] = SWORD;
    let mut best = usize::MAX;
    // At time 0 the hero steps in from the wall on his left.
    let (mut reached, mut frontier, mut time) = (vec![width], Vec::new(), 0);
    while !reached.is_empty() {
        std::mem::swap(&mut reached, &mut frontier);
        reached.clear();
        for &from in &frontier {
            for to in [from - width, from - 1, from + 1, from + width] {
                if castle[to] != WALL {
                    if castle[to] == SWORD {
                        best = best.min(time + (rows - to / width) + (columns - to % width));
                    }
                    castle[to] = WALL;
                    reached.push(to);
                }
            }
        }
        time += 1;
    }
    best
}
