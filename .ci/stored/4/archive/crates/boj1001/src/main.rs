//! # boj1001
//!
//! <https://acmicpc.net/problem/1001>

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let n: i64 = input.read()?;
    output.line(n)
}
