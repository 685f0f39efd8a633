//! The types that [`Scanner::read`] can return.

use super::*;

/// A value that can be read from a [`Scanner`].
///
/// | Type | Reads |
/// |---|---|
/// | every integer type, `f32`, `f64` | one token, as `str::parse` would; integer overflow is an error |
/// | `String` | one token, which must be UTF-8 |
/// | `char` | one token of one character; [`Scanner::word_chars`] splits a longer one |
/// | tuples of 2 to 6 | each part in turn |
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
}

#[cfg(not(feature = "plain"))]
macro_rules! parsed {
    ($name:expr, $($type:ty)*) => {$(
        impl Readable for $type {
            #[inline]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                if !input.lexer.step() {
                    input.lexer.advance()?;
                } else if let Some(Ok(value)) = input.lexer.ascii().map(str::parse) {
                    return Ok(value);
                }
                input.parse($name)
            }
        }
    )*};
}
#[cfg(feature = "plain")]
macro_rules! parsed {
    ($name:expr, $($type:ty)*) => {$(
        impl Readable for $type {
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                input.lexer.advance()?;
                input.parse($name)
            }
        }
    )*};
}
parsed!("a number", f32 f64);
parsed!("one character", char);
parsed!("a word in UTF-8", String);

#[cfg(feature = "plain")]
parsed!(&format!("an integer that fits {}", std::any::type_name::<Self>()), u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[cfg(not(feature = "plain"))]
macro_rules! integers {
    ($($int:ident)*) => {$(
        impl Readable for $int {
            #[inline(always)]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                let lexer = &mut input.lexer;
                if !lexer.step() {
                    lexer.advance()?;
                } else if let Some((minus, size)) = lexer.integer(Self::MIN != 0, Self::BITS == 8) {
                    if size <= Self::MAX as u64 {
                        return Ok(if minus { -(size as i128) as _ } else { size as _ });
                    }
                }
                input.parse(concat!("an integer that fits ", stringify!($int)))
            }
        }
    )*};
}
#[cfg(not(feature = "plain"))]
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part),*) {
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                Ok(($($part::read(input)?),*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
