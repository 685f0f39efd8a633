//! A small input for the sum, from the seed in the first argument.

fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("3\n{} {} {}", seed % 1000, seed * 7 % 1000, seed * 31 % 1000);
}
