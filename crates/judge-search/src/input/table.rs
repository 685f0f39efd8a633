//! An input as lines of words.

use std::fmt::{self, Display, Write};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Word {
    Integer(i64),
    /// `4.10` is 410 with 2 places.
    Decimal {
        digits: i64,
        places: u8,
    },
    /// A letter on its own, which may name a vertex. `C` is the number 3 from `A`.
    Letter {
        number: i64,
        first: char,
    },
    Text(Arc<str>),
}

const ALPHABET: i64 = 26;
/// With more places, 10 to that power would not fit an `i64`.
const MOST_PLACES: usize = 18;

impl Word {
    /// A number is one only as it would be printed: `007` is text.
    pub fn new(text: &str) -> Self {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let is_plain = text == "0" || !unsigned.starts_with(['0', '+']);
        match (text.parse(), text.as_bytes()) {
            (Ok(value), _) if is_plain => Word::Integer(value),
            (_, &[letter]) if letter.is_ascii_alphabetic() => {
                let first = if letter.is_ascii_uppercase() { b'A' } else { b'a' };
                Word::Letter { number: i64::from(letter - first) + 1, first: first.into() }
            }
            _ => Word::decimal(text).unwrap_or_else(|| Word::Text(text.into())),
        }
    }

    fn decimal(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').filter(|(_, it)| it.len() <= MOST_PLACES)?;
        let digits = format!("{whole}{fraction}").parse().ok()?;
        Some(Word::Decimal { digits, places: fraction.len() as u8 })
            .filter(|it| it.to_string() == text)
    }

    pub fn integer(&self) -> Option<i64> {
        if let Word::Integer(value) = *self { Some(value) } else { None }
    }

    /// Its value if it can count or name something: an integer's, or a letter's place in the alphabet.
    pub fn number(&self) -> Option<i64> {
        match *self {
            Word::Integer(number) | Word::Letter { number, .. } => Some(number),
            _ => None,
        }
    }

    /// Its number, or a decimal's digits.
    pub fn amount(&self) -> Option<i64> {
        if let Word::Decimal { digits, .. } = *self { Some(digits) } else { self.number() }
    }

    /// A word of the same kind with another amount.
    pub fn with_amount(&self, amount: i64) -> Self {
        match *self {
            Word::Decimal { places, .. } => Word::Decimal { digits: amount, places },
            Word::Letter { first, .. } => Word::Letter { number: amount.clamp(1, ALPHABET), first },
            _ => Word::Integer(amount),
        }
    }

    /// The amount that stands for 1.
    pub fn unit(&self) -> i64 {
        if let Word::Decimal { places, .. } = *self { 10i64.pow(places.into()) } else { 1 }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Word::Text(_) | Word::Letter { .. })
    }

    pub fn letters(&self) -> Vec<char> {
        self.to_string().chars().collect()
    }

    /// Its number of letters, if it could be a string or a row of a grid.
    pub fn length(&self) -> usize {
        match self {
            Word::Integer(value) => value.checked_ilog10().map_or(1, |log| log as usize + 1),
            Word::Decimal { .. } | Word::Letter { .. } => 1,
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
        match *self {
            Word::Integer(value) => value.fmt(f),
            Word::Decimal { digits, places } => {
                let sign = if digits < 0 { "-" } else { "" };
                let size = digits.unsigned_abs();
                let unit = self.unit().unsigned_abs();
                write!(f, "{sign}{}.{:02$}", size / unit, size % unit, places.into())
            }
            Word::Letter { number, first } => f.write_char((first as u8 + number as u8 - 1).into()),
            Word::Text(ref text) => f.write_str(text),
        }
    }
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

pub const fn at(line: usize, word: usize) -> Place {
    Place { line, word }
}

#[derive(Clone, PartialEq)]
pub struct Table {
    pub lines: Vec<Vec<Word>>,
    /// What stands between words, a space or a tab: on the first line, and on the others.
    gaps: [char; 2],
}

impl Table {
    /// `None` if it is not UTF-8. Further spaces within a line are kept, as empty words.
    pub fn new(input: &[u8]) -> Option<Self> {
        let text = str::from_utf8(input).ok()?;
        let (first, others) = text.split_once('\n').unwrap_or((text, ""));
        let gaps = [first, others].map(|part| if part.contains('\t') { '\t' } else { ' ' });
        let words =
            |line: &str| line.trim_end().split_terminator([' ', '\t']).map(Word::new).collect();
        Some(Table { lines: text.lines().map(words).collect(), gaps })
    }

    pub fn text(&self) -> Vec<u8> {
        let mut text = String::new();
        for (number, line) in self.lines.iter().enumerate() {
            for (index, word) in line.iter().enumerate() {
                if index > 0 {
                    text.push(self.gaps[number.min(1)]);
                }
                let _ = write!(text, "{word}");
            }
            text.push('\n');
        }
        text.into_bytes()
    }

    pub fn width(&self, line: usize) -> usize {
        self.lines[line].len()
    }

    pub fn get(&self, place: Place) -> Option<&Word> {
        self.lines.get(place.line)?.get(place.word)
    }

    pub fn number(&self, place: Place) -> Option<i64> {
        self.get(place)?.number()
    }

    pub fn amount(&self, place: Place) -> Option<i64> {
        self.get(place)?.amount()
    }

    pub fn set(&mut self, place: Place, new: Word) {
        self.lines[place.line][place.word] = new;
    }

    /// The word keeps its kind.
    pub fn set_amount(&mut self, place: Place, amount: i64) {
        self.set(place, self[place].with_amount(amount));
    }

    /// Lowers an integer, unless that would take it below 0.
    pub fn lower(&mut self, place: Place, by: usize) -> Option<()> {
        let value =
            self.get(place)?.integer()?.checked_sub(by as i64).filter(|&value| value >= 0)?;
        self.set(place, Word::Integer(value));
        Some(())
    }

    pub fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| self.places_on(line))
    }

    pub fn places_on(&self, line: usize) -> impl Iterator<Item = Place> + use<> {
        (0..self.width(line)).map(move |word| at(line, word))
    }

    pub fn all_places(&self) -> impl Iterator<Item = Place> {
        self.places(0..self.lines.len())
    }
}

impl std::ops::Index<Place> for Table {
    type Output = Word;

    fn index(&self, place: Place) -> &Word {
        &self.lines[place.line][place.word]
    }
}

pub fn keep_indices<T>(values: &mut Vec<T>, keep: impl Fn(usize) -> bool) {
    let mut indices = 0..;
    values.retain(|_| indices.next().is_some_and(&keep));
}

#[cfg(test)]
impl Table {
    /// From lines that are joined by ` / `, as in the comments.
    pub fn example(text: &str) -> Self {
        Table::new(text.replace(" / ", "\n").as_bytes()).unwrap()
    }

    pub fn shown(&self) -> String {
        String::from_utf8(self.text()).unwrap().trim_end().replace('\n', " / ")
    }
}

#[test]
fn a_table_gives_back_its_text() {
    let text = "2 007 -0.50 +1.0 1. é C\n4.10\t-3\tz\n";
    assert_eq!(Table::new(text.as_bytes()).unwrap().text(), text.as_bytes());
}
