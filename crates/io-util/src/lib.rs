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
//! Any run of spaces, tabs, line ends and 0x1A separates tokens. Every read, of lines too, sees the text
//! after these changes:
//!
//! | In the input | Read as |
//! |---|---|
//! | CRLF or CR | LF |
//! | A byte order mark at the start | nothing |
//! | A closing 0x1A, the DOS end-of-file mark | nothing |
//!
//! The rest serves files on your own machine, and so is left out of a submission:
//!
//! | In the input | Read as |
//! |---|---|
//! | UTF-16 that opens with its byte order mark | UTF-8, with U+FFFD for a broken character |
//! | No-break spaces (U+00A0, U+2007, U+202F) | a space |
//! | Zero-width spaces and later byte order marks (U+200B, U+2060, U+FEFF) | nothing |
//!
//! # Two builds
//!
//! The default one is made for the judge's clock. The feature `plain`, which `cargo judge bundle --plain`
//! sets, is made for whoever reads the submission: it is short, and has no `unsafe`. Both give the same
//! values, errors and output.
//!
//! # Limits
//!
//! Input streams through a fixed buffer, which grows only to hold one long token or line. One that
//! is longer than 64 MiB is an error. So is a grid with no columns and more than 2²⁴ rows.
//!
//! Submissions carry this code, so it has no dependencies, and compiles in every edition from 2015 on.

#![warn(missing_docs)]

// A bundle puts the items of all modules into one, in this order, so no two of them may share a name.
//
// Each build defines `run`, and `Scanner` and `Output` with a few private methods, on which `scanner` and
// `output` put the public ones. It also makes the number types `Readable` and the integers `Writable`.
#[cfg(not(feature = "plain"))]
mod fast;
#[cfg(not(feature = "plain"))]
use self::fast as build;

#[cfg(feature = "plain")]
mod plain;
#[cfg(feature = "plain")]
use self::plain as build;

mod entry;
mod error;
mod output;
mod readable;
#[cfg(not(feature = "submission"))]
mod repair;
mod scanner;
mod shown;
mod text;
mod writable;

pub use self::build::{run, Output, Scanner};
#[doc(hidden)]
pub use self::entry::after_output;
pub use self::entry::run_with_stack;
pub use self::error::{Error, Result};
pub use self::readable::Readable;
pub use self::shown::Shown;
pub use self::writable::Writable;
