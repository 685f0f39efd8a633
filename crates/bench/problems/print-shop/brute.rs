fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, wanted) = (next(), next());
    let seconds: Vec<_> = (0..n).map(|_| next()).collect();
    let mut done_at = seconds.clone();
    let mut time = 0;
    for _ in 0..wanted {
        let first = (0..seconds.len()).min_by_key(|&i| done_at[i]).unwrap();
        time = done_at[first];
        done_at[first] += seconds[first];
    }
    println!("{time}");
}
