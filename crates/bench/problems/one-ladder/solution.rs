use io_util::{Output, Result, Scanner};
use std::collections::VecDeque;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let [h, w] = input.read()?;
    let garden = input.byte_grid(h, w)?;
    let mut seen = vec![vec![[false; 2]; w]; h];
    seen[0][0][0] = true;
    let mut queue = VecDeque::from([(0usize, 0usize, 0, 0)]);
    while let Some((r, c, used, steps)) = queue.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return output.line(steps);
        }
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if r >= h || c >= w {
                continue;
            }
            let used = used + usize::from(garden[r][c] == b'#');
            if used < 2 && !seen[r][c][used] {
                seen[r][c][used] = true;
                queue.push_back((r, c, used, steps + 1));
            }
        }
    }
    output.line(-1)
}
