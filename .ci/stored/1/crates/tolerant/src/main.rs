//! # tolerant
//!
//! The task, in your own words.
//!
//! **Idea.** The one insight.
//!
//! **Why.** What makes it right.
//!
//! **Cost.** Time and memory.

fn main() {
    io_util::run(|input, output| {
        // An example to replace: a count, then that many numbers to add up.
        let count = input.read_in("a count", 1..=100_000)?;
        let values: Vec<i64> = input.row(count)?;
        writeln!(output, "{}", solve(&values))
    });
}

fn solve(values: &[i64]) -> i64 {
    values.iter().sum()
}
