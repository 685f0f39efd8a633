//! Integers are read by `str::parse`, and written by `Display`.

use crate::error::Result;
use crate::output::Output;
use crate::readable::Readable;
use crate::scanner::Scanner;
use crate::writable::Writable;
use std::io::Read;

macro_rules! read_integers {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                input.reader.next_token()?;
                let expected = concat!("an integer that fits ", stringify!($type));
                input.parse().ok_or_else(|| input.error(expected))
            }
        }
    )*};
}
read_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! write_integers {
    ($($type:ident)*) => {$(
        impl Writable for $type {
            fn put(&self, out: &mut Output, end: u8) -> Result {
                write!(out, "{self}{}", end as char)
            }
        }
    )*};
}
write_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
