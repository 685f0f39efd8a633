use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (n, k): (usize, usize) = input.read()?;
        let ring = input.word_bytes()?.repeat(2);
        let (mut start, mut dark, mut best) = (0, 0, 0);
        for end in 0..2 * n {
            dark += usize::from(ring[end] == b'0');
            while dark > k {
                dark -= usize::from(ring[start] == b'0');
                start += 1;
            }
            best = best.max(end + 1 - start);
        }
        output.line(best.min(n))?;
    }
    Ok(())
}
