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

/// The cells lie row by row within a ring of walls, so no step leads outside:
///
/// ```text
/// # # # # #
/// # H . . #    a step across is 1,
/// # . . P #    and a step down is `width`
/// # # # # #
/// ```
struct Castle<'a> {
    cells: &'a mut [u8],
    width: usize,
    hero: usize,
    princess: usize,
}

fn main() {
    io_util::run(|input, output| {
        let rows = input.read_in("the number of rows", 1..=1000)?;
        let columns = input.read_in("the number of columns", 1..=1000)?;
        let deadline = input.read_in("a deadline", 0..=1_000_000_000)?;
        let width = columns + 2;
        let (hero, princess) = (width + 1, rows * width + columns);
        let mut cells = vec![WALL; (rows + 2) * width];
        for row in 1..=rows {
            let inside = row * width + 1..(row + 1) * width - 1;
            for cell in inside {
                let content = input.read_in("a cell", 0..=SWORD)?;
                if content == WALL && [hero, princess].contains(&cell) {
                    return Err(input.error("no wall under the hero or the princess"));
                }
                cells[cell] = content;
            }
        }
        input.finish()?;
        match least_time(Castle { cells: &mut cells, width, hero, princess }) {
            time if time <= deadline => writeln!(output, "{time}"),
            _ => writeln!(output, "Fail"),
        }
    });
}

/// Gives `usize::MAX` if there is no way.
fn least_time(Castle { cells, width, hero, princess }: Castle) -> usize {
    let last_leg =
        |cell: usize| (princess / width - cell / width) + (princess % width - cell % width);
    cells[princess] = SWORD;
    if cells[hero] == SWORD {
        return last_leg(hero);
    }
    cells[hero] = WALL;
    let (mut frontier, mut reached) = (vec![hero], Vec::new());
    let (mut time, mut best) = (0, usize::MAX);
    while !frontier.is_empty() {
        time += 1;
        for &from in &frontier {
            for to in [from - width, from - 1, from + 1, from + width] {
                if cells[to] != WALL {
                    if cells[to] == SWORD {
                        best = best.min(time + last_leg(to));
                    }
                    cells[to] = WALL;
                    reached.push(to);
                }
            }
        }
        std::mem::swap(&mut frontier, &mut reached);
        reached.clear();
    }
    best
}
