//! What `{:?}` shows of an error.
//!
//! ```text
//! ab
//! ```

fn main() {
    let mut input = io_util::Scanner::stdin();
    println!("{:?} {:#?}", input.read::<u8>(), io_util::Error::new("mine"));
}
