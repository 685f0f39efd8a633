//! A cursor that goes through the input a byte at a time, and reads more when it has to.

use super::output::send_or_fail;
use crate::error::{Error, Result};
use crate::text::{ends_line, is_space, BYTE_ORDER_MARK, CHUNK, LONGEST_GAP, LONGEST_TOKEN};
use std::io::{ErrorKind, Read};
use std::{io, iter, str};

/// Reads values from text, and says where and why when it cannot.
pub struct Scanner<R = io::Stdin> {
    /// It is `None` once it has ended.
    #[cfg(feature = "submission")]
    source: Option<R>,
    #[cfg(not(feature = "submission"))]
    source: Option<crate::repair::Repair<R>>,
    /// The input from byte 1 on. Byte 0 is the one before that, so that a CRLF is never cut in two.
    text: Vec<u8>,
    /// The last token. Its end is the cursor.
    token: ::std::ops::Range<usize>,
    /// The line and column of byte 1.
    origin: (usize, usize),
}

impl<R: Read> Scanner<R> {
    /// Reads from any reader, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        #[cfg(not(feature = "submission"))]
        let source = crate::repair::Repair::new(source);
        Scanner { source: Some(source), text: vec![b'\n'], token: 1..1, origin: (1, 1) }
    }

    /// Moves to the next token.
    pub(crate) fn advance(&mut self) -> Result {
        self.token.start = self.token.end;
        loop {
            let next = self.token.end + 1;
            match self.text.get(self.token.end) {
                Some(&byte) if !is_space(byte) => self.token.end = next,
                Some(_) if self.token.is_empty() => self.token = next..next,
                None if self.source.is_some() => self.refill()?,
                _ => return Ok(()),
            }
        }
    }

    /// Drops the text before the token, and reads more.
    fn refill(&mut self) -> Result {
        self.origin = self.place();
        self.text.drain(..self.token.start - 1);
        self.token = 1..1 + self.token.len();
        if self.token.len() > LONGEST_TOKEN {
            return Err(self.error_here("a token or line is longer than 64 MiB"));
        }
        send_or_fail();
        let mut chunk = [0; CHUNK];
        match self.source.as_mut().map_or(Ok(0), |it| it.read(&mut chunk)) {
            Ok(0) => self.source = None,
            Ok(length) => self.text.extend(&chunk[..length]),
            Err(why) if why.kind() == ErrorKind::Interrupted => {}
            Err(why) => return Err(self.error_here(&format!("cannot read the input: {why}"))),
        }
        while self.origin == (1, 1) && self.text[1..].starts_with(BYTE_ORDER_MARK) {
            self.text.drain(1..=BYTE_ORDER_MARK.len());
            self.token = 1..1;
        }
        Ok(())
    }

    /// The line and column of the last token. Only the first byte of a character takes a column.
    fn place(&self) -> (usize, usize) {
        let passed = &self.text[1..self.token.start];
        // With no branch in it, this sum is several times as fast.
        let line_ends = |(&a, &b)| u32::from((b == b'\r') | (b == b'\n') & (a != b'\r'));
        let lines: u32 = iter::zip(&self.text, passed).map(line_ends).sum();
        let row = passed.rsplit(|it| b"\r\n".contains(it)).next().unwrap();
        let characters = row.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        let column = if lines == 0 { self.origin.1 } else { 1 };
        (self.origin.0 + lines as usize, column + characters)
    }

    pub(crate) fn error_here(&self, message: &str) -> Error {
        let (line, column) = self.place();
        Error(format!("line {line}, column {column}: {message}"))
    }

    /// The last token. It is empty at the end of the input.
    pub(crate) fn token(&self) -> &[u8] {
        &self.text[self.token.clone()]
    }

    pub(crate) fn parse<T: str::FromStr>(&self) -> Option<T> {
        str::from_utf8(self.token()).ok()?.parse().ok()
    }

    pub(crate) fn token_text(&self) -> Option<&str> {
        str::from_utf8(self.token()).ok()
    }

    /// The byte that lies so far after the cursor.
    fn peek(&mut self, distance: usize) -> Result<Option<u8>> {
        while self.token.end + distance >= self.text.len() && self.source.is_some() {
            self.refill()?;
        }
        Ok(self.text.get(self.token.end + distance).copied())
    }

    /// Moves past one byte if it passes a test, and starts a new token there.
    fn skip(&mut self, test: impl Fn(u8) -> bool) -> Result<bool> {
        self.token.start = self.token.end;
        let passes = self.peek(0)?.is_some_and(test);
        let next = self.token.end + usize::from(passes);
        self.token = next..next;
        Ok(passes)
    }

    /// Makes the token the next line with its end, by the rules of [`Scanner::line`].
    pub(crate) fn advance_line(&mut self) -> Result {
        let is_after_token = !ends_line(self.text[self.token.end - 1]);
        if is_after_token {
            while self.skip(|byte| is_space(byte) && !ends_line(byte))? {}
            self.skip(ends_line)?;
        }
        // The LF of a CRLF is passed only now, since it may not have come when its CR was.
        let is_after_cr = self.text[self.token.end - 1] == b'\r';
        self.skip(|byte| is_after_cr && byte == b'\n')?;
        while let Some(byte) = self.peek(0)? {
            self.token.end += 1;
            if ends_line(byte) {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn has_only_spaces_left(&mut self) -> Result<bool> {
        if self.token.end == 1 && self.peek(0)? == Some(BYTE_ORDER_MARK[0]) {
            // Only a whole mark is dropped.
            self.peek(BYTE_ORDER_MARK.len() - 1)?;
        }
        for distance in 0..=LONGEST_GAP {
            match self.peek(distance)? {
                Some(byte) if is_space(byte) => {}
                other => return Ok(other.is_none()),
            }
        }
        while self.skip(is_space)? {}
        Ok(self.peek(0)?.is_none())
    }

    pub(crate) fn stop_reading(&mut self) {
        self.source = None;
    }

    /// Whether the cursor has come to the end of the text, and not of the input.
    pub(crate) fn is_stuck(&self) -> bool {
        self.token.end == self.text.len() && self.source.is_some()
    }
}
