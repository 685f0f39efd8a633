use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    const INFINITY: i64 = 1 << 60;
    let mut best = [0; 3];
    for _ in 0..input.read::<usize>()? {
        let costs: [i64; 3] = input.read()?;
        let mut next = [INFINITY; 3];
        for (crop, cost) in costs.into_iter().enumerate() {
            for last in (0..3).filter(|&last| last != crop) {
                next[crop] = next[crop].min(best[last] + cost);
            }
        }
        best = next;
    }
    output.line(best[0].min(best[1]).min(best[2]))
}
