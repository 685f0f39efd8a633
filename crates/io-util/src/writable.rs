//! The types that [`Output::line`] can write.

use super::*;

/// A value that [`Output::line`] can write, as `Display` would.
///
/// | Type | Written as |
/// |---|---|
/// | every integer type, `f32`, `f64`, `char`, `str`, `String` | itself |
/// | slices, arrays, vectors, tuples of 2 to 6 | the parts, with a space between them |
/// | a reference to any of these | the same |
///
/// It is not meant for types of your own: give those `Display`, and use `writeln!`.
pub trait Writable {
    /// Writes the value and then the byte `end`.
    #[doc(hidden)]
    fn put(&self, out: &mut Output, end: u8) -> Result;
}

macro_rules! shown {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            fn put(&self, out: &mut Output, end: u8) -> Result {
                write!(out, "{self}{}", end as char)
            }
        }
    )*};
}
shown!(f32 f64);
shown!(char);

#[cfg(feature = "plain")]
shown!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[cfg(not(feature = "plain"))]
macro_rules! integers {
    ($wide:ty: $($int:ty)*) => {$(
        impl Writable for $int {
            #[inline(always)]
            fn put(&self, out: &mut Output, end: u8) -> Result {
                let (mut n, mut rest, mut count) = (self.abs_diff(0) as $wide, [0; 9], 0);
                while n >= 10_000 {
                    (rest[count], n) = ((n % 10_000) as u32, n / 10_000);
                    count += 1;
                }
                let minus = *self < 1 && *self != 0;
                output::checked(out.buffer().number(minus, n as u32, &rest[..count], end))
            }
        }
    )*};
}
#[cfg(not(feature = "plain"))]
integers!(u64: u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
#[cfg(not(feature = "plain"))]
integers!(u128: u128 i128);

impl Writable for str {
    #[inline]
    fn put(&self, out: &mut Output, end: u8) -> Result {
        out.write_all(self.as_bytes())?;
        out.write_all(&[end])
    }
}

impl Writable for String {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        self[..].put(out, end)
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        T::put(self, out, end)
    }
}

impl<T: Writable> Writable for [T] {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        let Some((last, others)) = self.split_last() else { return out.write_all(&[end]) };
        others.iter().try_for_each(|value| value.put(out, b' '))?;
        last.put(out, end)
    }
}

impl<T: Writable> Writable for Vec<T> {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        self[..].put(out, end)
    }
}

impl<T: Writable, const N: usize> Writable for [T; N] {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        self[..].put(out, end)
    }
}

macro_rules! tuples {
    ($(($($part:ident $at:tt)*) $last:tt)*) => {$(
        impl<$($part: Writable,)* Z: Writable> Writable for ($($part,)* Z) {
            fn put(&self, out: &mut Output, end: u8) -> Result {
                $(self.$at.put(out, b' ')?;)*
                self.$last.put(out, end)
            }
        }
    )*};
}
tuples!((A 0) 1 (A 0 B 1) 2 (A 0 B 1 C 2) 3 (A 0 B 1 C 2 D 3) 4 (A 0 B 1 C 2 D 3 E 4) 5);
