//! The reader: a cursor over a buffer of bytes. It holds every rule about tokens, lines, places and
//! limits, and the fast path only ever agrees with it.

use crate::buffer::Pending;
use crate::error::{Error, Result};
use crate::output;
use std::io::{ErrorKind, Read};

/// The most that one read asks for.
///
/// It is not a whole number of pages. On AMD Zen 3 the kernel's copy is several times slower when
/// its target lies 1 to 31 bytes further into a page than its source, and glibc starts a large
/// buffer 16 bytes into one. With this size, few reads meet that.
const CHUNK: usize = 60_000;
const LONGEST_TOKEN: usize = 64 << 20;
/// The most white space that looking ahead keeps.
const LONGEST_GAP: usize = 1 << 20;
/// How much of a token an error quotes.
const QUOTED_BYTES: usize = 48;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Always `1 <= start <= end <= filled <= text.len()`.
pub(crate) struct Reader<R> {
    pub source: R,
    /// What is sent before a read may wait.
    pub output: Option<&'static Pending>,
    /// `1..filled` is input. Byte 0 is the one before that, so that a CRLF is never cut in two.
    pub text: Vec<u8>,
    pub filled: usize,
    /// The last token is `start..end`, and `end` is the cursor.
    pub start: usize,
    pub end: usize,
    /// How often the text has changed.
    pub refills: usize,
    /// The line and column of byte 1.
    origin: (usize, usize),
    pub has_ended: bool,
}

/// Space, tab, line feed, vertical tab, form feed or carriage return.
#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline]
fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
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
        let mut text = vec![0; 3 * CHUNK];
        text[0] = b'\n';
        Reader {
            source,
            output: None,
            text,
            filled: 1,
            start: 1,
            end: 1,
            refills: 0,
            origin: (1, 1),
            has_ended: false,
        }
    }

    /// The last token. It is empty at the end of the input.
    #[inline(always)]
    pub fn token(&self) -> &[u8] {
        &self.text[self.start..self.end]
    }

    #[inline(always)]
    pub fn next_token(&mut self) -> Result {
        loop {
            self.skip_while(is_space)?;
            self.take_while(|byte| !is_space(byte))?;
            if self.token().first() != BYTE_ORDER_MARK.first() {
                return Ok(());
            }
            self.trim_byte_order_marks();
            if self.start < self.end {
                return Ok(());
            }
        }
    }

    /// Takes the marks off the front of the token. Files that were joined have one each.
    fn trim_byte_order_marks(&mut self) {
        while self.token().starts_with(BYTE_ORDER_MARK) {
            // Without the byte that starts a character, the mark takes up no column.
            self.text[self.start] = 0x80;
            self.start += BYTE_ORDER_MARK.len();
        }
    }

    /// The next line, by the rules of [`Scanner::line`](crate::Scanner::line).
    pub fn next_line(&mut self) -> Result<Option<String>> {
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
        self.trim_byte_order_marks();
        if self.start == self.filled {
            return Ok(None);
        }
        let line = String::from_utf8(self.token().to_vec());
        let line = line.map_err(|_| self.mismatch("a line in UTF-8"))?;
        self.pass_line_end();
        Ok(Some(line))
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
            if self.refills == 1 {
                self.drop_byte_order_mark()?;
            }
        }
        Ok(false)
    }

    /// Drops the mark that opens the input, so that a file with nothing else in it is at its end.
    fn drop_byte_order_mark(&mut self) -> Result {
        while !self.has_ended && BYTE_ORDER_MARK.starts_with(&self.text[1..self.filled]) {
            self.read_chunk()?;
        }
        if self.text[1..self.filled].starts_with(BYTE_ORDER_MARK) {
            self.text.drain(1..=BYTE_ORDER_MARK.len());
            self.filled -= BYTE_ORDER_MARK.len();
        }
        Ok(())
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
        if let Some(pending) = self.output {
            // A solution may take a read's error for the end of the input, so this one is not returned.
            output::checked(pending.send()).unwrap_or_else(|error| error.fail());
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
        Ok(true)
    }

    fn read_chunk(&mut self) -> Result {
        self.text.resize(self.text.len().max(self.filled + CHUNK), 0);
        match self.source.read(&mut self.text[self.filled..][..CHUNK]) {
            Ok(0) => self.has_ended = true,
            Ok(length) => self.filled += length,
            Err(why) if why.kind() == ErrorKind::Interrupted => {}
            Err(why) => return Err(self.error(&format!("cannot read the input: {why}"))),
        }
        Ok(())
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

    /// An error at the last token.
    #[cold]
    pub fn error(&self, message: &str) -> Error {
        let (line, column) = self.place();
        Error::new(format!("line {line}, column {column}: {message}"))
    }

    /// The error that the last token is not what was `expected`.
    #[cold]
    pub fn mismatch(&self, expected: &str) -> Error {
        let token = self.token();
        let quoted = String::from_utf8_lossy(&token[..token.len().min(QUOTED_BYTES)]);
        let found = match token.len() {
            0 => "the end of the input".into(),
            1..=QUOTED_BYTES => format!("{quoted:?}"),
            _ => format!("{quoted:?}..."),
        };
        Error { is_mismatch: true, ..self.error(&format!("expected {expected}, found {found}")) }
    }
}
