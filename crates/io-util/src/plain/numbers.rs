//! Numbers are read by `str::parse`, and written by `Display`.

use super::output::{add_to_unsent, Output};
use super::scanner::Scanner;
use crate::error::Result;
use crate::readable::Readable;
use crate::writable::Writable;
use std::io::{Read, Write};

macro_rules! integers {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                input.advance()?;
                let expected = concat!("an integer that fits ", stringify!($type));
                input.parse().ok_or_else(|| input.error(expected))
            }
        }
        impl Writable for $type {
            fn put(&self, _: &mut Output, end: u8) -> Result {
                add_to_unsent(|unsent| write!(unsent, "{self}{}", end as char))
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! decimals {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                input.advance()?;
                input.parse().ok_or_else(|| input.error("a number"))
            }
        }
    )*};
}
decimals!(f32 f64);
