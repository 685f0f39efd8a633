//! An error that another method would cure.
//!
//! ```text
//! ab
//! ```

fn main() {
    let mut input = io_util::Scanner::stdin();
    if let Err(error) = input.read::<char>() {
        println!("{error}");
    }
}
