use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    const NONE: i64 = 1 << 60;
    let [n, m]: [usize; 2] = input.read()?;
    let mut fare: Vec<Vec<i64>> =
        (0..n).map(|a| (0..n).map(|b| if a == b { 0 } else { NONE }).collect()).collect();
    for _ in 0..m {
        let (a, b, c) = (input.index()?, input.index()?, input.read()?);
        fare[a][b] = fare[a][b].min(c);
    }
    for via in 0..n {
        for a in 0..n {
            for b in 0..n {
                fare[a][b] = fare[a][b].min(fare[a][via] + fare[via][b]);
            }
        }
    }
    for row in fare {
        output.row(row.iter().map(|&c| if c == NONE { -1 } else { c }))?;
    }
    Ok(())
}
