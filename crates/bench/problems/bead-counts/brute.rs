fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let beads = next();
    for _ in 0..next().parse().unwrap() {
        let letter = next();
        let (l, r): (usize, usize) = (next().parse().unwrap(), next().parse().unwrap());
        println!("{}", beads[l - 1..r].matches(letter).count());
    }
}
