const MODULUS: u64 = 998_244_353;

fn numbers() -> Vec<u64> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn main() {
    for _ in 0..numbers()[0] {
        let n = numbers()[0] as usize;
        let (a, b) = (numbers(), numbers());
        let (mut before, mut total) = (0, 0);
        for i in 0..n {
            total = (total + before * b[i]) % MODULUS;
            before = (before + a[i]) % MODULUS;
        }
        println!("{total}");
    }
}
