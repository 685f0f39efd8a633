fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (h, w) = (next(), next());
    let hill: Vec<Vec<_>> = (0..h).map(|_| (0..w).map(|_| next()).collect()).collect();
    let mut runs = 0u64;
    let mut stack = vec![(0, 0)];
    while let Some((r, c)) = stack.pop() {
        runs += u64::from((r, c) == (h - 1, w - 1));
        for (y, x) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if y < h && x < w && hill[y][x] < hill[r][c] {
                stack.push((y, x));
            }
        }
    }
    println!("{}", runs % 1_000_000_007);
}
