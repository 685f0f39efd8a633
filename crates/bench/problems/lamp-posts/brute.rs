fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (a, m, l, r) = (next(), next(), next(), next());
    println!("{}", (l..=r).filter(|x| (x - a) % m == 0).count());
}
