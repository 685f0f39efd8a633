use io_util::{Output, Result, Scanner};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let [n, m]: [usize; 2] = input.read()?;
    let mut buses = vec![Vec::new(); n];
    for _ in 0..m {
        let (a, b, minutes): (_, _, i64) = (input.index()?, input.index()?, input.read()?);
        buses[a].push((b, minutes));
    }
    let mut best = vec![i64::MAX; n];
    best[0] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((time, stop))) = heap.pop() {
        if time > best[stop] {
            continue;
        }
        for &(next, minutes) in &buses[stop] {
            if time + minutes < best[next] {
                best[next] = time + minutes;
                heap.push(Reverse((best[next], next)));
            }
        }
    }
    output.row(best.iter().map(|&time| if time == i64::MAX { -1 } else { time }))
}
