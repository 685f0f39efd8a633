fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut towels: Vec<i64> = Vec::new();
    for line in text.lines().skip(1) {
        let x = line[2..].parse().unwrap();
        if line.starts_with('+') {
            towels.push(x);
        } else {
            towels.retain(|&towel| towel != x);
        }
        towels.sort();
        println!("{}", towels.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(-1));
    }
}
