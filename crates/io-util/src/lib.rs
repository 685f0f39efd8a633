//! Fast, checked input and buffered output for online-judge solutions.
//!
//! ```no_run
//! use io_util::{Output, Result, Scanner};
//!
//! fn main() {
//!     io_util::run(solve);
//! }
//!
//! fn solve(input: &mut Scanner, output: &mut Output) -> Result {
//!     let count = input.read_in("a count", 1..=100_000)?;
//!     let values: Vec<i64> = input.row(count)?;
//!     output.line(values.iter().sum::<i64>())
//! }
//! ```
//!
//! [`run`] is the entry point, [`Scanner`] reads and [`Output`] writes. Bad input ends the program
//! with exit status 1 and one line on stderr:
//!
//! ```text
//! error: line 1, column 1: expected a count from 1 to 100000, found "0"
//! ```
//!
//! # What counts as the same input
//!
//! Any run of spaces, tabs and line ends separates tokens. Every read, of lines too, sees the text
//! after these changes:
//!
//! | In the input | Read as |
//! |---|---|
//! | CRLF or CR | LF |
//! | UTF-16 that opens with its byte order mark | UTF-8, with U+FFFD for a broken character |
//! | No-break spaces (U+00A0, U+2007, U+202F) | a space |
//! | Zero-width spaces and byte order marks (U+200B, U+2060, U+FEFF) | nothing |
//! | A closing 0x1A, the DOS end-of-file mark | nothing |
//!
//! The feature `plain`, which `cargo judge bundle --plain` sets, leaves out the fast paths and the
//! repair of text. Of this table it keeps the line ends, and UTF-8's byte order mark at the start of
//! a token or line.
//!
//! # Limits
//!
//! Input streams through a fixed buffer, which grows only to hold one long token or line. One that
//! is longer than 64 MiB is an error. So is a grid with no columns and more than 2²⁴ rows.
//!
//! Submissions carry this code, so it has no dependencies, and compiles in every edition from 2015 on.

#![warn(missing_docs)]

// A bundle puts the items of all these modules into one, so no two of them may share a name.
mod entry;
mod error;
mod output;
mod readable;
mod reader;
mod scanner;
mod shown;
mod writable;

// The feature is decided here alone. Each side gives an output buffer, an index of tokens and a source
// of text, and makes the integer types `Readable` and `Writable`, and `f32` and `f64` `Readable`.
#[cfg(not(feature = "plain"))]
mod fast;
#[cfg(not(feature = "plain"))]
mod repair;
#[cfg(not(feature = "plain"))]
use self::{fast::buffer, fast::index, repair as source};

#[cfg(feature = "plain")]
mod plain;
#[cfg(feature = "plain")]
use self::plain::{buffer, index, source};

pub use self::entry::{run, run_with_stack};
pub use self::error::{Error, Result};
pub use self::output::Output;
pub use self::readable::Readable;
pub use self::scanner::Scanner;
pub use self::shown::Shown;
pub use self::writable::Writable;
