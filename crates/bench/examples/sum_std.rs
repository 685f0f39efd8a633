//! The usual way with the standard library, which the others are measured against.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut values = text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let count = values.next().unwrap();
    println!("{}", (0..count).map(|_| values.next().unwrap()).fold(0, i64::wrapping_add));
}
