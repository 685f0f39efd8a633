//! How much is read, when, and what happens when reading fails.

use super::{message, scanner_of, Input};
use std::io::{self, ErrorKind, Read};
use std::panic::{self, AssertUnwindSafe};

/// Gives one prepared result a read. A read past the last would wait on a real terminal.
struct Script(std::vec::IntoIter<Result<&'static str, ErrorKind>>);

impl Read for Script {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.next().expect("read more than it needs")?.as_bytes().read(room)
    }
}

fn script(reads: &[Result<&'static str, ErrorKind>]) -> Input<'static> {
    scanner_of(Script(Vec::from(reads).into_iter()))
}

#[test]
fn nothing_waits_for_more_than_it_needs() {
    assert_eq!(script(&[Ok("7\n")]).read::<u8>().unwrap(), 7);
    assert_eq!(script(&[Ok("7\r")]).read::<u8>().unwrap(), 7);
    assert_eq!(script(&[Ok("꽃 ")]).read::<char>().unwrap(), '꽃');
    assert_eq!(script(&[Ok("\n")]).line().unwrap(), "");
    assert_eq!(script(&[Ok("a\r")]).line().unwrap(), "a");
    assert!(!script(&[Ok(" a")]).at_end().unwrap());
}

#[test]
fn the_end_is_read_once() {
    let mut input = script(&[Ok("7"), Ok("")]);
    assert_eq!(input.read::<u8>().unwrap(), 7);
    assert!(input.at_end().unwrap());
    input.finish().unwrap();
}

#[test]
fn an_interrupted_read_is_retried_and_a_failed_one_is_reported() {
    let mut input =
        script(&[Ok("1"), Err(ErrorKind::Interrupted), Ok("2\n"), Err(ErrorKind::TimedOut)]);
    assert_eq!(input.read::<u8>().unwrap(), 12);
    let failure = message(input.read_in("a size", 1..=9));
    assert_eq!(failure, "line 2, column 1: cannot read the input: timed out");
}

/// Fills its room with bytes that are not UTF-8 and panics, once. After that it has ended.
struct Scribbler {
    has_panicked: bool,
}

impl Read for Scribbler {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.has_panicked {
            return Ok(0);
        }
        self.has_panicked = true;
        room.fill(0xFF);
        panic!("the source has failed");
    }
}

#[test]
fn after_a_panic_of_the_source_no_word_comes_from_outside_the_input() {
    let text = format!("{}{}", "word ".repeat(100), "last ".repeat(10));
    let mut input = scanner_of(text.as_bytes().chain(Scribbler { has_panicked: false }));
    input.row::<String>(100).unwrap();
    assert!(panic::catch_unwind(AssertUnwindSafe(|| input.line())).is_err());
    assert_eq!(input.word().ok().map(str::as_bytes), None);
}

#[test]
fn a_token_or_line_may_be_64_mib_and_no_more() {
    let longest = || b"\n".chain(io::repeat(b'a').take(64 << 20));
    let mut input = scanner_of(longest().chain(&b" 7"[..]));
    assert_eq!(input.word_bytes().unwrap().len(), 64 << 20);
    assert_eq!(input.read::<u8>().unwrap(), 7);
    // The plain build looks only when it needs more input.
    let excess = if cfg!(feature = "plain") { 1 << 16 } else { 1 };
    let refusal = "line 2, column 1: a token or line is longer than 64 MiB";
    assert_eq!(
        message(
            scanner_of(longest().chain(io::repeat(b'a').take(excess)).chain(&b" "[..]))
                .read::<u8>()
        ),
        refusal
    );
    let mut endless = scanner_of(b"\n".chain(io::repeat(b'a')));
    assert_eq!(endless.line().unwrap(), "");
    assert_eq!(message(endless.line()), refusal);
}

#[test]
fn looking_ahead_keeps_a_mebibyte_of_white_space_and_skips_more() {
    let padded = |spaces, end: &'static [u8]| scanner_of(io::repeat(b' ').take(spaces).chain(end));
    for (spaces, line) in [(1 << 20, (1 << 20) + 1), ((1 << 20) + 1, 1)] {
        let mut input = padded(spaces, b"a");
        assert!(!input.at_end().unwrap());
        assert_eq!(input.line().unwrap().len(), line);
    }
    assert!(padded(2 << 20, b"").at_end().unwrap());
}
