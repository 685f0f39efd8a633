//! What errors say, with their places.
//!
//! ```text
//! 1 x 300
//! 꽃 -1
//! ```

use io_util::{Error, Result};

fn parsed(word: &str) -> Result<u8> {
    Ok(word.parse()?)
}

fn main() {
    io_util::run(|input, output| {
        writeln!(output, "{} {}", Error::new(42), parsed("x").unwrap_err())?;
        // Finding a place takes a pass over the buffer, so the large input gets only its first errors.
        for _ in 0..20 {
            match input.read::<u8>() {
                Ok(_) => writeln!(output, "{}", input.error("another number"))?,
                Err(error) => writeln!(output, "{error}")?,
            }
        }
        Err(Error::new("the end"))
    });
}
