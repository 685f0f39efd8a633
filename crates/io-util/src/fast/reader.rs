//! A cursor over a buffer of bytes. It reads whatever the fast paths decline, and makes the errors.

use super::buffer::send_or_fail;
use crate::error::{Error, Result};
use crate::text::{ends_line, is_space};
use crate::text::{BYTE_ORDER_MARK, CHUNK, LONGEST_GAP, LONGEST_TOKEN};
use std::io::{ErrorKind, Read};

/// Always `1 <= start <= end <= filled <= text.len()`.
pub(crate) struct Reader<R> {
    #[cfg(feature = "submission")]
    source: R,
    #[cfg(not(feature = "submission"))]
    source: crate::repair::Repair<R>,
    /// Whether the output is sent before each read.
    pub may_wait: bool,
    /// `1..filled` is input. Byte 0 is the one before that, so that a CRLF is never cut in two.
    pub text: Vec<u8>,
    pub filled: usize,
    /// Whether all of the input so far is ASCII.
    pub is_ascii: bool,
    /// The last token is `start..end`, and `end` is the cursor.
    pub start: usize,
    pub end: usize,
    /// How often the text has changed.
    pub refills: usize,
    /// The line and column of byte 1.
    origin: (usize, usize),
    pub has_ended: bool,
}

/// How many bytes, from the second on, pass a test that also sees the byte before.
fn count(text: &[u8], test: impl Fn(u8, u8) -> bool) -> usize {
    // A run is short enough for a `u8` to hold its sum, which makes for fast vector code.
    const RUN: usize = 224;
    let runs = text.chunks(RUN).zip(text[1..].chunks(RUN));
    let sums = runs.map(|(before, run)| {
        before.iter().zip(run).map(|(&before, &byte)| test(before, byte) as u8).sum::<u8>()
    });
    sums.map(usize::from).sum()
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        #[cfg(not(feature = "submission"))]
        let source = crate::repair::Repair::new(source);
        let mut text = vec![0; 3 * CHUNK];
        text[0] = b'\n';
        Reader {
            source,
            may_wait: false,
            text,
            filled: 1,
            is_ascii: true,
            start: 1,
            end: 1,
            refills: 0,
            origin: (1, 1),
            has_ended: false,
        }
    }

    #[inline(always)]
    pub fn next_token(&mut self) -> Result {
        self.skip_while(is_space)?;
        self.take_while(|byte| !is_space(byte))
    }

    /// Makes the token the next line with its end, by the rules of [`Scanner::line`](crate::Scanner::line).
    pub fn next_line(&mut self) -> Result {
        let is_after_token = !ends_line(self.text[self.end - 1]);
        if is_after_token {
            self.skip_while(|byte| is_space(byte) && !ends_line(byte))?;
            self.pass_line_end();
        }
        // The LF of a CRLF is passed only now, since it may not have come when its CR was.
        self.skip_while(|_| false)?;
        if self.text[self.end - 1..self.filled].starts_with(b"\r\n") {
            self.end += 1;
        }
        self.start = self.end;
        self.take_while(|byte| !ends_line(byte))?;
        self.pass_line_end();
        Ok(())
    }

    fn pass_line_end(&mut self) {
        if self.end < self.filled && ends_line(self.text[self.end]) {
            self.end += 1;
        }
    }

    /// Whether only white space is left. The cursor stays, unless there is too much of that to keep.
    pub fn at_end(&mut self) -> Result<bool> {
        let mut gap = 0;
        while self.text[self.end + gap..self.filled].iter().all(|&byte| is_space(byte)) {
            gap = self.filled - self.end;
            if gap > LONGEST_GAP {
                self.skip_while(is_space)?;
                return Ok(self.end == self.filled);
            }
            if !self.refill()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves the cursor past the bytes that pass a test, and starts a new token there.
    #[inline(always)]
    fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> Result {
        loop {
            let ahead = &self.text[self.end..self.filled];
            self.end += ahead.iter().take_while(|&&byte| test(byte)).count();
            self.start = self.end;
            if self.end < self.filled || !self.refill()? {
                return Ok(());
            }
        }
    }

    /// Adds to the token the bytes that pass a test.
    #[inline(always)]
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> Result {
        loop {
            let ahead = &self.text[self.end..self.filled];
            self.end += ahead.iter().take_while(|&&byte| test(byte)).count();
            if self.end - self.start > LONGEST_TOKEN {
                return Err(self.error("a token or line is longer than 64 MiB"));
            }
            if self.end < self.filled || !self.refill()? {
                return Ok(());
            }
        }
    }

    /// Drops the text before the token, and reads more. Tells whether more may have come.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        if self.may_wait {
            send_or_fail();
        }
        if self.start > 1 {
            self.origin = self.place();
            self.text.copy_within(self.start - 1..self.filled, 0);
            self.filled -= self.start - 1;
            self.end -= self.start - 1;
            self.start = 1;
        }
        self.refills += 1;
        self.read_chunk()?;
        if self.refills == 1 {
            self.drop_byte_order_mark()?;
        }
        Ok(true)
    }

    fn drop_byte_order_mark(&mut self) -> Result {
        while !self.has_ended && BYTE_ORDER_MARK.starts_with(&self.text[1..self.filled]) {
            self.read_chunk()?;
        }
        if self.text[1..self.filled].starts_with(BYTE_ORDER_MARK) {
            self.text.drain(1..=BYTE_ORDER_MARK.len());
            self.filled -= BYTE_ORDER_MARK.len();
            self.is_ascii = self.text[..self.filled].is_ascii();
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> Result {
        let before = self.filled;
        self.text.resize(self.text.len().max(before + CHUNK), 0);
        match self.source.read(&mut self.text[before..][..CHUNK]) {
            Ok(0) => self.has_ended = true,
            Ok(length) => self.filled += length,
            Err(why) if why.kind() == ErrorKind::Interrupted => {}
            Err(why) => return Err(self.error(&format!("cannot read the input: {why}"))),
        }
        self.is_ascii &= self.text[before..self.filled].is_ascii();
        Ok(())
    }

    /// An error at the last token.
    #[cold]
    pub fn error(&self, message: &str) -> Error {
        let (line, column) = self.place();
        Error(format!("line {line}, column {column}: {message}"))
    }

    /// The line and column of the last token. Columns count characters.
    fn place(&self) -> (usize, usize) {
        let (line, column) = self.origin;
        let passed = &self.text[..self.start];
        let lines =
            count(passed, |before, byte| (byte == b'\r') | (byte == b'\n') & (before != b'\r'));
        let starts_character = |_, byte| !matches!(byte, b'\n' | 0x80..=0xBF);
        if lines == 0 {
            return (line, column + count(passed, starts_character));
        }
        let line_end = passed.iter().rposition(|&byte| ends_line(byte)).unwrap_or(0);
        (line + lines, 1 + count(&passed[line_end..], starts_character))
    }
}
