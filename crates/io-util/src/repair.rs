//! Mends the text of a file, however it was saved or pasted, before the reader sees it.

use std::collections::VecDeque;
use std::io::{self, Read};

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// Too little has been read to tell.
    Unknown,
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// Gives UTF-8, with plain spaces for a web page's, and with no invisible marks.
///
/// Bytes move from `undecoded` to `unmended` to `ready`. They stay behind only while their meaning
/// depends on what follows them, so no read waits for more than it needs.
pub(crate) struct Repair<R> {
    source: R,
    encoding: Encoding,
    undecoded: Vec<u8>,
    unmended: Vec<u8>,
    ready: VecDeque<u8>,
    has_ended: bool,
}

impl<R: Read> Read for Repair<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() && !self.has_ended {
            let length = self.source.read(room)?;
            let chunk = &room[..length];
            self.has_ended = chunk.is_empty();
            if self.needs_no_repair(chunk) {
                self.encoding = Encoding::Utf8;
                return Ok(length);
            }
            self.undecoded.extend(chunk);
            self.decode();
            self.mend();
        }
        self.ready.read(room)
    }
}

impl<R> Repair<R> {
    pub fn new(source: R) -> Self {
        Repair {
            source,
            encoding: Encoding::Unknown,
            undecoded: Vec::new(),
            unmended: Vec::new(),
            ready: VecDeque::new(),
            has_ended: false,
        }
    }

    fn needs_no_repair(&self, chunk: &[u8]) -> bool {
        matches!(self.encoding, Encoding::Unknown | Encoding::Utf8)
            && self.undecoded.is_empty()
            && self.unmended.is_empty()
            && chunk.is_ascii()
    }

    fn decode(&mut self) {
        if self.encoding == Encoding::Unknown {
            self.encoding = match self.undecoded[..] {
                [0xFF, 0xFE, ..] => Encoding::Utf16Little,
                [0xFE, 0xFF, ..] => Encoding::Utf16Big,
                [0xFF | 0xFE] if !self.has_ended => Encoding::Unknown,
                _ => Encoding::Utf8,
            };
        }
        match self.encoding {
            Encoding::Unknown => {}
            Encoding::Utf8 => self.unmended.append(&mut self.undecoded),
            Encoding::Utf16Little => self.decode_utf16(u16::from_le_bytes),
            Encoding::Utf16Big => self.decode_utf16(u16::from_be_bytes),
        }
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let pairs = self.undecoded.chunks_exact(2);
        let mut units: Vec<u16> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
        // The first half of a surrogate pair waits for the second.
        if let Some(0xD800..=0xDBFF) = units.last() {
            units.pop();
        }
        self.undecoded.drain(..2 * units.len());
        if self.has_ended && !self.undecoded.is_empty() {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
        self.unmended.extend(String::from_utf16_lossy(&units).bytes());
    }

    fn mend(&mut self) {
        let mut text = &self.unmended[..];
        loop {
            let (length, meant) = match *text {
                [] => break,
                // The start of one of the characters below.
                [0xC2 | 0xE2 | 0xEF] | [0xE2, 0x80 | 0x81] | [0xEF, 0xBB] if !self.has_ended => {
                    break
                }
                // No-break spaces: U+00A0, U+2007 and U+202F.
                [0xC2, 0xA0, ..] => (2, Some(b' ')),
                [0xE2, 0x80, 0x87 | 0xAF, ..] => (3, Some(b' ')),
                // Invisible marks: U+200B, U+2060 and U+FEFF.
                [0xE2, 0x80, 0x8B, ..] | [0xE2, 0x81, 0xA0, ..] | [0xEF, 0xBB, 0xBF, ..] => {
                    (3, None)
                }
                [byte, ..] => (1, Some(byte)),
            };
            self.ready.extend(meant);
            text = &text[length..];
        }
        self.unmended = text.to_vec();
    }
}
