fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    loop {
        let (east, south) = (next(), next());
        if east == 0 {
            break;
        }
        let mut routes = vec![1u64; east + 1];
        for _ in 0..south {
            for i in 1..=east {
                routes[i] = (routes[i] + routes[i - 1]) % 1_000_000_007;
            }
        }
        println!("{}", routes[east]);
    }
}
