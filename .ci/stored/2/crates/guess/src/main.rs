//! # A. Guess
//!
//! <https://codeforces.com/contest/1/problem/A>

fn main() {
    io_util::run(|input, output| {
        let n: i64 = input.read()?;
        output.line(n)
    });
}
