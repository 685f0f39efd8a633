//! # boj1000
//!
//! <https://acmicpc.net/problem/1000>

fn main() {
    io_util::run(|input, output| {
        let count = input.read()?;
        let n: i64 = input.row::<i64>(count)?.iter().sum();
        output.line(n)
    });
}
