const MODULUS: u64 = 1_000_000_007;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut factorial = vec![1; 200_005];
    for i in 1..factorial.len() {
        factorial[i] = factorial[i - 1] * i as u64 % MODULUS;
    }
    loop {
        let (east, south) = (next(), next());
        if east == 0 {
            break;
        }
        let orders = factorial[east] * factorial[south] % MODULUS;
        println!("{}", factorial[east + south] * power(orders, MODULUS - 2) % MODULUS);
    }
}

fn power(base: u64, exponent: u64) -> u64 {
    if exponent == 0 {
        return 1;
    }
    let even = power(base * base % MODULUS, exponent / 2);
    if exponent & 1 == 1 {
        even * base % MODULUS
    } else {
        even
    }
}
