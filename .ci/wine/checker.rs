//! Accepts an output that repeats the input.

fn main() {
    let file = |position| std::fs::read_to_string(std::env::args().nth(position).unwrap()).unwrap();
    std::process::exit(i32::from(file(1).trim() != file(2).trim()));
}
