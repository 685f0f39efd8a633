//! What the keys of `watch` mean.

use super::job::{Job, Offer};
use crate::terminal::keyboard::{CTRL_C, CTRL_D};
use judge_core::problem::store;

pub enum Key {
    Quit,
    Start(Job),
    /// With whatever was pasted straight after it.
    Add(Vec<u8>),
    Accept,
    Delete,
    Keep,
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
            b"y" => Key::Accept,
            b"d" => Key::Delete,
            b"k" => Key::Keep,
            b"n" | b"\t" | [0x1B, b'[' | b'O', b'C'] => Key::Move(1),
            b"p" | [0x1B, b'[' | b'O', b'D'] => Key::Move(-1),
            [0x1B, b'[' | b'O', b'B', ..] => Key::ScrollLines(times),
            [0x1B, b'[' | b'O', b'A', ..] => Key::ScrollLines(-times),
            b" " | b"\x1B[6~" => Key::ScrollPages(1),
            b"b" | b"\x1B[5~" => Key::ScrollPages(-1),
            _ => return None,
        })
    }
}

/// The line that lists the keys, with those that apply just now first.
pub fn legend(offer: Option<&Offer>, has_contest: bool) -> String {
    let special = match offer {
        Some(Offer::Unanswered(case, Some(_))) => {
            format!("{}: y accept  d delete  ", store::bare(&case.name))
        }
        Some(Offer::Unanswered(case, None)) => format!("{}: d delete  ", store::bare(&case.name)),
        Some(Offer::Finding(_)) => "k keep it as a fixture  ".into(),
        None => String::new(),
    };
    let moves = if has_contest && offer.is_none() { "n next  p previous  " } else { "" };
    judge_core::text::escape(format!("{special}r rerun  a add  s stress  c copy  {moves}q quit"))
}
