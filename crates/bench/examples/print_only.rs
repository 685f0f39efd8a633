//! The floor for any solution.

fn main() {
    println!("{}", std::hint::black_box(12));
}
