//! Integers are read by `str::parse`, and written a digit at a time.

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

/// A sign, the 39 digits of an `i128`, and the byte after them.
const LONGEST_TEXT: usize = 41;

macro_rules! write_integers {
    ($($type:ident)*) => {$(
        impl Writable for $type {
            fn put(&self, out: &mut Output, end: u8) -> Result {
                // The text is made from its end, and written at once: each write takes the lock.
                let mut text = [end; LONGEST_TEXT];
                let mut start = LONGEST_TEXT - 1;
                let mut rest = self.abs_diff(0);
                loop {
                    start -= 1;
                    text[start] = b'0' + (rest % 10) as u8;
                    rest /= 10;
                    if rest == 0 {
                        break;
                    }
                }
                if self.cmp(&0).is_lt() {
                    start -= 1;
                    text[start] = b'-';
                }
                out.write_all(&text[start..])
            }
        }
    )*};
}
write_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
