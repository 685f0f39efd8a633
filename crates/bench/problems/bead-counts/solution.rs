use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let mut counts = [0u32; 26];
    let mut before = vec![counts];
    for bead in input.word_bytes()? {
        counts[usize::from(bead - b'a')] += 1;
        before.push(counts);
    }
    for _ in 0..input.read::<usize>()? {
        let letter = usize::from(input.word()?.as_bytes()[0] - b'a');
        let [l, r]: [usize; 2] = input.read()?;
        output.line(before[r][letter] - before[l - 1][letter])?;
    }
    Ok(())
}
