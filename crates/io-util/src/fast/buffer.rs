//! An output buffer that integers are written straight into.

use super::*;

/// Its bytes, how many of them are used, and where they go.
pub struct Buffer<W>(Vec<u8>, usize, W);

impl<W: Write> Write for Buffer<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.room()?.write(bytes)?;
        self.1 += length;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.2.write_all(&self.0[..std::mem::take(&mut self.1)]).and(self.2.flush())
    }
}

impl<W: Write> Buffer<W> {
    /// Zeros of this size come fresh from the system, and cost nothing until they are used.
    pub fn new(writer: W) -> Self {
        Buffer(vec![0; 1 << 18], 0, writer)
    }

    /// At least enough for any integer.
    #[inline]
    fn room(&mut self) -> io::Result<&mut [u8]> {
        if self.1 > 65_000 {
            self.flush()?;
        }
        Ok(&mut self.0[self.1..])
    }

    /// Writes an integer, given in base 10,000: its first digit, and the others from the last on.
    /// To write a whole word and then take less of it needs no branch.
    #[inline(always)]
    pub fn number(&mut self, minus: bool, head: u32, rest: &[u32], end: u8) -> io::Result<()> {
        let room = &mut self.room()?[..64];
        let first = FOURS[head as usize];
        let zeros = (first & 0x0F0F0F | 1 << 24).trailing_zeros() as usize / 8;
        let mut at = minus as usize;
        room[0] = b'-';
        room[at..at + 4].copy_from_slice(&(first >> (8 * zeros)).to_le_bytes());
        at += 4 - zeros;
        for &n in rest.iter().rev() {
            room[at..at + 4].copy_from_slice(&FOURS[n as usize].to_le_bytes());
            at += 4;
        }
        room[at] = end;
        self.1 += at + 1;
        Ok(())
    }
}

/// The four digits of each number below 10,000, the first in the lowest byte. They are those of a
/// tenth of it, moved down, and one more.
static FOURS: [u32; 10_000] = {
    let (mut fours, mut n) = ([0x3030_3030; 10_000], 0);
    while n < 10_000 {
        fours[n] = fours[n / 10] >> 8 | (48 + n as u32 % 10) << 24;
        n += 1;
    }
    fours
};
