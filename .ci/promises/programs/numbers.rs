//! Every type of number, at its limits, in tuples of every length.
//!
//! ```text
//! 255 65535 4294967295 18446744073709551615 340282366920938463463374607431768211455 +7
//! -128 -32768 -2147483648 -9223372036854775808 -170141183460469231731687303715884105728
//! -1 0.1 1e-9 007
//! 12 345 6789
//! -0 1234567890123456789
//! ```

fn main() {
    io_util::run(|input, output| {
        while !input.at_end()? {
            writeln!(output, "{:?}", input.read::<(u8, u16, u32, u64, u128, usize)>()?)?;
            writeln!(output, "{:?}", input.read::<(i8, i16, i32, i64, i128)>()?)?;
            writeln!(output, "{:?}", input.read::<(isize, f32, f64, u8)>()?)?;
            writeln!(output, "{:?}", input.read::<(u8, u16, u32)>()?)?;
            writeln!(output, "{:?}", input.read::<(i32, i64)>()?)?;
        }
        input.finish()
    });
}
