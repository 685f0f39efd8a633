//! Words and lines, one after the other.
//!
//! ```text
//! pear 꽃 bytes 꽃길 the rest of a line
//!   an indented line
//!
//! last
//! ```

fn main() {
    io_util::run(|input, output| {
        while !input.at_end()? {
            writeln!(output, "{:?}", input.read::<(String, char)>()?)?;
            output.write_all(&input.word_bytes()?)?;
            writeln!(output, "{:?} {:?}", input.word_chars()?, input.line()?)?;
            for _ in 0..3 {
                writeln!(output, "{:?}", input.next_line()?)?;
            }
            output.flush()?;
        }
        Ok(())
    });
}
