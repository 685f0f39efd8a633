fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let n = next();
        let a: Vec<i64> = (0..n).map(|_| next()).collect();
        let b: Vec<i64> = (0..n).map(|_| next()).collect();
        let mut total = 0;
        for (j, b) in b.iter().enumerate() {
            for a in &a[..j] {
                total = (total + a * b) % 998_244_353;
            }
        }
        println!("{total}");
    }
}
