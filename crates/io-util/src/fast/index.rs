//! Finds and converts the usual tokens in the reader's buffer, or declines.
//!
//! The white space of each whole block of 64 bytes is marked in a bit mask. A token is then the gap
//! between two set bits, so finding one never waits for the text of the one before it. The ends of the
//! buffer, and all errors, are left to the reader.

use super::reader::Reader;
use super::simd::{self, BLOCK};
use crate::error::Result;
use crate::readable::Readable;
use crate::text::is_space;
use std::hint::black_box;
use std::io::Read;
use std::ops::Range;

/// The most digits that always fit a `u64`.
const MOST_DIGITS: usize = 19;

#[derive(Default)]
pub(crate) struct Index {
    masks: Vec<u64>,
    /// The reader's count of refills when the masks were made.
    refills: usize,
    walk: Walk,
}

/// The white space that lies after the reader's cursor.
#[derive(Clone, Copy, Default)]
struct Walk {
    /// Where the block of the cursor starts. Past the last block, the walk declines.
    block_start: usize,
    /// The bits of that block's mask that are still ahead.
    ahead: u64,
}

impl Walk {
    /// A walk that declines, and so leaves the next token to the reader.
    #[inline(always)]
    fn past(text: &[u8]) -> Self {
        Walk { block_start: text.len(), ahead: 0 }
    }

    /// The token after `cursor`, which has to be the white space that the walk has passed last.
    #[inline(always)]
    fn token_after(
        &mut self,
        cursor: &mut usize,
        mask: impl Fn(usize) -> Option<u64>,
    ) -> Option<Range<usize>> {
        loop {
            while self.ahead == 0 {
                self.block_start += BLOCK;
                self.ahead = mask(self.block_start / BLOCK)?;
            }
            let start = *cursor + 1;
            *cursor = self.block_start + self.ahead.trailing_zeros() as usize;
            self.ahead &= self.ahead - 1;
            if start < *cursor {
                return Some(start..*cursor);
            }
        }
    }
}

impl Index {
    /// Moves the reader to the next token.
    #[inline(always)]
    pub fn advance<R: Read>(&mut self, reader: &mut Reader<R>) -> Result {
        if self.step(reader) {
            return Ok(());
        }
        self.advance_slowly(reader)
    }

    /// Where the masks decline, the reader takes over. The call is kept out of a solution's loops.
    #[cold]
    #[inline(never)]
    pub fn advance_slowly<R: Read>(&mut self, reader: &mut Reader<R>) -> Result {
        self.move_reader(reader, Reader::next_token)
    }

    /// Lets the reader move by itself, and then follows it.
    #[inline(always)]
    pub fn move_reader<R, T>(
        &mut self,
        reader: &mut Reader<R>,
        movement: impl FnOnce(&mut Reader<R>) -> T,
    ) -> T {
        // If the source panics, this walk stays, and so never points into text that has changed.
        self.walk = Walk::past(&reader.text);
        let moved = movement(reader);
        self.follow(reader);
        moved
    }

    /// Catches up with the reader, once that has moved by itself.
    fn follow<R>(&mut self, reader: &Reader<R>) {
        let text = &reader.text[..reader.filled];
        if self.refills != reader.refills {
            self.refills = reader.refills;
            self.masks.clear();
            self.masks.extend(text.chunks_exact(BLOCK).map(simd::spaces));
        }
        let block = reader.end / BLOCK;
        let bit = reader.end % BLOCK;
        self.walk = match self.masks.get(block) {
            Some(mask) if is_space(text[reader.end]) => {
                Walk { block_start: block * BLOCK, ahead: mask & (!1 << bit) }
            }
            _ => Walk::past(text),
        };
    }

    /// Moves the reader to the next token, and tells whether the masks reach that far.
    #[inline(always)]
    pub fn step<R>(&mut self, reader: &mut Reader<R>) -> bool {
        let masks = &self.masks;
        // Without `black_box` the compiler fetches the vector's address and length for every token.
        let mask = |block| black_box(masks).get(block).copied();
        let Some(token) = self.walk.token_after(&mut reader.end, mask) else { return false };
        reader.start = token.start;
        true
    }

