use std::fmt::Write;

fn inverse(mut base: u64, prime: u64) -> u64 {
    let (mut exponent, mut result) = (prime - 2, 1);
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result * base % prime;
        }
        base = base * base % prime;
        exponent /= 2;
    }
    result
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (p, queries) = (next(), next());
    let mut answers = String::new();
    for _ in 0..queries {
        let (a, b) = (next(), next());
        let gain = (b - a + p) % p;
        writeln!(answers, "{}", inverse(gain as u64, p as u64)).unwrap();
    }
    print!("{answers}");
}
