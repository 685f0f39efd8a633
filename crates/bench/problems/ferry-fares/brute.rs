fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let ferries: Vec<_> = (0..next()).map(|_| (next() - 1, next() - 1, next() as i64)).collect();
    for start in 0..n {
        let mut best = vec![-1; n];
        best[start] = 0;
        for _ in 0..n {
            for &(a, b, c) in &ferries {
                if best[a] >= 0 && (best[b] < 0 || best[a] + c < best[b]) {
                    best[b] = best[a] + c;
                }
            }
        }
        println!("{}", best.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    }
}
