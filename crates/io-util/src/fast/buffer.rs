//! An output buffer that is written without a lock, and can still be sent by anyone.
//!
//! Its one writer, the [`Buffer`], only appends, and then publishes the new length. A sender holds the
//! lock and reads only published bytes. The writer starts again from the front only under that lock.
//! So no byte is ever read and written at once.

use crate::error::{fail, Error, Result};
use std::io::{self, Write};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{process, slice};

/// Zeros of this size come fresh from the system, and cost nothing until they are used.
const CAPACITY: usize = 256 << 10;
/// The buffer is sent once it holds more than this, which is nearly all that a pipe takes.
const FULL: usize = 65_000;
/// Integers are written in groups of four digits.
pub(crate) const GROUP: u32 = 10_000;
/// Enough for any integer with its sign, and the byte after it.
const INTEGER_ROOM: usize = 64;

/// What has been written and not yet sent.
struct Pending {
    /// `CAPACITY` bytes that are never freed. It never changes, and is atomic only to be `Sync`.
    bytes: AtomicPtr<u8>,
    published: AtomicUsize,
    /// How many of the published bytes have been sent.
    sent: Mutex<usize>,
}

/// That of the newest [`Buffer`].
static PENDING: Mutex<Option<&Pending>> = Mutex::new(None);

/// Sends what has been written. Any thread may call it at any time.
pub(crate) fn send() -> io::Result<()> {
    let pending = *PENDING.lock().unwrap();
    pending.map_or(Ok(()), |pending| pending.send_and_hold().1)
}

#[inline]
pub(crate) fn checked(result: io::Result<()>) -> Result {
    result.map_err(|why| match why.kind() {
        io::ErrorKind::BrokenPipe => process::exit(0),
        _ => Error(format!("cannot write the output: {why}")),
    })
}

pub(crate) fn send_or_fail() {
    checked(send()).unwrap_or_else(|error| fail(&error.0));
}

impl Pending {
    fn send_and_hold(&self) -> (MutexGuard<'_, usize>, io::Result<()>) {
        let mut sent = self.sent.lock().unwrap_or_else(PoisonError::into_inner);
        let published = self.published.load(Ordering::Acquire);
        if published == *sent {
            return (sent, Ok(()));
        }
        // SAFETY: the writer has finished these bytes, and cannot return to them while we hold the lock.
        let bytes = unsafe { slice::from_raw_parts(self.bytes.load(Ordering::Relaxed), published) };
        let mut stdout = io::stdout();
        let result = stdout.write_all(&bytes[*sent..]).and_then(|()| stdout.flush());
        *sent = published;
        (sent, result)
    }
}

/// The only writer of its `Pending`.
pub(crate) struct Buffer {
    pending: &'static Pending,
    /// Copies of what `pending` has, which the compiler can keep in registers.
    bytes: AtomicPtr<u8>,
    length: usize,
}

impl Write for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.room()?;
        let length = bytes.len().min(FULL);
        room[..length].copy_from_slice(&bytes[..length]);
        self.publish(length);
        Ok(length)
    }

    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        let (mut sent, result) = self.pending.send_and_hold();
        self.pending.published.store(0, Ordering::Release);
        *sent = 0;
        self.length = 0;
        result
    }
}

impl Buffer {
    pub fn new() -> Self {
        let bytes = vec![0; CAPACITY].leak().as_mut_ptr();
        let pending = Pending { bytes: bytes.into(), published: 0.into(), sent: 0.into() };
        let pending = Box::leak(Box::new(pending));
        *PENDING.lock().unwrap() = Some(pending);
        Buffer { pending, bytes: bytes.into(), length: 0 }
    }

    /// The `FULL` bytes after those that are published.
    #[inline(always)]
    fn room(&mut self) -> io::Result<&mut [u8]> {
        if self.length > FULL {
            self.flush()?;
        }
        // SAFETY: `length + FULL` is within `CAPACITY`. No sender reads past `length`, there is no
        // other writer, and `publish` needs `self`, so this borrow has ended by then.
        Ok(unsafe { slice::from_raw_parts_mut(self.bytes.get_mut().add(self.length), FULL) })
    }

    /// `added` bytes of the room have been written.
    #[inline(always)]
    fn publish(&mut self, added: usize) {
        self.length += added;
        self.pending.published.store(self.length, Ordering::Release);
    }

    /// Writes an integer and the byte `end`. For -1234567 the `leading` group is 123, and `others`
    /// is `[4567]`; a longer list has the lowest group first.
    #[inline(always)]
    pub fn integer(
        &mut self,
        is_negative: bool,
        leading: u32,
        others: &[u32],
        end: u8,
    ) -> io::Result<()> {
        let room = &mut self.room()?[..INTEGER_ROOM];
        // Writing more than is needed, and then counting less of it, takes no branch.
        room[0] = b'-';
        let mut length = usize::from(is_negative);

        let digits = DIGITS[leading as usize];
        // The last digit counts as not zero, so that 0 keeps one.
        let values = digits & 0x000F_0F0F | 0x0100_0000;
        let zeros = values.trailing_zeros() as usize / 8;
        room[length..length + 4].copy_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
        length += 4 - zeros;

        for &group in others.iter().rev() {
            room[length..length + 4].copy_from_slice(&DIGITS[group as usize].to_le_bytes());
            length += 4;
        }
        room[length] = end;
        self.publish(length + 1);
        Ok(())
    }
}

/// The text of each group, with the first digit in the lowest byte: `DIGITS[42]` is `"0042"`.
static DIGITS: [u32; GROUP as usize] = {
    let mut table = [0; GROUP as usize];
    let mut group = 0;
    while group < GROUP {
        let digits = [group / 1000, group / 100 % 10, group / 10 % 10, group % 10];
        let values = digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24;
        table[group as usize] = values | u32::from_le_bytes(*b"0000");
        group += 1;
    }
    table
};
