fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let years: Vec<_> = (0..next()).map(|_| [next(), next(), next()]).collect();
    println!("{}", least(&years, 3));
}

fn least(years: &[[i64; 3]], last: usize) -> i64 {
    let Some((costs, rest)) = years.split_first() else { return 0 };
    (0..3).filter(|&crop| crop != last).map(|crop| costs[crop] + least(rest, crop)).min().unwrap()
}
