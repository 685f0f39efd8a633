//! The entry point, the scanner and the output of the default build.

use super::buffer::{checked, send, send_or_fail, Buffer};
use super::index::Index;
use super::reader::Reader;
use crate::error::{fail, Error, Result};
use std::fmt;
use std::io::{self, Read, Write};
use std::str;

/// Reads values from text, and says where and why when it cannot.
///
/// No read waits for more input than it needs, so a program can answer someone who types.
///
/// ```
/// let mut input = io_util::Scanner::new("2 1.5 pear\n10 20\n".as_bytes());
/// let (count, weight, fruit): (usize, f64, String) = input.read()?;
/// assert_eq!((weight, fruit.as_str()), (1.5, "pear"));
/// assert_eq!(input.row::<u32>(count)?, [10, 20]);
/// input.finish()?;
/// # Ok::<(), io_util::Error>(())
/// ```
pub struct Scanner<R = io::Stdin> {
    pub(crate) reader: Reader<R>,
    /// Every move of the reader goes through the index, which may know a shorter way.
    pub(crate) index: Index,
}

/// Buffered standard output. `write!` and `writeln!` work on it with no import.
///
/// `println!` goes round the buffer, so under `cargo run`, mixing the two changes the order of lines.
pub struct Output {
    pub(crate) buffer: Buffer,
}

struct SendOnDrop;

impl Drop for SendOnDrop {
    fn drop(&mut self) {
        let _ = send();
    }
}

/// Runs a solution on standard input and output.
///
/// The output is sent when its buffer is full, before a read that may wait, and at the end.
///
/// An error, a failed write included, becomes one line on stderr and exit status 1. If the output
/// is a pipe that its reader has closed, the program ends quietly.
///
/// What was written also comes out if `solve` panics or calls [`Output::exit`]. In a build with
/// `panic = "abort"`, a panic loses what has not been sent. `std::process::exit` loses nothing in a
/// submission; under `cargo run` that is certain only on this thread, on Linux with glibc.
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result) {
    // `process::exit` drops what is local to its thread, and a panic what is on the stack.
    thread_local!(static ON_EXIT: SendOnDrop = const { SendOnDrop });
    let _on_panic = ON_EXIT.with(|_| SendOnDrop);

    let mut input = Scanner::new(io::stdin());
    input.reader.may_wait = !stdin_is_file();
    let result = solve(&mut input, &mut Output { buffer: Buffer::new() });
    send_or_fail();
    result.unwrap_or_else(|error| fail(&error.0));
}

#[cfg(unix)]
fn stdin_is_file() -> bool {
    use std::{fs::File, os::fd::AsFd};
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    stdin.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.is_file())
}

/// On Windows `is_file` does not rule out a pipe, and that mistake would stall a dialogue.
#[cfg(not(unix))]
fn stdin_is_file() -> bool {
    false
}

impl<R: Read> Scanner<R> {
    /// Reads from any reader, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Scanner { reader: Reader::new(reader), index: Index::default() }
    }

    /// Moves to the next token.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Result {
        self.index.advance(&mut self.reader)
    }

    pub(crate) fn advance_line(&mut self) -> Result {
        self.index.move_reader(&mut self.reader, Reader::next_line)
    }

    #[inline(always)]
    pub(crate) fn has_only_spaces_left(&mut self) -> Result<bool> {
        if self.index.knows_a_token_after(self.reader.end) {
            return Ok(false);
        }
        self.index.move_reader(&mut self.reader, Reader::at_end)
    }

    pub(crate) fn stop_reading(&mut self) {
        self.reader.has_ended = true;
    }

    /// Whether the reader has come to the end of its text, and not of the input.
    pub(crate) fn is_stuck(&self) -> bool {
        self.reader.end == self.reader.filled && !self.reader.has_ended
    }

    pub(crate) fn error_here(&self, message: &str) -> Error {
        self.reader.error(message)
    }

    /// The last token. It is empty at the end of the input.
    #[inline(always)]
    pub(crate) fn token(&self) -> &[u8] {
        &self.reader.text[self.reader.start..self.reader.end]
    }

    /// The last token, if it is UTF-8.
    #[inline(always)]
    pub(crate) fn token_text(&self) -> Option<&str> {
        // The reader looks at whole chunks. To ask this of each short token would be much slower.
        if self.reader.is_ascii {
            // SAFETY: every byte that the reader has taken in is ASCII, and so UTF-8.
            return Some(unsafe { str::from_utf8_unchecked(self.token()) });
        }
        str::from_utf8(self.token()).ok()
    }

    #[inline(always)]
    pub(crate) fn parse<T: str::FromStr>(&self) -> Option<T> {
        self.token_text()?.parse().ok()
    }
}

impl Output {
    #[inline]
    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result {
        checked(self.buffer.write_all(bytes))
    }

    pub(crate) fn append_formatted(&mut self, text: fmt::Arguments) -> Result {
        checked(self.buffer.write_fmt(text))
    }
}
