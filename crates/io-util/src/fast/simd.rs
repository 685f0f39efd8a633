//! Work on many bytes at once. What needs SSE2 has a plain twin for other processors.
//!
//! Every x86-64 processor has SSE2, so no compiler flag and no run-time check is needed.

#[cfg(not(target_arch = "x86_64"))]
pub use self::portable::*;
#[cfg(target_arch = "x86_64")]
pub use self::sse2::*;

/// The value of the last `count` (1 to 3) of these 4 bytes, if they are digits. It works as the
/// SSE2 `decimal` does, within one word.
#[inline]
pub fn short(text: &[u8], count: usize) -> Option<u64> {
    let word = u32::from_le_bytes([text[0], text[1], text[2], text[3]]);
    let digits = (word ^ 0x3030_3030) & (&[0, !0 << 24, !0 << 16, !0 << 8])[count];
    let wrong = (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0xFF_00FF;
    (wrong == 0).then_some((pairs.wrapping_mul(100 << 16 | 1) >> 16) as u64)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    /// Bit `i` tells whether byte `i` of these 64 is white space.
    pub fn spaces(text: &[u8]) -> u64 {
        text.iter().rfold(0, |mask, &b| 2 * mask + crate::is_space(b) as u64)
    }

    /// The value of the last `count` of these 16 bytes, if they are digits.
    pub fn decimal(text: &[u8], count: usize) -> Option<u64> {
        text[16 - count..]
            .iter()
            .try_fold(0, |n, &b| Some(10 * n + (b as char).to_digit(10)? as u64))
    }
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::{_mm_set1_epi8 as each, *};

    fn load(text: &[u8]) -> __m128i {
        // SAFETY: the slice is 16 bytes long.
        unsafe { _mm_loadu_si128(text[..16].as_ptr().cast()) }
    }

    /// Adding 119 makes tab to carriage return the five lowest signed bytes.
    #[inline]
    pub fn spaces(text: &[u8]) -> u64 {
        // SAFETY: x86-64 has SSE2.
        (0..4).fold(0, |mask, i| unsafe {
            let bytes = load(&text[16 * i..]);
            let control = _mm_cmplt_epi8(_mm_add_epi8(bytes, each(119)), each(-123));
            let space = _mm_or_si128(control, _mm_cmpeq_epi8(bytes, each(32)));
            mask | (_mm_movemask_epi8(space) as u64) << (16 * i)
        })
    }

    /// Clears the bytes before the number, where the window on the pattern has dots. It checks the
    /// rest: adding 118 sets the top bit of any byte above 9. Then each product joins neighbours:
    /// 16 digits, 8 pairs, 4 fours, 2 eights.
    #[inline]
    pub fn decimal(text: &[u8], count: usize) -> Option<u64> {
        // SAFETY: x86-64 has SSE2.
        unsafe {
            let keep =
                _mm_cmpeq_epi8(load(&b"................0000000000000000"[count..]), each(48));
            let digits = _mm_and_si128(_mm_sub_epi8(load(text), each(48)), keep);
            let wrong = _mm_movemask_epi8(_mm_adds_epu8(digits, each(118)));
            let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let eights =
                _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000));
            let both = _mm_cvtsi128_si64(eights) as u64;
            (wrong == 0).then_some(both as u32 as u64 * 100_000_000 + (both >> 32))
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{portable, short, sse2};

    #[test]
    fn the_twins_agree_on_every_byte_in_every_place() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (byte, place) in (0..=255).flat_map(|byte| (0..64).map(move |place| (byte, place))) {
            let mut text: Vec<u8> = (0..64).map(|_| rng.u8(b'0'..=b'9')).collect();
            text[place] = byte;
            assert_eq!(sse2::spaces(&text), portable::spaces(&text), "{text:?}");
            for count in 1..=16 {
                let text = &text[..16];
                let value = portable::decimal(text, count);
                assert_eq!(sse2::decimal(text, count), value, "{text:?}");
                assert!(count > 3 || short(&text[12..], count) == value, "{text:?}");
            }
        }
    }
}
