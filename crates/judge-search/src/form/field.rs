//! A field is all the words of one kind: a value that stands alone, a column, a list or a grid.

use super::constraint::Constraint;
use super::tree::Count;
use crate::input::Word;
use itertools::Itertools;

#[derive(Clone, Default, PartialEq)]
pub struct Field {
    /// For reports. No two are the same.
    pub name: String,
    pub role: Role,
    pub spread: Spread,
    pub unit: Unit,
    /// Its lists in the samples. A word is a list of letters, by their codes.
    pub seen: Vec<List>,
    pub fill: Fill,
    pub least: i128,
    pub most: i128,
    /// A limit that the input itself gives, beside `most`.
    pub tie: Option<Count>,
    pub step: Step,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Value,
    /// It counts something, or is the number of vertices.
    Size,
    /// The length of a word or a row that nothing counts.
    Length,
    /// The number of lines or tests, where nothing counts them.
    Rounds,
    /// The kinds of a choice, by their indices.
    Kind,
    /// The ends of edges.
    Edge,
    /// A length that has turned out to be another's.
    Unused,
}

/// What makes one list of its values.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spread {
    /// Each value stands alone in its test.
    #[default]
    Lone,
    Column,
    /// The words of a row, or the letters of a word.
    Row,
    /// All rows or words of a block, whose length one count gives.
    Grid,
}

#[derive(Clone, Default, PartialEq)]
pub enum Unit {
    #[default]
    Integer,
    /// With so many places.
    Decimal(u8),
    /// From this alphabet.
    Letter(Vec<i128>),
}

#[derive(Clone, Default, PartialEq)]
pub struct List {
    pub values: Vec<i128>,
    /// The length of each row, if it is a grid, and otherwise of the whole.
    pub width: usize,
}

/// Where new values come from. Each is likelier to be legal than the one before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fill {
    /// From the range, within the constraints.
    Drawn,
    /// From the values or the whole words that the samples have, in any order.
    Among,
    /// The sample's own, again and again: `5 0 7` grows to `5 0 7 5 0`.
    #[default]
    Copied,
}

/// Which values of a range are legal.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Step {
    #[default]
    Any,
    Odd,
    Multiple(i128),
    PowerOfTwo,
}

impl Step {
    pub fn parity_of(value: i128) -> Self {
        if value % 2 == 0 { Step::Multiple(2) } else { Step::Odd }
    }

    /// The nearest legal value that is no greater, or else no less than `least`.
    pub fn snap(self, value: i128, least: i128) -> i128 {
        let below = match self {
            Step::Any => value,
            Step::Odd => (value - 1) | 1,
            Step::Multiple(factor) => value - value.rem_euclid(factor),
            Step::PowerOfTwo => 1 << value.max(1).ilog2(),
        };
        below.max(least)
    }
}

impl Field {
    pub fn is_size(&self) -> bool {
        matches!(self.role, Role::Size | Role::Length | Role::Rounds)
    }

    /// Whether it holds numbers that count nothing.
    pub fn is_number(&self) -> bool {
        self.role == Role::Value && !matches!(self.unit, Unit::Letter(_))
    }

    pub fn values(&self) -> impl Iterator<Item = i128> + Clone {
        self.seen.iter().flat_map(|list| list.values.iter().copied())
    }

    /// In rising order.
    pub fn distinct_values(&self) -> Vec<i128> {
        self.values().sorted().dedup().collect()
    }

    /// A number as the input has it.
    pub fn word(&self, value: i128) -> Word {
        let digits = value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        match self.unit {
            Unit::Decimal(places) => Word::Decimal { digits, places },
            Unit::Integer | Unit::Letter(_) => Word::Integer(digits),
        }
    }
}

/// The letters that have these codes.
pub fn letters(codes: impl IntoIterator<Item = i128>) -> String {
    codes.into_iter().filter_map(|code| char::from_u32(code as u32)).collect()
}
