//! The reader of a model. It shares nothing with io-util, so one fault cannot hide in both.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How an input breaks the statement's limits, and where.
#[derive(Debug)]
pub struct Violation(String);

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Violation {}

/// Reads an input line by line. Values and their lines must be as the statement says; extra spaces
/// and blank lines between them are let through, as in judges' older data.
pub struct Strict<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Strict<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Strict { text, at: 0 }
    }

    /// The next word of this line.
    pub fn word(&mut self, name: &str) -> Result<&'a str, Violation> {
        let rest = &self.text[self.at..];
        let rest = if self.at_line_start() {
            rest.trim_ascii_start()
        } else {
            rest.trim_start_matches([' ', '\t'])
        };
        let word = rest.split([' ', '\t', '\n']).next().unwrap_or("");
        self.require(!word.is_empty(), format_args!("{name} is missing"))?;
        self.at = self.text.len() - rest.len() + word.len();
        Ok(word)
    }

    /// The next value of this line, which must lie within `limit`.
    pub fn value<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<T, Violation> {
        let word = self.word(name)?;
        word.parse().ok().filter(|value| limit.contains(value)).ok_or_else(|| {
            self.violation(format_args!(
                "{name} must be from {} to {}, not {word:?}",
                limit.start(),
                limit.end()
            ))
        })
    }

    /// `count` values, and then the end of the line.
    pub fn row<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = (0..count).map(|_| self.value(name, limit.clone())).collect::<Result<_, _>>()?;
        self.end_line().map(|()| row)
    }

    /// All that is left of this line, or `None` at the end of the input.
    pub fn line(&mut self) -> Option<&'a str> {
        let line = self.text[self.at..].split_inclusive('\n').next()?;
        self.at += line.len();
        Some(line.strip_suffix('\n').unwrap_or(line))
    }

    /// Moves to the next line. Nothing may be left on this one.
    pub fn end_line(&mut self) -> Result<(), Violation> {
        let rest = self.line().unwrap_or("").trim_ascii();
        self.require(rest.is_empty(), "the line is too long")
    }

    /// Whether only white space is left.
    pub fn at_end(&self) -> bool {
        self.text[self.at..].trim_ascii_start().is_empty()
    }

    /// Enforces any other rule of the statement. `complaint` says what is wrong if it is broken.
    pub fn require(&self, holds: bool, complaint: impl Display) -> Result<(), Violation> {
        if holds { Ok(()) } else { Err(self.violation(complaint)) }
    }

    pub(super) fn end(&self) -> Result<(), Violation> {
        self.require(self.at_end(), "more input follows")
    }

    fn at_line_start(&self) -> bool {
        self.at == 0 || self.text[..self.at].ends_with('\n')
    }

    fn violation(&self, complaint: impl Display) -> Violation {
        let line = self.text[..self.at].lines().count().max(1);
        Violation(format!("line {line}: {complaint}"))
    }
}
