fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, k) = (next(), next());
    let mut pile: Vec<_> = (1..=n).collect();
    while pile.len() > 1 {
        pile.remove(0);
        for _ in 0..k {
            pile.rotate_left(1);
        }
    }
    println!("{}", pile[0]);
}
