use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let (n, wanted): (usize, i64) = input.read()?;
    let seconds: Vec<i64> = input.row(n)?;
    let (mut too_short, mut enough) = (0, 1_000_000_000_000_000_000);
    while enough - too_short > 1 {
        let time = (too_short + enough) / 2;
        let posters: i64 = seconds.iter().map(|each| time / each).fold(0, i64::saturating_add);
        if posters >= wanted {
            enough = time;
        } else {
            too_short = time;
        }
    }
    output.line(enough)
}
