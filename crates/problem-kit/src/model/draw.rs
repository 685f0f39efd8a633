//! Draws the words of one input, each by the pattern of its name.

use super::pattern::{Pattern, Turn};
use super::violation::{Kind, Violation};
use fastrand::Rng;
use std::collections::{BTreeSet, HashMap};
use std::fmt::{Display, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Past this many names, a parser must be numbering them.
const NAMES: usize = 40;
/// Decimals are drawn with three places.
const DECIMAL: f64 = 1000.0;

/// Gives the pattern for a name, which is the parser's first, second or later one. A second pattern
/// is for the name's first value alone.
pub type Style<'a> =
    &'a (dyn Fn(&str, usize) -> (Pattern, Option<Pattern>) + Sync + std::panic::RefUnwindSafe);

/// What an input has besides its sizes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Numbers,
    Letters,
    Graph(&'static str),
}

pub struct Name {
    pub name: String,
    pub first_value: i128,
    pub drawn: usize,
    patterns: (Pattern, Option<Pattern>),
}

pub struct Drawer<'a> {
    pub rng: Rng,
    pub text: String,
    /// The words, letters and vertices so far, and the most that there may be.
    pub amount: usize,
    pub budget: usize,
    /// A list that has no count ends at this amount.
    pub enough: usize,
    /// Whether `require` lets everything pass.
    pub is_lenient: bool,
    /// In the order of their first use.
    pub names: Vec<Name>,
    pub contents: BTreeSet<Content>,
    /// A read that cannot generate, and that had no way to say so.
    pub refusal: Option<Violation>,
    style: Style<'a>,
    indices: HashMap<String, usize>,
}

/// A range of any type, as one of integers.
#[derive(Clone, Copy)]
pub struct Scale {
    pub least: i128,
    pub most: i128,
    unit: Unit,
}

#[derive(Clone, Copy)]
enum Unit {
    Integer,
    Decimal,
    Letter,
}

impl Scale {
    pub fn of<T: FromStr + Display>(
        name: &str,
        limit: &RangeInclusive<T>,
    ) -> Result<Self, Violation> {
        let ends = [limit.start(), limit.end()].map(T::to_string);
        let integer = |end: &str| end.parse().ok().or(end.parse::<u128>().ok().map(|_| i128::MAX));
        let letter = |end: &str| end.parse::<char>().ok().map(|letter| letter as i128);
        let decimal = |end: &str| end.parse::<f64>().ok().map(|value| value * DECIMAL);
        let [least, most] = [&ends[0][..], &ends[1]];
        let decimals = || decimal(least).zip(decimal(most)).filter(|_| "0.5".parse::<T>().is_ok());
        let scale = |unit| move |(least, most)| Scale { least, most, unit };
        let found = decimals()
            .map(|(least, most)| scale(Unit::Decimal)((least.ceil() as i128, most.floor() as i128)))
            .or_else(|| integer(least).zip(integer(most)).map(scale(Unit::Integer)))
            .or_else(|| letter(least).zip(letter(most)).map(scale(Unit::Letter)));
        let undrawable = || {
            Violation::new(
                Kind::Undrawable,
                format!(
                    "`value({name:?}, ..)` draws only numbers and characters: use `letters` or `choice`"
                ),
            )
        };
        let found = found.ok_or_else(undrawable)?;
        if found.least > found.most {
            return Err(Violation::new(
                Kind::Broken,
                format!("{name} has no value from {least} to {most}"),
            ));
        }
        Ok(found)
    }
}

impl<'a> Drawer<'a> {
    pub fn new(seed: u64, budget: usize, style: Style<'a>) -> Self {
        Drawer {
            rng: Rng::with_seed(seed),
            text: String::new(),
            amount: 0,
            budget,
            enough: 0,
            is_lenient: false,
            names: Vec::new(),
            contents: BTreeSet::new(),
            refusal: None,
            style,
            indices: HashMap::new(),
        }
    }

    /// Makes room for this many more words or letters.
    pub fn spend(&mut self, amount: usize) -> Result<(), Violation> {
        self.amount = self.amount.saturating_add(amount);
        if self.amount > self.budget {
            return Err(Violation::new(Kind::TooLarge, "the input is too large"));
        }
        Ok(())
    }

    fn index(&mut self, name: &str) -> usize {
        if let Some(&index) = self.indices.get(name) {
            return index;
        }
        if self.names.len() >= NAMES && name.contains(|c: char| c.is_ascii_digit()) {
            return self.index(&name.replace(|c: char| c.is_ascii_digit(), ""));
        }
        let (index, name) = (self.names.len(), name.to_string());
        self.indices.insert(name.clone(), index);
        self.names.push(Name {
            patterns: (self.style)(&name, index),
            name,
            first_value: 0,
            drawn: 0,
        });
        index
    }

    pub fn pattern(&mut self, name: &str) -> Pattern {
        let index = self.index(name);
        self.names[index].patterns.0
    }

    /// The next value of a name that is read one at a time.
    pub fn one(&mut self, name: &str, least: i128, most: i128) -> i128 {
        let index = self.index(name);
        let Name { patterns: (usual, first), drawn, first_value, .. } = &mut self.names[index];
        let pattern = first.filter(|_| *drawn == 0).unwrap_or(*usual);
        let value = pattern.draw(least, most, Turn { index: *drawn, count: None }, &mut self.rng);
        if *drawn == 0 {
            *first_value = value;
        }
        *drawn += 1;
        value
    }

    pub fn many(
        &mut self,
        name: &str,
        count: usize,
        least: i128,
        most: i128,
    ) -> Result<Vec<i128>, Violation> {
        self.spend(count)?;
        let (pattern, turn) = (self.pattern(name), |index| Turn { index, count: Some(count) });
        Ok((0..count).map(|index| pattern.draw(least, most, turn(index), &mut self.rng)).collect())
    }

    /// Adds a word to the line, and gives its text.
    pub fn write(&mut self, word: impl Display) -> &str {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        let start = self.text.len();
        let _ = write!(self.text, "{word}");
        &self.text[start..]
    }

    /// Adds a value of a scale to the line, and gives it as the parser wants it.
    pub fn put<T: FromStr>(&mut self, scale: Scale, value: i128) -> Result<T, Violation> {
        let word = match (scale.unit, i64::try_from(value)) {
            // This is several times faster to print.
            (Unit::Integer, Ok(short)) => self.write(short),
            (Unit::Integer, Err(_)) => self.write(value),
            (Unit::Decimal, _) => self.write(value as f64 / DECIMAL),
            (Unit::Letter, _) => self.write(char::from_u32(value as u32).unwrap_or('?')),
        };
        word.parse()
            .map_err(|_| Violation::new(Kind::Broken, format!("{word:?} is not of its type")))
    }
}
