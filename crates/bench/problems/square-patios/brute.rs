fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (l, r) = (next(), next());
        let squares = (1u64..).map(|side| side * side).take_while(|&square| square <= r);
        println!("{}", squares.filter(|&square| square >= l).count());
    }
}
