//! The types that [`Output::line`] can write.

use crate::build::Output;
use crate::error::Result;

/// A value that [`Output::line`] can write, as `Display` would.
///
/// | Type | Written as |
/// |---|---|
/// | every integer type, `f32`, `f64`, `char`, `str`, `String` | itself |
/// | slices, arrays, vectors, tuples of 2 to 6 | the parts, with a space between them |
/// | [`Shown`](crate::Shown) around any type that has `Display` | the value inside |
/// | a reference to any of these | the same |
///
/// It is not meant for types of your own: give those `Display`, and wrap them in `Shown`.
/// [`Output::row`] writes any other collection, such as a `VecDeque` or a `BTreeSet`.
pub trait Writable {
    /// Writes the value and then the byte `end`.
    #[doc(hidden)]
    fn put(&self, out: &mut Output, end: u8) -> Result;
}

macro_rules! displayed {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            fn put(&self, out: &mut Output, end: u8) -> Result {
                write!(out, "{self}{}", end as char)
            }
        }
    )*};
}
displayed!(f32 f64);
displayed!(char);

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
    #[inline(always)]
    fn put(&self, out: &mut Output, end: u8) -> Result {
        T::put(self, out, end)
    }
}

impl<T: Writable> Writable for [T] {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        let Some((last, others)) = self.split_last() else { return out.write_all(&[end]) };
        for value in others {
            value.put(out, b' ')?;
        }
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
    ($($part:ident $index:tt),*; $last:tt) => {
        impl<$($part: Writable,)* Last: Writable> Writable for ($($part,)* Last) {
            #[inline]
            fn put(&self, out: &mut Output, end: u8) -> Result {
                $(self.$index.put(out, b' ')?;)*
                self.$last.put(out, end)
            }
        }
    };
}
tuples!(A 0; 1);
tuples!(A 0, B 1; 2);
tuples!(A 0, B 1, C 2; 3);
tuples!(A 0, B 1, C 2, D 3; 4);
tuples!(A 0, B 1, C 2, D 3, E 4; 5);
