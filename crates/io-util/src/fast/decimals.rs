//! The usual decimals are read with one division, and all others by `str::parse`.
//!
//! `-12.345` is 12345 / 1000 with a minus. An `f64` holds every integer of up to 15 digits, and every
//! power of ten up to 10¹⁵. The division is then the only step that rounds, and it rounds to the
//! nearest `f64`, as `str::parse` does.

use super::simd;
use crate::build::Scanner;
use crate::error::Result;
use crate::readable::Readable;
use std::io::Read;
use std::ops::Range;

/// The bytes that `simd` looks at in one step.
const WINDOW: usize = 16;
/// The most digits that an `f64` always holds exactly.
const EXACT_DIGITS: usize = 15;
/// The x87 unit divides with extra bits, and so would round twice.
const ROUNDS_TWICE: bool = cfg!(all(target_arch = "x86", not(target_feature = "sse2")));

const POWERS_OF_TEN: [f64; EXACT_DIGITS + 1] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

// One call makes both impls, so that a bundle keeps both or neither. With only one of them, the
// compiler could infer another type for a value than it does in the solution's own crate.
macro_rules! read_decimals {
    ($($type:ident by $usual:ident),*) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                input.advance()?;
                let reader = &input.reader;
                match $usual(&reader.text, reader.start..reader.end) {
                    Some(value) => Ok(value),
                    None => input.parse().ok_or_else(|| input.error("a number")),
                }
            }
        }
    )*};
}
read_decimals!(f32 by usual_f32, f64 by usual_f64);

/// The value of a token in the usual case: an optional sign, and 1 to 15 digits with at most one
/// point. `None` does not mean that it is no number.
#[inline(always)]
fn usual_f64(text: &[u8], token: Range<usize>) -> Option<f64> {
    let first = *text.get(token.start)?;
    let is_negative = first == b'-';
    let has_sign = is_negative | (first == b'+');
    let length = (token.end - token.start).checked_sub(usize::from(has_sign))?;
    if length > WINDOW || ROUNDS_TWICE {
        return None;
    }

    // The window ends where the token does, so it may start with other tokens and their points.
    let window = text.get(token.end.checked_sub(WINDOW)?..token.end)?;
    let (joined, after_point) = simd::without_point(window);
    let has_point = after_point < length;
    let digits = length - usize::from(has_point);
    if !(1..=EXACT_DIGITS).contains(&digits) {
        return None;
    }

    let places = if has_point { after_point } else { 0 };
    let size = simd::decimal(&joined, digits)? as f64 / POWERS_OF_TEN[places];
    // Signs come in no order, so setting the sign's bit is much faster than a branch.
    Some(f64::from_bits(size.to_bits() | u64::from(is_negative) << 63))
}

/// Rounds the nearest `f64` once more. That gives the nearest `f32`, unless the first rounding has
/// landed exactly halfway between two of them: the token itself may then lie on either side.
#[inline(always)]
fn usual_f32(text: &[u8], token: Range<usize>) -> Option<f32> {
    // A usual value is zero or lies between 10⁻¹⁵ and 10¹⁵, where an `f32` has all of its bits.
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let value = usual_f64(text, token)?;
    let is_halfway = value.to_bits().trailing_zeros() == DROPPED_BITS - 1;
    (!is_halfway).then_some(value as f32)
}

/// Whatever the fast path declines is read correctly by `str::parse`, so only this test can tell
/// that it does not decline too much.
#[test]
fn usual_decimals_take_the_fast_path() {
    let short = ["0", "-0.0", "+1.5", "1.", "-.5", "007.250", "-999.123456"];
    let longest = ["123456789012345", "-1234567.89012345", ".123456789012345"];
    for token in short.into_iter().chain(longest) {
        // The point of the token before is in the window, and must not count.
        let text = format!("{:>40} {token}", "1.5");
        let place = text.len() - token.len()..text.len();
        assert_eq!(usual_f64(text.as_bytes(), place.clone()), token.parse().ok(), "{token}");
        assert_eq!(usual_f32(text.as_bytes(), place), token.parse().ok(), "{token}");
    }
}
