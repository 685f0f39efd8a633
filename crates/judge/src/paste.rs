//! Asks for texts on a terminal, and takes them as they are pasted or typed.

use crate::terminal::{CTRL_C, CTRL_D};
use console::{measure_text_width, style};
use judge_core::text;
use std::collections::VecDeque;
use std::io::{self, Write};

const ESCAPE: u8 = 0x1B;

/// An input, and its answer unless it needs none.
pub type Pair = (Vec<u8>, Option<Vec<u8>>);

/// Each of its methods gives `None` if the user interrupts.
pub struct Prompter<'a> {
    /// Waits for more bytes. None means that no more will come.
    more: &'a mut dyn FnMut() -> Vec<u8>,
    waiting: VecDeque<u8>,
    echo: Vec<u8>,
}

impl<'a> Prompter<'a> {
    pub fn new(more: &'a mut dyn FnMut() -> Vec<u8>) -> Self {
        Prompter { more, waiting: VecDeque::new(), echo: Vec::new() }
    }

    /// As many pairs as the user has, or up to `most`.
    pub fn pairs(&mut self, wants_answers: bool, most: usize) -> Option<Vec<Pair>> {
        let mut pairs = Vec::new();
        while pairs.len() < most {
            let input = self.ask(if pairs.is_empty() {
                "the input"
            } else {
                "another input, or nothing to finish"
            })?;
            // Some problems have no input, so the first may be empty.
            if input.is_empty() && !(pairs.is_empty() && wants_answers) {
                break;
            }
            let answer = if wants_answers { Some(self.ask("its answer")?) } else { None };
            if input.is_empty() && answer.as_ref().is_some_and(Vec::is_empty) {
                break;
            }
            pairs.push((input, answer));
        }
        Some(pairs)
    }

    /// All that comes before Ctrl-D, with a last line end.
    pub fn ask(&mut self, what: &str) -> Option<Vec<u8>> {
        let _ = writeln!(
            self.echo,
            "{}",
            style(format!("Paste {what}, then press Ctrl-D:")).for_stderr().bold()
        );
        let (mut text, mut previous) = (Vec::new(), 0);
        loop {
            let byte = self.next();
            match byte {
                CTRL_C | CTRL_D => break self.finish(text).filter(|_| byte == CTRL_D),
                b'\n' if previous == b'\r' => {}
                b'\r' => self.put(&mut text, b'\n'),
                0x08 | 0x7F => self.erase(&mut text),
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
        }
        self.waiting.pop_front().unwrap_or(CTRL_C)
    }

    fn flush(&mut self) {
        let _ = io::stderr().write_all(&std::mem::take(&mut self.echo));
    }

    fn put(&mut self, text: &mut Vec<u8>, byte: u8) {
        text.push(byte);
        self.echo.push(byte);
    }

    fn finish(&mut self, mut text: Vec<u8>) -> Option<Vec<u8>> {
        if text.last().is_some_and(|&last| last != b'\n') {
            self.put(&mut text, b'\n');
        }
        self.flush();
        Some(text)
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
