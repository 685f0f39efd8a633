//! Panics after some output.
//!
//! ```text
//! 1 2 3
//! ```

fn main() {
    io_util::run(|input, output| {
        writeln!(output, "{}", input.read::<i32>()?)?;
        panic!("on purpose")
    });
}
