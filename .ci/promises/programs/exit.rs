//! Leaves by `Output::exit`.
//!
//! ```text
//! 1 2 3
//! ```

fn main() {
    io_util::run(|input, output| {
        while !input.at_end()? {
            output.line(input.read::<i32>()?)?;
        }
        output.exit()
    });
}
