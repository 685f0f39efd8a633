fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let order: Vec<_> = (0..next()).map(|_| next()).collect();
    let ahead = |i: usize| order[..i].iter().filter(|&&runner| runner > order[i]).count();
    println!("{}", (0..order.len()).map(ahead).sum::<usize>());
}
