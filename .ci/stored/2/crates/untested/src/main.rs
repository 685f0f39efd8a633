//! # untested

fn main() {
    io_util::run(|input, output| {
        let n: i64 = input.read()?;
        output.line(n)
    });
}
