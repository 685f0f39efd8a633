use io_util::{Output, Result, Scanner};
use std::collections::BTreeSet;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let n: usize = input.read()?;
        let parents: Vec<usize> = input.row(n - 1)?;
        let trades: Vec<u32> = input.row(n)?;
        let mut sets: Vec<_> = trades.iter().map(|&trade| BTreeSet::from([trade])).collect();
        let mut counts = vec![0; n];
        for child in (1..n).rev() {
            let parent = parents[child - 1] - 1;
            let mut set = std::mem::take(&mut sets[child]);
            counts[child] = set.len();
            if set.len() > sets[parent].len() {
                std::mem::swap(&mut set, &mut sets[parent]);
            }
            sets[parent].extend(set);
        }
        counts[0] = sets[0].len();
        output.line(counts)?;
    }
    Ok(())
}
