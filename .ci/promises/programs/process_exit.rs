//! Leaves by `process::exit`, with a line still in the buffer.
//!
//! ```text
//! 1 2 3
//! ```

fn main() {
    io_util::run(|input, output| {
        output.line(input.read::<i32>()?)?;
        std::process::exit(3)
    });
}
