//! # boj1000
//!
//! <https://acmicpc.net/problem/1000>

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let count = input.read()?;
    let n: i64 = input.row::<i64>(count)?.iter().sum();
    output.line(n)
}
