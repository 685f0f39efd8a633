//! Finds tokens in a fixed buffer, and knows where in the input they stand.

use super::*;

/// A cursor over streamed text.
///
/// A refill marks the white space of each whole 64 bytes in a bit mask. A token is then the gap
/// between two set bits, so finding one never waits for the text of the one before it. The ends of
/// the buffer, and reads that are not of tokens, go byte by byte through [`Lexer::seek`].
pub struct Lexer<R> {
    reader: R,
    source: Source,
    /// The buffer, of which `1..filled` has been read. Byte 0 is the one that came before those.
    text: Vec<u8>,
    filled: usize,
    /// The last token is `start..end`, and `end` is the cursor. A refill drops the text before it.
    start: usize,
    end: usize,
    masks: Vec<u64>,
    /// Where the mask in use starts. It is past the end unless the cursor is on white space.
    block: usize,
    /// The bits of that mask that lie after the cursor.
    ahead: u64,
    /// The line and column of byte 1.
    origin: (usize, usize),
}

/// Counts the pairs of neighbours that pass a test. It goes in runs short enough for a byte to hold
/// the sum, which makes for fast vector code.
fn count(text: &[u8], test: impl Fn((&u8, &u8)) -> bool) -> usize {
    let runs = text.chunks(224).zip(text[1..].chunks(224));
    runs.map(|(a, b)| a.iter().zip(b).map(|it| test(it) as u8).sum::<u8>() as usize).sum()
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Lexer<R> {
    pub fn new(reader: R) -> Self {
        let (source, masks, block, ahead) = Default::default();
        let (mut text, filled, start, end) = (vec![0; 3 * CHUNK], 1, 1, 1);
        text[0] = b'\n';
        Lexer { reader, source, text, filled, start, end, masks, block, ahead, origin: (1, 1) }
    }

    /// The last token. It is empty at the end of the input.
    pub fn token(&self) -> &[u8] {
        &self.text[self.start..self.end]
    }

    /// The last token, if it is known to be UTF-8 without a look at it.
    #[inline(always)]
    pub fn ascii(&self) -> Option<&str> {
        // SAFETY: ASCII is UTF-8.
        (!self.source.wide).then(|| unsafe { std::str::from_utf8_unchecked(self.token()) })
    }

    /// Moves to the next token, which on a terminal has to be among the lines that are read already.
    pub fn advance_last(&mut self, terminal: bool) -> Result {
        self.source.ended |= terminal;
        self.advance()
    }

    /// Moves to the next token.
    pub fn advance(&mut self) -> Result {
        if !self.step() {
            self.seek(false, |b| !is_space(b))?;
            self.seek(true, is_space)?;
            self.block = self.end & !63;
            self.ahead = self.masks.get(self.end / 64).unwrap_or(&0) & (!1 << (self.end % 64));
        }
        Ok(())
    }

    /// Moves to the next token if the masks reach that far.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        loop {
            while self.ahead == 0 {
                self.block += 64;
                // Otherwise the compiler fetches the vector's address and length for every token.
                let masks = std::hint::black_box(&self.masks);
                let Some(&mask) = masks.get(self.block / 64) else { return false };
                self.ahead = mask;
            }
            self.start = self.end + 1;
            self.end = self.block + self.ahead.trailing_zeros() as usize;
            self.ahead &= self.ahead - 1;
            if self.start < self.end {
                return true;
            }
        }
    }

    /// Whether the last token is negative, and its size, in the usual case: 1 to 19 digits, which
    /// always fit, after an optional minus. `None` does not mean that it is no integer.
    ///
    /// A `tiny` type most often holds the cells of a grid, so one digit gets a path of its own.
    #[inline(always)]
    pub fn integer(&self, signed: bool, tiny: bool) -> Option<(bool, u64)> {
        let text = self.text.get(..self.end)?;
        let (first, length) = (*text.get(self.start)?, self.end - self.start);
        if tiny && length == 1 && first.is_ascii_digit() {
            return Some((false, first as u64 - 48));
        }
        let (high, low) = text[self.end.checked_sub(20)?..].split_at(4);
        let minus = signed && first == b'-';
        let size = match length - minus as usize {
            count @ 1..=3 => short(&low[12..], count)?,
            count @ 4..=16 => decimal(low, count)?,
            count @ 17..=19 => short(high, count - 16)? * 10u64.pow(16) + decimal(low, 16)?,
            _ => return None,
        };
        Some((minus, size))
    }

    /// Moves the cursor to the first byte that `stop` accepts, and tells whether there is one.
    /// The bytes on the way join the token if `keep` is set. Otherwise a new token starts there.
    fn seek(&mut self, keep: bool, stop: impl Fn(u8) -> bool) -> Result<bool> {
        (self.block, self.ahead) = (usize::MAX / 2, 0);
        loop {
            let rest = &self.text[self.end..self.filled];
            let found = rest.iter().position(|&b| stop(b));
            self.end += found.unwrap_or(rest.len());
            if !keep {
                self.start = self.end;
            }
            if self.end - self.start > 64 << 20 {
                return Err(self.error("a token or line is longer than 64 MiB"));
            }
            if found.is_some() || !self.refill()? {
                return Ok(found.is_some());
            }
        }
    }

    /// Makes the next line the token, and tells whether there is one. [`Scanner::line`] has the rules.
    pub fn line(&mut self) -> Result<bool> {
        let after_token = !ends_line(self.text[self.end - 1]);
        if after_token && self.seek(false, |byte| ends_line(byte) || !is_space(byte))? {
            self.end += usize::from(ends_line(self.text[self.end]));
        }
        if self.seek(false, |_| true)? {
            self.end += usize::from(self.text[self.end - 1..].starts_with(b"\r\n"));
        }
        self.start = self.end;
        Ok(self.seek(true, ends_line)? || self.start < self.end)
    }

    /// Moves past the end of the line that is the token. The LF of a CRLF may be yet to come, so
    /// the next line passes that.
    pub fn pass_line_end(&mut self) {
        self.end = self.filled.min(self.end + 1);
    }

    pub fn at_end(&mut self) -> Result<bool> {
        let mut spaces = 0;
        loop {
            let ahead = &self.text[self.end + spaces..self.filled];
            if !ahead.iter().all(|&byte| is_space(byte)) {
                return Ok(false);
            }
            spaces += ahead.len();
            if spaces > 1 << 20 {
                return Ok(!self.seek(false, |byte| !is_space(byte))?);
            }
            (self.block, self.ahead) = (usize::MAX / 2, 0);
            if !self.refill()? {
                return Ok(true);
            }
        }
    }

    /// Tells whether more may have come. This makes the masks anew, so `block` must have been put out of their range.
    fn refill(&mut self) -> Result<bool> {
        if self.source.ended {
            return Ok(false);
        }
        let used = self.start - 1;
        if used > 0 {
            self.origin = self.place();
            self.text.copy_within(used..self.filled, 0);
            (self.filled, self.start, self.end) = (self.filled - used, 1, self.end - used);
            self.masks.clear();
        }
        self.text.resize(self.text.len().max(self.filled + 2 * CHUNK), 0);
        let read = self.source.read(&mut self.reader, &mut self.text[self.filled..]);
        self.filled += read.map_err(|why| self.error(&format!("cannot read the input: {why}")))?;
        let new = &self.text[64 * self.masks.len()..self.filled];
        self.masks.extend(new.chunks_exact(64).map(spaces));
        Ok(true)
    }

    /// The line and column of the last token. Columns count characters.
    fn place(&self) -> (usize, usize) {
        let (text, (line, column)) = (&self.text[..self.start], self.origin);
        let more = count(text, |(&a, &b)| (b == b'\r') | (b == b'\n') & (a != b'\r'));
        let last = if more > 0 { text.iter().rposition(|&b| ends_line(b)) } else { None };
        let width = count(&text[last.unwrap_or(0)..], |(_, &b)| b >> 6 != 2 && b != b'\n');
        (line + more, width + last.map_or(column, |_| 1))
    }

    /// An error at the last token.
    pub fn error(&self, message: &str) -> Error {
        let (line, column) = self.place();
        Error::new(format!("line {line}, column {column}: {message}"))
    }
}

/// Whatever the fast path declines is read correctly by the slow one, so only this test can tell
/// that it does not decline too much.
#[test]
fn usual_integers_take_the_fast_path() {
    let sizes = (0..19).map(|zeros| 7 * 10u64.pow(zeros) + u64::from(zeros));
    let values: Vec<_> = sizes.flat_map(|size| [(false, size), (true, size)]).collect();
    let word = |&(minus, size): &(bool, u64)| format!("{}{size} ", if minus { "-" } else { "" });
    let text = format!("{:64} {}{:64}", "first", values.iter().map(word).collect::<String>(), "");
    for tiny in [false, true] {
        let mut lexer = Lexer::new(text.as_bytes());
        lexer.advance().unwrap();
        for &value in &values {
            assert!(lexer.step());
            assert_eq!(lexer.integer(true, tiny), Some(value));
        }
    }
}
