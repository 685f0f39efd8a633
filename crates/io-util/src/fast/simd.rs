//! Work on many bytes at once. What needs SSE2 has a portable twin for other processors.
//!
//! Every x86-64 processor has SSE2, so no compiler flag and no run-time check is needed.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use self::portable::{decimal, spaces, without_point};
#[cfg(target_arch = "x86_64")]
pub(crate) use self::sse2::{decimal, spaces, without_point};

/// The bytes that one mask covers.
pub(crate) const BLOCK: usize = 64;

/// Adding this sets the top bit of any byte above 9.
const ABOVE_NINE: u8 = 0x80 - 10;

/// The value of the last `count` (1 to 3) of these 4 bytes, if they are digits.
///
/// It works within one word, whose lowest byte is the first. For `"?123"` and 3, `digits` holds the
/// bytes 0, 1, 2, 3 and `pairs` the halves 1, 23. The last product makes 100 × 1 + 23 of those.
#[inline]
pub(crate) fn short_decimal(text: &[u8], count: usize) -> Option<u64> {
    const EACH_BYTE: u32 = 0x0101_0101;
    const LAST_BYTES: &[u32; 4] = &[0, 0xFF00_0000, 0xFFFF_0000, 0xFFFF_FF00];
    let word = u32::from_le_bytes([text[0], text[1], text[2], text[3]]);
    let digits = (word ^ (EACH_BYTE * b'0' as u32)) & LAST_BYTES[count];
    let strays = (digits | digits.wrapping_add(EACH_BYTE * ABOVE_NINE as u32)) & (EACH_BYTE * 0x80);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF;
    (strays == 0).then_some(u64::from(pairs.wrapping_mul(100 << 16 | 1) >> 16))
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use crate::text::is_space;

    /// Bit `i` tells whether byte `i` of a block is white space.
    pub fn spaces(block: &[u8]) -> u64 {
        block.iter().rfold(0, |mask, &byte| 2 * mask + u64::from(is_space(byte)))
    }

    /// These 16 bytes without their last point, and how many bytes follow that point. A zero byte
    /// comes in at the front, so a text that ends in `12.345` gives one that ends in `12345`, and 3.
    /// With no point, the bytes stay as they are, and the count is 16.
    pub fn without_point(text: &[u8]) -> ([u8; 16], usize) {
        let mut joined: [u8; 16] = ::std::array::from_fn(|place| text[place]);
        let Some(point) = text.iter().rposition(|&byte| byte == b'.') else { return (joined, 16) };
        joined.copy_within(..point, 1);
        joined[0] = 0;
        (joined, 15 - point)
    }

    /// The value of the last `count` of these 16 bytes, if they are digits.
    pub fn decimal(text: &[u8], count: usize) -> Option<u64> {
        let mut digits = text[16 - count..].iter().map(|&byte| char::from(byte).to_digit(10));
        digits.try_fold(0, |value, digit| Some(10 * value + u64::from(digit?)))
    }
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use super::{ABOVE_NINE, BLOCK};
    use crate::text::END_MARK;
    use std::arch::x86_64::{
        __m128i, _mm_add_epi8, _mm_adds_epu8, _mm_and_si128, _mm_cmpeq_epi8, _mm_cmplt_epi8,
        _mm_cvtsi128_si64, _mm_loadu_si128, _mm_madd_epi16, _mm_movemask_epi8, _mm_mullo_epi16,
        _mm_or_si128, _mm_packs_epi32, _mm_set1_epi16, _mm_set1_epi32, _mm_set1_epi8,
        _mm_srli_epi16, _mm_sub_epi8,
    };

    const LANES: usize = 16;
    /// Of the 16 bytes from `count` on, the last `count` are `#`.
    const STENCIL: &[u8] = b"................################";

    #[inline]
    fn load(text: &[u8]) -> __m128i {
        // SAFETY: the slicing makes sure of the 16 bytes that are read, and they need no alignment.
        unsafe { _mm_loadu_si128(text[..LANES].as_ptr().cast()) }
    }

    #[inline]
    fn splat(byte: u8) -> __m128i {
        // SAFETY: it needs only SSE2, which is part of x86-64.
        unsafe { _mm_set1_epi8(byte as i8) }
    }

    #[inline]
    pub fn spaces(block: &[u8]) -> u64 {
        // Adding this makes tab to carriage return the five lowest signed bytes, from 0x80 on.
        const SHIFT: u8 = 0x80 - b'\t';
        (0..BLOCK / LANES).fold(0, |mask, part| {
            let bytes = load(&block[LANES * part..]);
            // SAFETY: these touch no memory and need only SSE2, which is part of x86-64.
            let bits = unsafe {
                let shifted = _mm_add_epi8(bytes, splat(SHIFT));
                let controls = _mm_cmplt_epi8(shifted, splat(b'\r' + 1 + SHIFT));
                let blanks = _mm_cmpeq_epi8(bytes, splat(b' '));
                let marks = _mm_cmpeq_epi8(bytes, splat(END_MARK));
                _mm_movemask_epi8(_mm_or_si128(controls, _mm_or_si128(blanks, marks)))
            };
            mask | (bits as u64) << (LANES * part)
        })
    }

    /// Takes the bytes after the point from the text, and the others from a copy that has moved up.
    #[inline]
    pub fn without_point(text: &[u8]) -> ([u8; LANES], usize) {
        // Up with the others, these imports would stay in every bundle.
        use std::arch::x86_64::{_mm_andnot_si128, _mm_slli_si128};
        let bytes = load(text);
        // SAFETY: these touch no memory and need only SSE2, which is part of x86-64. Any 16 bytes
        // are a valid array.
        unsafe {
            let points = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, splat(b'.'))) as u16;
            let count = points.leading_zeros() as usize;
            let is_after = _mm_cmpeq_epi8(load(&STENCIL[count..]), splat(b'#'));
            let before = _mm_andnot_si128(is_after, _mm_slli_si128::<1>(bytes));
            let joined = _mm_or_si128(before, _mm_and_si128(is_after, bytes));
            (::std::mem::transmute::<__m128i, [u8; LANES]>(joined), count)
        }
    }

    /// Clears the bytes before the number, and checks the rest. Then each product joins neighbours:
    /// 16 digits become 8 pairs, 4 fours and 2 eights.
    #[inline]
    pub fn decimal(text: &[u8], count: usize) -> Option<u64> {
        // SAFETY: these touch no memory and need only SSE2, which is part of x86-64.
        unsafe {
            let wanted = _mm_cmpeq_epi8(load(&STENCIL[count..]), splat(b'#'));
            let digits = _mm_and_si128(_mm_sub_epi8(load(text), splat(b'0')), wanted);
            let strays = _mm_movemask_epi8(_mm_adds_epu8(digits, splat(ABOVE_NINE)));
            let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let fours = _mm_packs_epi32(fours, fours);
            let eights = _mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000));
            let eights = _mm_cvtsi128_si64(eights) as u64;
            (strays == 0).then_some(u64::from(eights as u32) * 100_000_000 + (eights >> 32))
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{portable, short_decimal, sse2};

    #[test]
    fn the_twins_agree_on_every_byte_in_every_place() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (byte, place) in (0..=255).flat_map(|byte| (0..64).map(move |place| (byte, place))) {
            let mut text: Vec<u8> = (0..64).map(|_| rng.u8(b'0'..=b'9')).collect();
            text[place] = byte;
            assert_eq!(sse2::spaces(&text), portable::spaces(&text), "{text:?}");
            let text = &text[..16];
            assert_eq!(sse2::without_point(text), portable::without_point(text), "{text:?}");
            for count in 1..=16 {
                let value = portable::decimal(text, count);
                assert_eq!(sse2::decimal(text, count), value, "{text:?}");
                assert!(count > 3 || short_decimal(&text[12..], count) == value, "{text:?}");
            }
        }
    }
}
