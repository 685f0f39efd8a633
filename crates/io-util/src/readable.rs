//! The types that [`Scanner::read`] can return.

use crate::build::Scanner;
use crate::error::Result;
use std::array;
use std::io::Read;

/// A value that can be read from a [`Scanner`].
///
/// | Type | Reads |
/// |---|---|
/// | every integer type, `f32`, `f64` | one token, as `str::parse` would; integer overflow is an error |
/// | `String` | one token, which must be UTF-8 |
/// | `char` | one token of one character; [`Scanner::word_chars`] splits a longer one |
/// | tuples of 2 to 6, arrays | each part in turn |
///
/// A type of your own needs this trait only to be read by `read`, `row` or `grid`, or as a part of
/// a tuple. [`Scanner::parsed`] reads any type that has `FromStr`.
///
/// ```
/// use io_util::{Readable, Result, Scanner};
///
/// struct Edge(usize, usize);
///
/// impl Readable for Edge {
///     fn read<R: std::io::Read>(input: &mut Scanner<R>) -> Result<Self> {
///         Ok(Edge(input.read()?, input.read()?))
///     }
/// }
///
/// let edges: Vec<Edge> = Scanner::new(&b"1 2\n2 3\n"[..]).row(2)?;
/// assert_eq!((edges[1].0, edges[1].1), (2, 3));
/// # Ok::<(), io_util::Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self>;

    /// Whether the index of tokens may read a row of this type, by `from_usual`.
    #[cfg(not(feature = "plain"))]
    #[doc(hidden)]
    const HAS_FAST_PATH: bool = false;

    /// The value of one token of a text, unless the fast path declines it.
    #[cfg(not(feature = "plain"))]
    #[doc(hidden)]
    fn from_usual(_text: &[u8], _token: ::std::ops::Range<usize>) -> Option<Self> {
        None
    }
}

impl Readable for String {
    fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
        input.word().map(String::from)
    }
}

impl Readable for char {
    #[inline]
    fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
        input.advance()?;
        let advice = "`word_chars` reads a word's characters, and `byte_grid` rows of them";
        input.parse().ok_or_else(|| input.error_with_advice("one character", advice))
    }
}

macro_rules! tuples {
    ($($($part:ident)*),*) => {$(
        impl<$($part: Readable),*> Readable for ($($part),*) {
            #[inline]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                Ok(($($part::read(input)?),*))
            }
        }
    )*};
}
tuples!(A B, A B C, A B C D, A B C D E, A B C D E F);

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
    fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
        let mut parts: [Option<T>; N] = array::from_fn(|_| None);
        for part in &mut parts {
            *part = Some(input.read()?);
        }
        Ok(parts.map(|part| part.expect("every part has been read")))
    }
}
