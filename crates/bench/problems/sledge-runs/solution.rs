use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let [h, w] = input.read()?;
    let hill: Vec<Vec<u32>> = input.grid(h, w)?;
    let mut known = vec![vec![None; w]; h];
    known[h - 1][w - 1] = Some(1);
    output.line(runs(&hill, &mut known, 0, 0))
}

fn runs(hill: &[Vec<u32>], known: &mut [Vec<Option<u64>>], r: usize, c: usize) -> u64 {
    if let Some(total) = known[r][c] {
        return total;
    }
    let mut total = 0;
    for (y, x) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
        if y < hill.len() && x < hill[0].len() && hill[y][x] < hill[r][c] {
            total = (total + runs(hill, known, y, x)) % 1_000_000_007;
        }
    }
    known[r][c] = Some(total);
    total
}
