//! An input as lines of words.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Word {
    Number(i64),
    Text(Arc<str>),
}

impl Word {
    /// A number is one only as it would be printed: `007` is text.
    pub fn new(text: &str) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_plain = text == "0" || !digits.starts_with(['0', '+']);
        text.parse().ok().filter(|_| is_plain).map_or_else(|| Word::Text(text.into()), Word::Number)
    }

    pub fn number(&self) -> Option<i64> {
        if let Word::Number(value) = *self { Some(value) } else { None }
    }

    pub fn letters(&self) -> Vec<char> {
        self.to_string().chars().collect()
    }

    pub fn length(&self) -> usize {
        match self {
            Word::Number(value) => value.checked_ilog10().map_or(1, |log| log as usize + 1),
            Word::Text(text) => text.chars().count(),
        }
    }
}

impl FromIterator<char> for Word {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        Word::new(&String::from_iter(letters))
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Word::Number(value) => value.fmt(f),
            Word::Text(text) => f.write_str(text),
        }
    }
}

/// A line, and a word of it.
pub type Place = (usize, usize);

#[derive(Clone, PartialEq)]
pub struct Table {
    pub lines: Vec<Vec<Word>>,
}

impl Table {
    /// `None` if it is not UTF-8. Spaces within a line are kept, as empty words.
    pub fn new(input: &[u8]) -> Option<Self> {
        let line = |line: &str| line.trim_end().split_terminator(' ').map(Word::new).collect();
        Some(Table { lines: str::from_utf8(input).ok()?.lines().map(line).collect() })
    }

    pub fn text(&self) -> Vec<u8> {
        let mut text = String::new();
        for line in &self.lines {
            for (index, word) in line.iter().enumerate() {
                let _ = write!(text, "{}{word}", if index > 0 { " " } else { "" });
            }
            text.push('\n');
        }
        text.into_bytes()
    }

    pub fn get(&self, (line, word): Place) -> Option<&Word> {
        self.lines.get(line)?.get(word)
    }

    pub fn number(&self, place: Place) -> Option<i64> {
        self.get(place)?.number()
    }

    pub fn set(&mut self, (line, word): Place, new: Word) {
        self.lines[line][word] = new;
    }

    /// Lowers a number, unless that would take it below 0.
    pub fn lower(&mut self, place: Place, by: usize) -> Option<()> {
        let value = self.number(place)?.checked_sub(by as i64).filter(|&value| value >= 0)?;
        self.set(place, Word::Number(value));
        Some(())
    }

    pub fn places(&self, lines: std::ops::Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.lines[line].len()).map(move |word| (line, word)))
    }

    pub fn keep_lines(&mut self, keep: impl Fn(usize) -> bool) {
        keep_indices(&mut self.lines, keep);
    }
}

pub fn keep_indices<T>(values: &mut Vec<T>, keep: impl Fn(usize) -> bool) {
    let mut index = 0..;
    values.retain(|_| index.next().is_some_and(&keep));
}
