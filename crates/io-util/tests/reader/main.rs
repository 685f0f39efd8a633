//! The scanner, fed in every way that input can arrive.

mod decimals;
mod everyday;
mod forms;
mod lines;
mod own_types;
mod streaming;
mod values;

use io_util::{Result, Scanner};
use std::io::{self, Read};

/// A scanner is compiled anew for each type of source, which takes longer than these tests run. So
/// all of them use this one type.
type Input<'a> = Scanner<Box<dyn Read + 'a>>;

fn scanner_of<'a>(source: impl Read + 'a) -> Input<'a> {
    Scanner::new(Box::new(source))
}

fn scanner(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Input<'_> {
    scanner_of(bytes.as_ref())
}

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
fn scanners(bytes: &(impl AsRef<[u8]> + ?Sized)) -> impl Iterator<Item = Input<'_>> {
    let bytes = bytes.as_ref();
    let sizes = (1..bytes.len().min(201)).chain([usize::MAX]);
    sizes.map(move |size| scanner_of(Chunks { bytes, size }))
}

fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().to_string()
}

fn all_lines(input: &mut Input) -> Vec<String> {
    std::iter::from_fn(|| input.next_line().unwrap()).collect()
}
