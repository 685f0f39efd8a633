fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    let mut next = || numbers.next().unwrap();
    let bookings: Vec<_> = (0..next()).map(|_| (next(), next())).collect();
    println!("{}", most(&bookings, &[]));
}

fn most(left: &[(u32, u32)], granted: &[(u32, u32)]) -> usize {
    let Some((&(start, end), rest)) = left.split_first() else { return granted.len() };
    let mut best = most(rest, granted);
    if granted.iter().all(|&(s, e)| e <= start || end <= s) {
        best = best.max(most(rest, &[granted, &[(start, end)]].concat()));
    }
    best
}
