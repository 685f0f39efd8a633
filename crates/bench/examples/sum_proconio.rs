//! The sum with proconio.

fn main() {
    proconio::input!(count: usize);
    let mut sum = 0i64;
    for _ in 0..count {
        proconio::input!(value: i64);
        sum = sum.wrapping_add(value);
    }
    println!("{sum}");
}
