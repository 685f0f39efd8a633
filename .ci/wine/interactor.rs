//! Says a number, and wants it back.

fn main() {
    println!("500000");
    let reply = std::io::stdin().lines().next().unwrap().unwrap();
    std::process::exit(i32::from(reply != "500000"));
}
