//! The reader of a model. It shares nothing with io-util, so one fault cannot hide in both.

use super::bounds::Bounds;
use super::violation::Violation;
use judge_search::Measure;
use judge_search::draw::{Cause, Content, Drawer, MOST_NAMES, Name};
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

const BLANKS: [char; 5] = [' ', '\t', '\x0B', '\x0C', '\r'];

fn is_space(c: char) -> bool {
    c == '\n' || BLANKS.contains(&c)
}

/// Reads an input line by line. Values and their lines must be as the statement says; extra spaces
/// and blank lines between them are let through, as in judges' older data.
///
/// It also generates: then each read draws what it would have read. Only [`word`](Self::word) and
/// [`line`](Self::line) cannot, as they do not know what is legal. Values of one name are drawn
/// alike, so give each quantity its own.
pub struct Strict<'a> {
    text: &'a str,
    at: usize,
    pub(super) drawer: Option<Drawer<'a>>,
    /// From a read that cannot generate, and that had no way to say so.
    pub(super) undrawable: Option<Violation>,
    /// The sum so far of each name that is [`summed`](Self::summed).
    pub(super) sums: HashMap<String, usize>,
    /// What has been read under each name, if the search has asked for that.
    pub(super) measures: Option<Vec<Measure>>,
}

impl<'a> Strict<'a> {
    /// Reads a text, such as an output that a test gives to [`check`](super::Model::check).
    pub fn reading(text: &'a str) -> Self {
        Strict { text, at: 0, drawer: None, undrawable: None, sums: HashMap::new(), measures: None }
    }

    pub(super) fn drawing(drawer: Drawer<'a>) -> Self {
        Strict { drawer: Some(drawer), ..Strict::reading("") }
    }

    /// The next word of this line.
    pub fn word(&mut self, name: &str) -> Result<&'a str, Violation> {
        if self.drawer.is_some() {
            let complaint = format!(
                "`word({name:?})` does not say which words are legal: use `letters` or `choice`"
            );
            return Err(Violation::new(Cause::Undrawable, complaint));
        }
        let rest = &self.text[self.at..];
        let at_line_start = self.at == 0 || self.text[..self.at].ends_with('\n');
        let rest = if at_line_start {
            rest.trim_start_matches(is_space)
        } else {
            rest.trim_start_matches(BLANKS)
        };
        let word = rest.split(is_space).next().unwrap_or("");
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
        if let Some(drawer) = &mut self.drawer {
            let bounds = Bounds::of(name, &limit)?;
            let value = drawer.one(Name::Value(name), bounds.least, bounds.most);
            return bounds.put(drawer, value.map_err(Violation::of)?);
        }
        let word = self.word(name)?;
        let Some(value) = word.parse().ok().filter(|value| limit.contains(value)) else {
            let (least, most) = limit.into_inner();
            return Err(
                self.violation(format_args!("{name} must be from {least} to {most}, not {word:?}"))
            );
        };
        if self.measures.is_some() {
            self.measure(name, word, word.parse().unwrap_or(0), value == *limit.end());
        }
        Ok(value)
    }

    /// Notes the word that has just been read, with its value or its length.
    pub(super) fn measure(
        &mut self,
        name: impl Display,
        word: &str,
        size: usize,
        is_at_limit: bool,
    ) {
        let Some(measures) = &mut self.measures else { return };
        let name = name.to_string();
        let is_full = measures.len() >= MOST_NAMES;
        match measures.iter_mut().find(|known| known.name == name) {
            Some(known) if known.greatest < size => {
                (known.greatest, known.is_at_limit) = (size, is_at_limit)
            }
            None if !is_full => measures.push(Measure {
                name,
                offset: self.at - word.len(),
                greatest: size,
                is_at_limit,
            }),
            _ => {}
        }
    }

    /// `count` values, and then the end of the line.
    pub fn row<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        self.arranged_row(count, name, limit, |_, _, _| Ok(()))
    }

    /// A row. If it is drawn, `arrange` gets its values before they are written.
    pub(super) fn arranged_row<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
        arrange: impl FnOnce(&mut Drawer, Bounds, &mut Vec<i128>) -> Result<(), Violation>,
    ) -> Result<Vec<T>, Violation> {
        let row = match &mut self.drawer {
            Some(drawer) if count > 0 => {
                let bounds = Bounds::of(name, &limit)?;
                let mut values =
                    drawer.many(name, count, bounds.least, bounds.most).map_err(Violation::of)?;
                arrange(drawer, bounds, &mut values)?;
                drawer.contents.insert(Content::Numbers);
                values
                    .into_iter()
                    .map(|value| bounds.put(drawer, value))
                    .collect::<Result<_, _>>()?
            }
            _ => (0..count).map(|_| self.value(name, limit.clone())).collect::<Result<_, _>>()?,
        };
        self.end_line().map(|()| row)
    }

    /// All that is left of this line, or `None` at the end of the input.
    pub fn line(&mut self) -> Option<&'a str> {
        if self.drawer.is_some() {
            let complaint =
                "`line()` does not say which lines are legal: use `letters`, `choice` or `grid`";
            self.undrawable = Some(Violation::new(Cause::Undrawable, complaint));
        }
        let line = self.text[self.at..].split_inclusive('\n').next()?;
        self.at += line.len();
        Some(line.strip_suffix('\n').unwrap_or(line))
    }

    /// Moves to the next line. Nothing may be left on this one.
    pub fn end_line(&mut self) -> Result<(), Violation> {
        if let Some(drawer) = &mut self.drawer {
            return drawer.end_line().map_err(Violation::of);
        }
        let rest = self.line().unwrap_or("");
        self.require(rest.chars().all(is_space), "the line is too long")
    }

    /// Whether only white space is left. An input that is being drawn ends once it is large enough.
    pub fn at_end(&self) -> bool {
        match &self.drawer {
            Some(drawer) => drawer.is_at_end(),
            None => self.text[self.at..].chars().all(is_space),
        }
    }

    /// Enforces any other rule of the statement. `complaint` says what is wrong if it is broken.
    ///
    /// A drawn input that breaks it is drawn again, so the rule has to hold by chance now and then.
    pub fn require(&self, holds: bool, complaint: impl Display) -> Result<(), Violation> {
        let is_excused = self.drawer.as_ref().is_some_and(|drawer| drawer.is_lenient);
        if holds || is_excused { Ok(()) } else { Err(self.violation(complaint)) }
    }

    pub(super) fn violation(&self, complaint: impl Display) -> Violation {
        if self.drawer.is_some() {
            return Violation::new(Cause::Broken, complaint);
        }
        let line = self.text[..self.at].lines().count().max(1);
        Violation::new(Cause::Broken, format!("line {line}: {complaint}"))
    }
}
