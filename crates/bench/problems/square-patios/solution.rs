use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let root = |x: u64| x.isqrt();
    for _ in 0..input.read::<usize>()? {
        let (l, r): (u64, u64) = input.read()?;
        output.line(root(r) - root(l - 1))?;
    }
    Ok(())
}