    /// Whether the masks reach to the end of the token after the reader's cursor.
    #[inline(always)]
    pub fn knows_a_token_after(&self, mut cursor: usize) -> bool {
        let mut walk = self.walk;
        walk.token_after(&mut cursor, |block| self.masks.get(block).copied()).is_some()
    }

    /// Adds to `values` until there are `count`, or a token is declined by the masks or by its type.
    /// The reader is left with no last token, so another read has to follow.
    ///
    /// The state of the loop is all in local variables, so that it stays in registers.
    #[inline(always)]
    pub fn extend_row<R, T: Readable>(
        &mut self,
        reader: &mut Reader<R>,
        values: &mut Vec<T>,
        count: usize,
    ) {
        if !T::HAS_FAST_PATH {
            return;
        }
        let text = &reader.text[..];
        let masks = &self.masks[..];
        let mut walk = self.walk;
        let mut cursor = reader.end;
        let wanted = count.min(values.capacity()) - values.len();
        let mut added = 0;
        for slot in &mut values.spare_capacity_mut()[..wanted] {
            let Some(token) = walk.token_after(&mut cursor, |block| masks.get(block).copied())
            else {
                break;
            };
            let Some(value) = T::from_usual(text, token.clone()) else {
                cursor = token.start;
                walk = Walk::past(text);
                break;
            };
            slot.write(value);
            added += 1;
        }
        // SAFETY: the loop has written the first `added` slots of the spare capacity.
        unsafe { values.set_len(values.len() + added) };
        self.walk = walk;
        reader.start = cursor;
        reader.end = cursor;
    }
}

/// What the fast path has to know of an integer type.
pub(crate) struct Width {
    is_signed: bool,
    /// A byte most often holds the cells of a grid, so one digit then gets a path of its own.
    is_byte: bool,
    most: u128,
}

impl Width {
    #[inline(always)]
    pub fn new(least: i128, most: u128) -> Self {
        Width { is_signed: least < 0, is_byte: most <= u8::MAX.into(), most }
    }
}

/// The value of a token in the usual case: up to 19 digits after an optional minus, within the type.
/// `None` does not mean that it is no integer.
#[inline(always)]
pub(crate) fn integer(text: &[u8], token: Range<usize>, width: Width) -> Option<i128> {
    let text = text.get(..token.end)?;
    let first = *text.get(token.start)?;
    let length = token.end - token.start;
    if width.is_byte && length == 1 && first.is_ascii_digit() {
        return Some(i128::from(first - b'0'));
    }
    // The digits are read from two windows, of 4 and of 16 bytes, that end where the token does.
    let (high, low) = text[token.end.checked_sub(4 + 16)?..].split_at(4);
    let is_negative = width.is_signed && first == b'-';
    let size = match length - usize::from(is_negative) {
        digits @ 1..=3 => simd::short_decimal(&low[16 - 4..], digits)?,
        digits @ 4..=16 => simd::decimal(low, digits)?,
        digits @ 17..=MOST_DIGITS => {
            simd::short_decimal(high, digits - 16)? * 10u64.pow(16) + simd::decimal(low, 16)?
        }
        _ => return None,
    };
    let value = if is_negative { -i128::from(size) } else { i128::from(size) };
    (u128::from(size) <= width.most).then_some(value)
}

/// Whatever the fast path declines is read correctly by the reader, so only this test can tell that
/// it does not decline too much.
#[test]
fn usual_integers_take_the_fast_path() {
    let sizes = (0..19).map(|zeros| 7 * 10i128.pow(zeros) + i128::from(zeros));
    let values: Vec<_> = sizes.flat_map(|size| [size, -size]).collect();
    let words: Vec<_> = values.iter().map(i128::to_string).collect();
    let text = format!("{:BLOCK$} {} {:BLOCK$}", "first", words.join(" "), "");
    let mut reader = Reader::new(text.as_bytes());
    let mut index = Index::default();
    index.advance(&mut reader).unwrap();
    assert!(index.step(&mut reader));
    let mut found = Vec::with_capacity(values.len());
    found.extend(i128::from_usual(&reader.text, reader.start..reader.end));
    index.extend_row(&mut reader, &mut found, values.len());
    assert_eq!(found, values);
}
