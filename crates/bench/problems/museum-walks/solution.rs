use std::collections::VecDeque;

const MODULUS: u64 = 1_000_000_007;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let h: usize = words.next().unwrap().parse().unwrap();
    let w: usize = words.next().unwrap().parse().unwrap();
    let grid: Vec<&[u8]> = (0..h).map(|_| words.next().unwrap().as_bytes()).collect();
    let find = |mark| (0..h * w).map(|i| (i / w, i % w)).find(|&(r, c)| grid[r][c] == mark);
    let (start, goal) = (find(b'S').unwrap(), find(b'G').unwrap());
    let mut steps = vec![vec![u32::MAX; w]; h];
    let mut walks = vec![vec![0u64; w]; h];
    (steps[start.0][start.1], walks[start.0][start.1]) = (0, 1);
    let mut queue = VecDeque::from([start]);
    while let Some((r, c)) = queue.pop_front() {
        for (y, x) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if y >= h || x >= w || grid[y][x] == b'#' {
                continue;
            }
            if steps[y][x] == u32::MAX {
                steps[y][x] = steps[r][c] + 1;
                queue.push_back((y, x));
            }
            if steps[y][x] == steps[r][c] + 1 {
                walks[y][x] = (walks[y][x] + walks[r][c]) % MODULUS;
            }
        }
    }
    println!("{}", walks[goal.0][goal.1] % MODULUS);
}
