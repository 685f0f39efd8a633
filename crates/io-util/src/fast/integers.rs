//! Integers are read through the index, and written in groups of digits.

use super::buffer::{checked, GROUP};
use super::index::{self, Width};
use crate::build::Output;
use crate::build::Scanner;
use crate::error::Result;
use crate::readable::Readable;
use crate::writable::Writable;
use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

macro_rules! read_integers {
    ($($type:ident)*) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
                let reader = &mut input.reader;
                if !input.index.step(reader) {
                    input.index.advance_slowly(reader)?;
                } else if let Some(value) = Self::from_usual(&reader.text, reader.start..reader.end) {
                    return Ok(value);
                }
                parse_slowly(input, concat!("an integer that fits ", stringify!($type)))
            }

            const HAS_FAST_PATH: bool = true;

            #[inline(always)]
            fn from_usual(text: &[u8], token: Range<usize>) -> Option<Self> {
                let width = Width::new(Self::MIN as i128, Self::MAX as u128);
                index::integer(text, token, width).map(|value| value as Self)
            }
        }
    )*};
}
read_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// Parses a token that the fast path has declined. The call is kept out of a solution's loops.
#[cold]
#[inline(never)]
fn parse_slowly<R: Read, T: FromStr>(input: &Scanner<R>, expected: &str) -> Result<T> {
    input.parse().ok_or_else(|| input.error(expected))
}

macro_rules! write_integers {
    ($unsigned:ty: $($type:ty)*) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn put(&self, out: &mut Output, end: u8) -> Result {
                let mut leading = self.abs_diff(0) as $unsigned;
                // The 39 digits of a `u128` are a leading group and nine others.
                let mut others = [0; 9];
                let mut count = 0;
                while leading >= GROUP.into() {
                    others[count] = (leading % GROUP as $unsigned) as u32;
                    leading /= GROUP as $unsigned;
                    count += 1;
                }
                let is_negative = self.cmp(&0).is_lt();
                checked(out.buffer.integer(is_negative, leading as u32, &others[..count], end))
            }
        }
    )*};
}
write_integers!(u64: u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
write_integers!(u128: u128 i128);
