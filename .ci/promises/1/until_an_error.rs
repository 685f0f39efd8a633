//! Takes any error of a read for the end of the input.
//!
//! ```text
//! 1 2 3
//! ```

fn main() {
    io_util::run(|input, output| {
        writeln!(output, "the first line")?;
        let mut sum = 0;
        while let Ok(value) = input.read::<i32>() {
            sum += value;
        }
        if sum < 0 {
            writeln!(output, "negative")?;
        }
        Ok(())
    });
}
