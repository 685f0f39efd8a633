//! Draws the words of one input, each by the pattern of its name.

use super::violation::{Kind, Violation};
use fastrand::Rng;
use judge_search::shape::{Pattern, Tree, Turn};
use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Past this many names, a parser must be numbering them.
const NAMES: usize = 40;
/// Decimals are drawn with three places.
const DECIMAL: f64 = 1000.0;

/// What the parser calls a quantity.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Name {
    Value(String),
    /// The length of the word of this name.
    Length(String),
    /// The form of a graph.
    Graph,
}

impl Name {
    pub fn value(name: &str) -> Self {
        Name::Value(name.into())
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Name::Value(name) => f.write_str(name),
            Name::Length(name) => write!(f, "the length of {name}"),
            Name::Graph => f.write_str("the graph"),
        }
    }
}

/// How the values of one name are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub pattern: Pattern,
    /// For its first value, if that is read alone: it may be the only one.
    pub lone: Option<Pattern>,
    pub is_size: bool,
}

impl Style {
    pub fn of(pattern: Pattern) -> Self {
        Style { pattern, lone: None, is_size: false }
    }

    pub fn of_size(pattern: Pattern) -> Self {
        Style { is_size: true, ..Style::of(pattern) }
    }
}

/// Gives the style for a name, and its position among the parser's names.
pub type Stylist<'a> = &'a (dyn Fn(&Name, usize) -> Style + Sync + std::panic::RefUnwindSafe);

/// What an input has besides its sizes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Numbers,
    Letters,
    Tree(Tree),
    RandomEdges,
}

/// The values of one name so far.
pub struct Quantity {
    pub name: Name,
    pub first_value: i128,
    pub drawn: usize,
    style: Style,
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
    pub quantities: Vec<Quantity>,
    pub contents: BTreeSet<Content>,
    /// A read that cannot generate, and that had no way to say so.
    pub refusal: Option<Violation>,
    stylist: Stylist<'a>,
    indices: HashMap<Name, usize>,
    /// The size that was drawn last.
    horizon: usize,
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

impl Unit {
    /// An end of a range, in this unit. `inwards` rounds a decimal into the range.
    fn steps(self, end: &str, inwards: fn(f64) -> f64) -> Option<i128> {
        match self {
            Unit::Integer => end.parse().ok().or(end.parse::<u128>().ok().map(|_| i128::MAX)),
            Unit::Decimal => end.parse::<f64>().ok().map(|value| inwards(value * DECIMAL) as i128),
            Unit::Letter => end.parse::<char>().ok().map(|letter| letter as i128),
        }
    }
}

impl Scale {
    pub fn of<T: FromStr + Display>(
        name: &str,
        limit: &RangeInclusive<T>,
    ) -> Result<Self, Violation> {
        let least = limit.start().to_string();
        let most = limit.end().to_string();
        // The type is known only by what it can parse.
        let units = if "0.5".parse::<T>().is_ok() {
            &[Unit::Decimal, Unit::Integer, Unit::Letter][..]
        } else {
            &[Unit::Integer, Unit::Letter]
        };
        let found = units.iter().find_map(|&unit| {
            Some(Scale {
                least: unit.steps(&least, f64::ceil)?,
                most: unit.steps(&most, f64::floor)?,
                unit,
            })
        });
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
    pub fn new(seed: u64, budget: usize, stylist: Stylist<'a>) -> Self {
        Drawer {
            rng: Rng::with_seed(seed),
            text: String::new(),
            amount: 0,
            budget,
            enough: 0,
            is_lenient: false,
            quantities: Vec::new(),
            contents: BTreeSet::new(),
            refusal: None,
            stylist,
            indices: HashMap::new(),
            horizon: 0,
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

    fn index(&mut self, name: &Name) -> usize {
        if let Some(&index) = self.indices.get(name) {
            return index;
        }
        if let Name::Value(text) | Name::Length(text) = name
            && self.quantities.len() >= NAMES
            && text.contains(|c: char| c.is_ascii_digit())
        {
            let bare = text.replace(|c: char| c.is_ascii_digit(), "");
            return self.index(&if let Name::Value(_) = name {
                Name::Value(bare)
            } else {
                Name::Length(bare)
            });
        }
        let index = self.quantities.len();
        let style = (self.stylist)(name, index);
        self.indices.insert(name.clone(), index);
        self.quantities.push(Quantity { name: name.clone(), first_value: 0, drawn: 0, style });
        index
    }

    pub fn pattern(&mut self, name: &Name) -> Pattern {
        let index = self.index(name);
        self.quantities[index].style.pattern
    }

    /// The next value of a name that is read one at a time.
    pub fn one(&mut self, name: &Name, least: i128, most: i128) -> i128 {
        let index = self.index(name);
        let Quantity { style, drawn, first_value, .. } = &mut self.quantities[index];
        let pattern = style.lone.filter(|_| *drawn == 0).unwrap_or(style.pattern);
        let turn = Turn { index: *drawn, count: None, horizon: self.horizon };
        let value = pattern.draw(least, most, turn, &mut self.rng);
        if *drawn == 0 {
            *first_value = value;
        }
        *drawn += 1;
        if style.is_size && matches!(name, Name::Value(_)) {
            self.horizon = value.try_into().unwrap_or(0);
        }
        value
    }

    /// The next of a list of commands, from 0 to `last`.
    pub fn command(&mut self, name: &Name, last: usize) -> usize {
        let index = self.index(name);
        let Quantity { style, drawn, .. } = &mut self.quantities[index];
        // Commands need their mix more than they need ties.
        let is_narrow = matches!(style.pattern, Pattern::Near(_) | Pattern::High(_));
        let pattern = if is_narrow { Pattern::Random } else { style.pattern };
        let count = self.horizon.max(*drawn + 1);
        *drawn += 1;
        pattern.draw(0, last as i128, Turn::of(*drawn - 1, count), &mut self.rng) as usize
    }

    pub fn many(
        &mut self,
        name: &str,
        count: usize,
        least: i128,
        most: i128,
    ) -> Result<Vec<i128>, Violation> {
        self.spend(count)?;
        let pattern = self.pattern(&Name::value(name));
        Ok((0..count)
            .map(|index| pattern.draw(least, most, Turn::of(index, count), &mut self.rng))
            .collect())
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
