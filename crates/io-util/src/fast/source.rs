//! Turns the bytes of a file, however it was saved, into plain text.

use super::*;

/// The most that one read asks for.
///
/// It is not a whole number of pages. On AMD Zen 3 the kernel's copy is several times slower when
/// its target lies 1 to 31 bytes further into a page than its source, and glibc starts a large
/// buffer 16 bytes into one. With this size, few reads meet that.
pub const CHUNK: usize = 60_000;

/// Repairs text as the crate's documentation describes, except that it may leave the CR of a CRLF.
#[derive(Default)]
pub struct Source {
    /// Once set, the reader is not asked again.
    pub ended: bool,
    /// Until this is set, all text has been ASCII.
    pub wide: bool,
    after_cr: bool,
    /// The first two bytes, which may say that all is UTF-16.
    mark: Vec<u8>,
    /// Bytes whose meaning depends on what follows them.
    held: Vec<u8>,
}

impl Source {
    /// Puts the next text in `room` and returns its length, which may be 0 before the end. UTF-16
    /// can grow by half on its way to UTF-8, so `room` must be two chunks long.
    pub fn read(&mut self, reader: &mut impl Read, room: &mut [u8]) -> io::Result<usize> {
        let length = match reader.read(&mut room[..CHUNK]) {
            Err(why) if why.kind() == io::ErrorKind::Interrupted => return Ok(0),
            result => result?,
        };

        let chunk = &room[..length];
        self.ended = length == 0;
        self.mark.extend(chunk.iter().take(2 - self.mark.len()));
        if self.held.is_empty() && !self.after_cr && is_plain(chunk) && self.mark[0] < 0xFE {
            return Ok(length);
        }
        self.held.extend(chunk);
        let unit = match self.mark[..] {
            [0xFF, 0xFE] => u16::from_le_bytes,
            [0xFE, 0xFF] => u16::from_be_bytes,
            [0xFE | 0xFF] if !self.ended => return Ok(0),
            _ => return self.repair(&self.held.clone(), 1, 0).as_slice().read(room),
        };
        let mut units: Vec<_> = self.held.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
        if let Some(0xD800..=0xDBFF) = units.last() {
            units.pop();
        }
        let cut = self.held.len() - 2 * units.len();
        units.extend((self.ended && cut > 0).then_some(0xFFFD));
        self.repair(String::from_utf16_lossy(&units).as_bytes(), 2, cut).as_slice().read(room)
    }

    /// Repairs as much of `held` as can be by now. `text` is that in UTF-8: each byte that has to
    /// wait was `width` bytes there, and `cut` more follow them.
    fn repair(&mut self, mut text: &[u8], width: usize, cut: usize) -> Vec<u8> {
        let mut done = Vec::new();
        loop {
            let (length, meant) = match *text {
                [] | [26] | [26, b'\r' | b'\n'] | [26, b'\r', b'\n'] => break,
                [0xC2 | 0xE2 | 0xEF] | [0xE2, 0x80 | 0x81] | [0xEF, 0xBB] if !self.ended => break,
                [b'\n', ..] if self.after_cr => (1, None),
                [b'\r', ..] => (1, Some(b'\n')),
                [0xC2, 0xA0, ..] => (2, Some(b' ')),
                [0xE2, 0x80, 0x87 | 0xAF, ..] => (3, Some(b' ')),
                [0xE2, 0x80, 0x8B, ..] | [0xE2, 0x81, 0xA0, ..] => (3, None),
                [0xEF, 0xBB, 0xBF, ..] => (3, None),
                [byte, ..] => (1, Some(byte)),
            };
            self.after_cr = text[0] == b'\r';
            done.extend(meant);
            text = &text[length..];
        }
        self.held.drain(..self.held.len() - width * text.len() - cut);
        self.wide |= !done.is_ascii();
        done
    }
}

/// Whether a chunk is ASCII, with no closing mark (26) and no CR but before LF. A fold has no early
/// exit, so it becomes vector code.
fn is_plain(chunk: &[u8]) -> bool {
    let odd = |(&a, &b): (&u8, &u8)| a | (((a == b'\r') & (b != b'\n')) as u8) << 7;
    let end = &chunk[chunk.len().saturating_sub(3)..];
    let bits = || chunk.iter().zip(&chunk[1..]).fold(0, |all, it| all | odd(it));
    matches!(end, [.., 0..=12 | 14..=127]) && !end.contains(&26) && bits() < 128
}

/// Repair gives the same text, so only this test can tell that plain input is spared it.
#[test]
fn plain_text_takes_the_fast_path() {
    assert!(is_plain(b"1 2\t~\x7F\n3\r\n4"));
}
