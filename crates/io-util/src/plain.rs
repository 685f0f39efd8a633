//! A small, ordinary reader and writer, for a submission that people will read.

use super::*;
pub use std::io::BufWriter as Buffer;

/// Takes tokens from the input, a byte at a time.
pub struct Lexer<R> {
    bytes: io::Bytes<io::BufReader<R>>,
    /// The next byte, or the end, once it has been read.
    ahead: Option<Option<u8>>,
    token: Vec<u8>,
    /// The white space that `at_end` has passed, last byte first, and whether a token came before it.
    gap: Option<(Vec<u8>, bool)>,
    /// The line and column of the token, and of the next byte.
    place: (usize, usize),
    next: (usize, usize),
    last: u8,
}

impl<R: Read> Lexer<R> {
    pub fn new(reader: R) -> Self {
        let bytes = io::BufReader::new(reader).bytes();
        Lexer { bytes, ahead: None, token: vec![], gap: None, place: (1, 1), next: (1, 1), last: 0 }
    }

    /// The last token. It is empty at the end of the input.
    pub fn token(&self) -> &[u8] {
        &self.token
    }

    pub fn ascii(&self) -> Option<&str> {
        None
    }

    pub fn step(&mut self) -> bool {
        false
    }

    /// Moves to the next token.
    pub fn advance(&mut self) -> Result {
        while self.take(is_space)?.is_some() {}
        self.token.clear();
        (self.gap, self.place) = (None, self.next);
        self.extend(|byte| !is_space(byte))
    }

    /// Moves to the next token, which on a terminal has to be on this line.
    pub fn advance_last(&mut self, terminal: bool) -> Result {
        while terminal && self.next.1 > 1 && self.take(is_space)?.is_some() {}
        self.token.clear();
        if terminal && self.next.1 == 1 {
            Ok(())
        } else {
            self.advance()
        }
    }

    /// Makes the next line the token, and tells whether there is one. [`Scanner::line`] has the rules.
    pub fn line(&mut self) -> Result<bool> {
        let (mut gap, mut after_token) = self.gap.take().unwrap_or((vec![], self.next.1 > 1));
        while after_token {
            let byte = gap.pop().map_or_else(|| self.space(), |byte| Ok(Some(byte)))?;
            after_token = byte.is_some_and(|byte| byte != b'\n');
        }
        self.token.clear();
        while let Some(byte) = gap.pop() {
            if byte == b'\n' {
                self.gap = Some((gap, false));
                return Ok(true);
            }
            self.token.push(byte);
        }
        self.place = (self.next.0, self.next.1 - self.token.len());
        if self.last == b'\r' {
            self.take(|byte| byte == b'\n')?;
        }
        self.extend(|byte| byte != b'\n' && byte != b'\r')?;
        Ok(self.take(is_space)?.is_some() || !self.token.is_empty())
    }

    /// `line` has done so already.
    pub fn pass_line_end(&mut self) {}

    pub fn at_end(&mut self) -> Result<bool> {
        let (mut gap, mut after_token) = self.gap.take().unwrap_or((vec![], self.next.1 > 1));
        let mut more = Vec::new();
        while let Some(byte) = self.space()? {
            more.push(byte);
            if more.len() > 1 << 20 {
                while self.take(is_space)?.is_some() {}
                (more, after_token) = (Vec::new(), false);
            }
        }
        gap.splice(..0, more.into_iter().rev());
        self.gap = Some((gap, after_token));
        Ok(self.ahead == Some(None))
    }

    /// Takes a byte of white space. Any line end comes as one LF.
    fn space(&mut self) -> Result<Option<u8>> {
        if self.last == b'\r' {
            self.take(|byte| byte == b'\n')?;
        }
        Ok(self.take(is_space)?.map(|byte| if byte == b'\r' { b'\n' } else { byte }))
    }

    /// Adds bytes to the token for as long as they are `wanted`.
    fn extend(&mut self, wanted: fn(u8) -> bool) -> Result {
        while let Some(byte) = self.take(wanted)? {
            self.token.push(byte);
            if self.token.len() > 64 << 20 {
                return Err(self.error("a token or line is longer than 64 MiB"));
            }
            // A byte order mark.
            if self.token == b"\xEF\xBB\xBF" {
                (self.token, self.next) = (vec![], self.place);
            }
        }
        Ok(())
    }

    /// Takes the next byte, if it is `wanted`.
    fn take(&mut self, wanted: fn(u8) -> bool) -> Result<Option<u8>> {
        if self.ahead.is_none() {
            let (read, next) = (self.bytes.next().transpose(), self.next);
            self.ahead =
                Some(read.map_err(|why| at(next, &format!("cannot read the input: {why}")))?);
        }
        let Some(byte) = self.ahead.flatten().filter(|&byte| wanted(byte)) else { return Ok(None) };
        match (self.last, byte) {
            (b'\r', b'\n') | (_, 0x80..=0xBF) => {}
            (_, b'\r' | b'\n') => self.next = (self.next.0 + 1, 1),
            _ => self.next.1 += 1,
        }
        (self.ahead, self.last) = (None, byte);
        Ok(Some(byte))
    }

    /// An error at the last token.
    pub fn error(&self, message: &str) -> Error {
        at(self.place, message)
    }
}

fn at((line, column): (usize, usize), message: &str) -> Error {
    Error::new(format!("line {line}, column {column}: {message}"))
}
