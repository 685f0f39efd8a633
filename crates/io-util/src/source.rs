//! Turns the bytes of a file, however it was saved, into plain text.

use super::*;

/// The most that one read asks for.
///
/// It is not a whole number of pages. On AMD Zen 3 the kernel's copy is several times slower when
/// its target lies 1 to 31 bytes further into a page than its source, and glibc starts a large
/// buffer 16 bytes into one. With this size, few reads meet that.
pub const CHUNK: usize = 60_000;

/// Cleans text as the crate's documentation describes. It remembers what spans two chunks.
#[derive(Default)]
pub struct Source {
    /// Once set, the reader is not asked again.
    pub ended: bool,
    started: bool,
    after_cr: bool,
    /// Decodes a UTF-16 unit, if that is the encoding.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// Bytes that are not yet UTF-8: the start of a UTF-16 character or byte order mark.
    raw: Vec<u8>,
    /// UTF-8 whose meaning depends on what follows it.
    held: Vec<u8>,
}

impl Source {
    /// Puts the next text in `room` and returns its length, 0 at the end. UTF-16 can grow by half
    /// on its way to UTF-8, so `room` must be two chunks long.
    pub fn read(&mut self, reader: &mut impl Read, room: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            let length = match reader.read(&mut room[..CHUNK]) {
                Err(why) if why.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.ended = length == 0;
            if self.is_clean(&room[..length]) {
                self.started = true;
                return Ok(length);
            }
            self.raw.extend(&room[..length]);
            self.decode();
            let text = self.clean();
            if !text.is_empty() {
                return (&text[..]).read(room);
            }
        }
        Ok(0)
    }

    /// A fold has no early exit, so it becomes vector code.
    fn is_clean(&self, chunk: &[u8]) -> bool {
        let pending = self.raw.len() + self.held.len() > 0 || self.after_cr;
        let closing = chunk.iter().rev().take(2).any(|&b| b == 0x1A);
        let bits = chunk.iter().fold(0, |bits, &b| bits | if b == b'\r' { 0xFF } else { b });
        !pending && !closing && self.utf16.is_none() && bits < 0x80
    }

    /// Takes from `held` what can be cleaned by now.
    fn clean(&mut self) -> Vec<u8> {
        let mut text = Vec::new();
        let mut rest = &self.held[..];
        loop {
            let (length, clean): (_, &[u8]) = match rest {
                [] => break,
                [b'\n', ..] if self.after_cr => (1, b""),
                [b'\r', ..] => (1, b"\n"),
                [0xC2, 0xA0, ..] => (2, b" "),
                [0xE2, 0x80, 0x87 | 0xAF, ..] => (3, b" "),
                [0xE2, 0x80, 0x8B, ..] | [0xE2, 0x81, 0xA0, ..] => (3, b""),
                [0xEF, 0xBB, 0xBF, ..] => (3, b""),
                [0xC2 | 0xE2 | 0xEF] | [0xE2, 0x80 | 0x81] | [0xEF, 0xBB] if !self.ended => break,
                [0x1A] | [0x1A, b'\r' | b'\n'] | [0x1A, b'\r', b'\n'] => break,
                [_, tail @ ..] => {
                    let run = 1 + tail.iter().take_while(|&&b| b as i8 >= 32).count();
                    (run, &rest[..run])
                }
            };
            self.after_cr = rest[0] == b'\r';
            text.extend(clean);
            rest = &rest[length..];
        }
        self.held = rest.to_vec();
        text
    }

    /// Moves what it can from `raw` to `held`.
    fn decode(&mut self) {
        match self.raw[..] {
            _ if self.started => {}
            [0xFE | 0xFF] if !self.ended => return,
            [0xFF, 0xFE, ..] => self.utf16 = Some(u16::from_le_bytes),
            [0xFE, 0xFF, ..] => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        self.started = true;
        let Some(unit) = self.utf16 else {
            return self.held.append(&mut self.raw);
        };
        let mut units: Vec<_> = self.raw.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
        if let Some(0xD800..=0xDBFF) = units.last() {
            units.pop();
        }
        self.raw.drain(..2 * units.len());
        if self.ended && !self.raw.is_empty() {
            units.push(0xFFFD);
        }
        self.held.extend(String::from_utf16_lossy(&units).bytes());
    }
}

/// Cleaning gives the same text, so only this test can tell that plain input is spared it.
#[test]
fn plain_text_takes_the_fast_path() {
    assert!(Source::default().is_clean(b"1 2\t~\x7F\n"));
}
