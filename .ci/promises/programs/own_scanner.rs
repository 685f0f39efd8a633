//! Scanners without `run`, and errors that become standard ones.
//!
//! ```text
//! 1 2
//! 30 40
//! ```

use io_util::Scanner;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = Scanner::stdin();
    while let Some(line) = input.next_line()? {
        let mut pair = Scanner::new(line.as_bytes());
        println!("{}", pair.read::<i32>()? + pair.read::<i32>()?);
        pair.finish()?;
    }
    Ok(())
}
