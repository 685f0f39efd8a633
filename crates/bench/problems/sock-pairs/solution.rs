use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let mut count = vec![0u32; 1_000_001];
    for _ in 0..input.read::<usize>()? {
        let n = input.read()?;
        let socks: Vec<usize> = input.row(n)?;
        let mut pairs = 0;
        for &colour in &socks {
            count[colour] += 1;
            pairs += 1 - count[colour] % 2;
        }
        output.line(pairs)?;
        socks.iter().for_each(|&colour| count[colour] = 0);
    }
    Ok(())
}
