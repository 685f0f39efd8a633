//! Rows and grids, ranges, and a type of the program's own.
//!
//! ```text
//! 2 3
//! 1 2 3
//! 4 5 6
//! 10 20 30
//! 1 2  3 4
//! ```

use io_util::{Output, Readable, Result, Scanner};
use std::io::Read;

struct Span(u32);

impl Readable for Span {
    fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
        let (start, end): (u32, u32) = input.read()?;
        end.checked_sub(start).map(Span).ok_or_else(|| input.error("an end after the start"))
    }
}

fn main() {
    io_util::run_with_stack(16, solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    while !input.at_end()? {
        let rows = input.read_in("a height", 1..=9)?;
        let columns = input.read_in("a width", 1..=9)?;
        for row in input.grid::<i64>(rows, columns)? {
            output.row(row)?;
        }
        output.row(input.row_in(columns, "a price", 0..=200)?)?;
        output.row(input.row::<Span>(rows)?.iter().map(|span| span.0))?;
    }
    Ok(())
}
