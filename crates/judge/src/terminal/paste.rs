//! Asks for texts on a terminal, and takes them as they are pasted or typed.

use super::keyboard::{self, CTRL_C, CTRL_D};
use console::{measure_text_width, style};
use judge_core::text;
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

const CTRL_E: u8 = 0x05;
const BACKSPACE: u8 = 0x08;
const ESCAPE: u8 = 0x1B;
const DELETE: u8 = 0x7F;
/// Goes to the next line, which is made if there is none. The cursor's place is saved first.
const GO_BELOW: &str = "\x1BD\x1B[A\x1B7\r\n";
const GO_BACK: &str = "\x1B8";
const CLEAR_BELOW: &str = "\x1B[J";

/// An input, and its answer if it has one.
pub type Pair = (Vec<u8>, Option<Vec<u8>>);

pub struct Prompter<'a> {
    /// Waits for more bytes. An empty list means that no more will come.
    more: &'a mut dyn FnMut() -> Vec<u8>,
    waiting: VecDeque<u8>,
    echo: Vec<u8>,
    pub was_interrupted: bool,
}

impl<'a> Prompter<'a> {
    pub fn new(more: &'a mut dyn FnMut() -> Vec<u8>) -> Self {
        keyboard::allow_escapes();
        Prompter { more, waiting: VecDeque::new(), echo: Vec::new(), was_interrupted: false }
    }

    /// As many pairs as the user has, or up to `most`. An interruption keeps those that are complete.
    pub fn pairs(&mut self, wants_answers: bool, most: usize) -> Vec<Pair> {
        let mut pairs = Vec::new();
        while pairs.len() < most {
            let what =
                if pairs.is_empty() { "the input" } else { "another input, or nothing to finish" };
            let Some(input) = self.ask(what) else { break };
            // Some problems have no input, so the first may be empty.
            if input.is_empty() && !(pairs.is_empty() && wants_answers) {
                break;
            }
            let Some(answer) = (if wants_answers { self.answer() } else { Some(None) }) else {
                break;
            };
            if input.is_empty() && answer.is_none() {
                break;
            }
            pairs.push((input, answer));
        }
        pairs
    }

    /// `Some(None)` if the user has no answer to give.
    pub fn answer(&mut self) -> Option<Option<Vec<u8>>> {
        let answer = self.ask("its answer, or nothing to see what the solution prints")?;
        Some(Some(answer).filter(|answer| !answer.trim_ascii().is_empty()))
    }

    /// All that comes before Ctrl-D, with a last line end. `None` if the user interrupts.
    pub fn ask(&mut self, what: &str) -> Option<Vec<u8>> {
        let _ = writeln!(
            self.echo,
            "{}",
            style(format!("Paste {what}, then press Ctrl-D:")).for_stderr().bold()
        );
        let mut text = Vec::new();
        let mut previous = 0;
        loop {
            if self.waiting.is_empty() && !text.is_empty() {
                self.remind(&text);
            }
            let byte = self.next();
            match byte {
                CTRL_C | CTRL_D => {
                    self.was_interrupted = byte == CTRL_C;
                    let text = self.finish(text);
                    return if self.was_interrupted { None } else { Some(text) };
                }
                CTRL_E if is_double_spaced(&text) => {
                    let text = self.finish(text);
                    return Some(
                        text.split_inclusive(|&byte| byte == b'\n')
                            .step_by(2)
                            .flatten()
                            .copied()
                            .collect(),
                    );
                }
                b'\n' if previous == b'\r' => {}
                b'\r' => self.put(&mut text, b'\n'),
                BACKSPACE | DELETE => self.erase(&mut text),
                ESCAPE => self.skip_sequence(),
                b'\t' | b'\n' | b' '.. => self.put(&mut text, byte),
                _ => {}
            }
            previous = byte;
        }
    }

    fn next(&mut self) -> u8 {
        if self.waiting.is_empty() {
            self.flush();
            self.waiting = (self.more)().into();
            if io::stderr().is_terminal() {
                self.echo.extend(CLEAR_BELOW.as_bytes());
            }
        }
        self.waiting.pop_front().unwrap_or(CTRL_C)
    }

    /// Names the key below the text, since a long paste scrolls the prompt away.
    fn remind(&mut self, text: &[u8]) {
        if io::stderr().is_terminal() {
            let special =
                if is_double_spaced(text) { "Ctrl-E done, without the blank lines  " } else { "" };
            let keys = style(format!("Ctrl-D done  {special}Ctrl-C cancel")).for_stderr().dim();
            let _ = write!(self.echo, "{GO_BELOW}{keys}{GO_BACK}");
        }
    }

    fn flush(&mut self) {
        let _ = io::stderr().write_all(&std::mem::take(&mut self.echo));
    }

    fn put(&mut self, text: &mut Vec<u8>, byte: u8) {
        text.push(byte);
        self.echo.push(byte);
    }

    fn finish(&mut self, mut text: Vec<u8>) -> Vec<u8> {
        if text.last().is_some_and(|&last| last != b'\n') {
            self.put(&mut text, b'\n');
        }
        self.flush();
        text
    }

    /// Takes back the line's last character.
    fn erase(&mut self, text: &mut Vec<u8>) {
        let last =
            text.iter().rposition(|byte| byte & 0xC0 != 0x80).filter(|&last| text[last] != b'\n');
        if let Some(gone) = last.map(|last| text.split_off(last)) {
            self.echo.extend(b"\x08 \x08".repeat(measure_text_width(&text::decode(&gone))));
        }
    }

    /// Arrow keys, and the marks that a terminal may put round a paste, are not text.
    fn skip_sequence(&mut self) {
        if matches!(self.waiting.front(), Some(b'[' | b'O')) {
            self.waiting.pop_front();
            while matches!(self.next(), b' '..b'@') {}
        }
    }
}

/// Some terminals paste CRLF as two line ends. Only the user knows whether the blank lines are meant.
fn is_double_spaced(text: &[u8]) -> bool {
    let every_other = text.split_inclusive(|&byte| byte == b'\n').skip(1).step_by(2);
    let mut every_other = every_other.peekable();
    every_other.peek().is_some() && every_other.all(|line| line == b"\n")
}
