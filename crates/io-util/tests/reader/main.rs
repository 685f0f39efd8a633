//! The scanner, fed in every way that input can arrive.

mod decimals;
mod forms;
mod lines;
mod own_types;
mod streaming;
mod values;

use io_util::{Result, Scanner};
use std::io::{self, Read};

/// Hands over at most `size` bytes a read.
struct Chunks<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Read for Chunks<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(room.len());
        self.bytes.read(&mut room[..size])
    }
}

/// A scanner for each chunk size up to 200, and one that gets everything at once.
fn scanners(bytes: &(impl AsRef<[u8]> + ?Sized)) -> impl Iterator<Item = Scanner<Chunks<'_>>> {
    let bytes = bytes.as_ref();
    let sizes = (1..bytes.len().min(201)).chain([usize::MAX]);
    sizes.map(move |size| Scanner::new(Chunks { bytes, size }))
}

fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().to_string()
}

fn all_lines(input: &mut Scanner<impl Read>) -> Vec<String> {
    std::iter::from_fn(|| input.next_line().unwrap()).collect()
}
