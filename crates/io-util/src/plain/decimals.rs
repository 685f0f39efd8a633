//! Decimals are read by `str::parse`.

use crate::error::Result;
use crate::readable::Readable;
use crate::scanner::Scanner;
use std::io::Read;

macro_rules! read_decimals {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            #[inline]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                input.advance()?;
                input.parse().ok_or_else(|| input.error("a number"))
            }
        }
    )*};
}
read_decimals!(f32 f64);
