fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    for _ in 0..next().parse().unwrap() {
        let n: usize = next().parse().unwrap();
        let k: usize = next().parse().unwrap();
        let ring = next().as_bytes();
        let mut best = 0;
        for start in 0..n {
            for length in 1..=n {
                if (start..start + length).filter(|i| ring[i % n] == b'0').count() <= k {
                    best = best.max(length);
                }
            }
        }
        println!("{best}");
    }
}
