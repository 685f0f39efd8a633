fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let p = next();
    for _ in 0..next() {
        let (a, b) = (next(), next());
        println!("{}", (1..p).find(|t| (1 + a * t) % p == b * t % p).unwrap());
    }
}
