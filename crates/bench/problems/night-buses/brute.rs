fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let buses: Vec<_> = (0..next()).map(|_| (next() - 1, next() - 1, next() as i64)).collect();
    let mut best = vec![-1; n];
    best[0] = 0;
    for _ in 0..n {
        for &(a, b, t) in &buses {
            if best[a] >= 0 && (best[b] < 0 || best[a] + t < best[b]) {
                best[b] = best[a] + t;
            }
        }
    }
    println!("{}", best.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
}
