//! Every type that `line` writes.
//!
//! ```text
//! word -9223372036854775807 0.25
//! zero 0 1e21
//! 꽃 10000 -3
//! ```

use io_util::{Output, Result, Writable};

fn twice(output: &mut Output, value: impl Writable) -> Result {
    output.line((&value, &value))
}

fn main() {
    io_util::run(|input, output| {
        while !input.at_end()? {
            twice(output, input.word()?)?;
            let (n, x): (i64, f64) = input.read()?;
            output.line((n as u8, n as u16, n as u32, n as u64, n as u128, n as usize))?;
            output.line((n as i8, n as i16, n as i32, n as i128, n as isize))?;
            output.line((x, x as f32, '꽃', n.to_string()))?;
            output.line(([n, 1], vec![n; 2], &[n][..]))?;
            output.line(Vec::<u8>::new())?;
        }
        Ok(())
    });
}
