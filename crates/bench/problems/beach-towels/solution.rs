use io_util::{Output, Result, Scanner};
use std::collections::BTreeSet;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let mut towels: BTreeSet<i64> = BTreeSet::new();
    let mut gaps = BTreeSet::new();
    let gap = |a: Option<i64>, b: Option<i64>| a.zip(b).map(|(a, b)| (b - a, a));
    for _ in 0..input.read::<usize>()? {
        let (sign, x): (char, i64) = input.read()?;
        let left = towels.range(..x).next_back().copied();
        let right = towels.range(x + 1..).next().copied();
        let whole = [gap(left, right), None];
        let halves = [gap(left, Some(x)), gap(Some(x), right)];
        let (old, new) = if sign == '+' {
            towels.insert(x);
            (whole, halves)
        } else {
            towels.remove(&x);
            (halves, whole)
        };
        for gone in old.iter().flatten() {
            gaps.remove(gone);
        }
        gaps.extend(new.into_iter().flatten());
        output.line(gaps.first().map_or(-1, |least| least.0))?;
    }
    Ok(())
}
