use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let (h, w): (usize, usize) = (next().parse().unwrap(), next().parse().unwrap());
    let garden: Vec<&[u8]> = (0..h).map(|_| next().as_bytes()).collect();
    let best = (0..h * w).filter_map(|cell| walk(&garden, (cell / w, cell % w))).min();
    println!("{}", best.unwrap_or(-1));
}

fn walk(garden: &[&[u8]], ladder: (usize, usize)) -> Option<i32> {
    let (h, w) = (garden.len(), garden[0].len());
    let mut steps = vec![vec![None; w]; h];
    let mut queue = VecDeque::from([(0, 0, 0)]);
    while let Some((r, c, count)) = queue.pop_front() {
        if r < h && c < w && steps[r][c].is_none() && (garden[r][c] == b'.' || (r, c) == ladder) {
            steps[r][c] = Some(count);
            let around = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
            queue.extend(around.map(|(r, c)| (r, c, count + 1)));
        }
    }
    steps[h - 1][w - 1]
}
