//! The input as it is, with no repair.

use std::io::{self, Read};

pub(crate) struct Source<R> {
    inner: R,
    /// Whether every byte that it has given is ASCII.
    pub is_ascii: bool,
}

impl<R> Source<R> {
    pub fn new(inner: R) -> Self {
        Source { inner, is_ascii: true }
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(room)?;
        self.is_ascii &= room[..length].is_ascii();
        Ok(length)
    }
}
