//! Turns the bytes of a file, however it was saved, into plain text.

use super::*;

/// The most that one read asks for.
///
/// It is not a whole number of pages. On AMD Zen 3 the kernel's copy is several times slower when
/// its target lies 1 to 31 bytes further into a page than its source, and glibc starts a large
/// buffer 16 bytes into one. With this size, few reads meet that.
pub const CHUNK: usize = 60_000;

/// Repairs text as the crate's documentation describes, but for line ends, which the lexer knows.
#[derive(Default)]
pub struct Source {
    /// Once set, the reader is not asked again.
    pub ended: bool,
    /// Until this is set, all text has been ASCII.
    pub wide: bool,
    /// The first two bytes, which may say that all is UTF-16.
    mark: Vec<u8>,
    /// Bytes whose meaning depends on what follows them: before they are decoded, and after.
    raw: Vec<u8>,
    held: Vec<u8>,
}

impl Source {
    /// Puts the next text in `room` and returns its length, which may be 0 before the end. UTF-16
    /// can grow by half on its way to UTF-8, so `room` must be two chunks long.
    pub fn read(&mut self, reader: &mut impl Read, room: &mut [u8]) -> io::Result<usize> {
        let chunk = match reader.read(&mut room[..CHUNK]) {
            Err(why) if why.kind() == io::ErrorKind::Interrupted => return Ok(0),
            length => &room[..length?],
        };
        self.ended = chunk.is_empty();
        self.mark.extend(chunk.iter().take(2 - self.mark.len()));
        let plain = chunk.is_ascii() && chunk.iter().rev().take(3).all(|&b| b != 26);
        if plain && self.held.is_empty() && self.mark.first() < Some(&0xFE) {
            return Ok(chunk.len());
        }
        self.raw.extend(chunk);
        match self.mark[..] {
            [0xFF, 0xFE] => self.decode(u16::from_le_bytes),
            [0xFE, 0xFF] => self.decode(u16::from_be_bytes),
            [0xFE | 0xFF] if !self.ended => {}
            _ => self.held.append(&mut self.raw),
        }
        self.repair().as_slice().read(room)
    }

    /// Moves the whole characters of UTF-16 from `raw` to `held`.
    fn decode(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut units: Vec<_> = self.raw.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
        if let Some(0xD800..=0xDBFF) = units.last() {
            units.pop();
        }
        self.raw.drain(..2 * units.len());
        units.extend(self.raw.first().filter(|_| self.ended).map(|_| 0xFFFD));
        self.held.extend(String::from_utf16_lossy(&units).bytes());
    }

    /// Takes as much of `held` as can be repaired by now. A closing mark (26) is never taken.
    fn repair(&mut self) -> Vec<u8> {
        let (mut text, mut done) = (&self.held[..], vec![]);
        loop {
            let (length, meant) = match *text {
                [] | [26] | [26, b'\r' | b'\n'] | [26, b'\r', b'\n'] => break,
                [0xC2 | 0xE2 | 0xEF] | [0xE2, 0x80 | 0x81] | [0xEF, 0xBB] if !self.ended => break,
                [0xC2, 0xA0, ..] => (2, Some(b' ')),
                [0xE2, 0x80, 0x87 | 0xAF, ..] => (3, Some(b' ')),
                [0xE2, 0x80, 0x8B, ..] | [0xE2, 0x81, 0xA0, ..] | [0xEF, 0xBB, 0xBF, ..] => {
                    (3, None)
                }
                [byte, ..] => (1, Some(byte)),
            };
            done.extend(meant);
            text = &text[length..];
        }
        self.held = text.to_vec();
        self.wide |= !done.is_ascii();
        done
    }
}
