//! The sum with io-util.

fn main() {
    io_util::run(|input, output| {
        let mut sum = 0i64;
        for _ in 0..input.read::<usize>()? {
            sum = sum.wrapping_add(input.read()?);
        }
        writeln!(output, "{sum}")
    });
}
