use io_util::{Output, Result, Scanner};
use std::collections::VecDeque;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let (n, k): (u32, u32) = input.read()?;
    let mut pile: VecDeque<u32> = (1..=n).collect();
    while pile.len() > 1 {
        pile.pop_front();
        for _ in 0..k {
            let top = pile.pop_front().unwrap();
            pile.push_back(top);
        }
    }
    output.line(pile[0])
}
