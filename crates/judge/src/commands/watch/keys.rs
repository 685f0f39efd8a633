//! What the keys of `watch` mean.

use super::job::Job;
use crate::terminal::editor;
use crate::terminal::keyboard::{CTRL_C, CTRL_D};
use std::sync::mpsc::{self, Sender};

/// What came from the keyboard at once. No bytes means that the terminal has gone, or that a signal has come.
#[derive(Default)]
pub struct Typed {
    pub bytes: Vec<u8>,
    /// The keyboard is not read until this is dropped.
    _pause: Option<Sender<()>>,
}

impl Typed {
    /// Hands bytes on from the thread that reads the keyboard. What follows the key for the editor is
    /// the editor's, so this returns only when that key has been dealt with.
    pub fn hand_on(bytes: Vec<u8>, receiver: impl Fn(Typed)) {
        let (pause, resumed) = mpsc::channel();
        let _pause = matches!(Key::of(&bytes), Some(Key::Edit)).then_some(pause);
        receiver(Typed { bytes, _pause });
        let _ = resumed.recv();
    }
}

pub enum Key {
    Quit,
    Start(Job),
    /// With whatever was pasted straight after it.
    Add(Vec<u8>),
    Edit,
    /// Any other letter, which may take up an offer.
    Letter(char),
    /// To the problem that is so many further on in the contest.
    Move(isize),
    ScrollLines(isize),
    ScrollPages(isize),
}

impl Key {
    /// `bytes` is what came at once. Several letters are a stray paste, and none means that the
    /// terminal has gone. An arrow key that is held down comes several times.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let times = (bytes.len() / b"\x1B[A".len()) as isize;
        Some(match bytes {
            [] | [b'q' | CTRL_C | CTRL_D, ..] => Key::Quit,
            b"r" | b"\r" => Key::Start(Job::Verify),
            b"s" => Key::Start(Job::Stress),
            b"c" => Key::Start(Job::Copy),
            [b'a', rest @ ..] => Key::Add(rest.into()),
            b"e" => Key::Edit,
            b"n" | b"\t" | [0x1B, b'[' | b'O', b'C'] => Key::Move(1),
            b"p" | [0x1B, b'[' | b'O', b'D'] => Key::Move(-1),
            [0x1B, b'[' | b'O', b'B', ..] => Key::ScrollLines(times),
            [0x1B, b'[' | b'O', b'A', ..] => Key::ScrollLines(-times),
            b" " | b"\x1B[6~" => Key::ScrollPages(1),
            b"b" | b"\x1B[5~" => Key::ScrollPages(-1),
            &[letter @ b'a'..=b'z'] => Key::Letter(letter.into()),
            _ => return None,
        })
    }
}

/// The line that lists the keys which always apply.
pub fn legend(has_contest: bool) -> String {
    let edit = if editor::is_set() { "e edit  " } else { "" };
    let moves = if has_contest { "n next  p previous  " } else { "" };
    format!("r rerun  {edit}a add  s stress  c copy  {moves}q quit")
}
