fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut stock = Vec::new();
    for _ in 0..next() {
        match next() {
            1 => stock.push(next()),
            2 => {
                let size = next();
                for _ in 0..next() {
                    let Some(place) = stock.iter().position(|&x| x == size) else { break };
                    stock.remove(place);
                }
            }
            _ if stock.is_empty() => println!("-1"),
            _ => println!("{}", stock.iter().max().unwrap() - stock.iter().min().unwrap()),
        }
    }
}
