//! The drawer knows only integers. Bounds stand between those and a parser's own type.

use super::violation::Violation;
use judge_search::draw::{Cause, Drawer};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Decimals are drawn with three places.
const DECIMAL: f64 = 1000.0;

/// A range of any type, as one of integers.
#[derive(Clone, Copy)]
pub struct Bounds {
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

impl Bounds {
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
            Some(Bounds {
                least: unit.steps(&least, f64::ceil)?,
                most: unit.steps(&most, f64::floor)?,
                unit,
            })
        });
        let undrawable = || {
            Violation::new(
                Cause::Undrawable,
                format!(
                    "`value({name:?}, ..)` draws only numbers and characters: use `letters` or `choice`"
                ),
            )
        };
        let found = found.ok_or_else(undrawable)?;
        if found.least > found.most {
            return Err(Violation::new(
                Cause::Broken,
                format!("{name} has no value from {least} to {most}"),
            ));
        }
        Ok(found)
    }

    /// A value as the parser wants it.
    pub fn typed<T: FromStr>(self, value: i128) -> Option<T> {
        Word { unit: self.unit, value }.to_string().parse().ok()
    }

    /// Adds a value to the line, and gives it as the parser wants it.
    pub fn put<T: FromStr>(self, drawer: &mut Drawer, value: i128) -> Result<T, Violation> {
        let word = drawer.write(Word { unit: self.unit, value });
        word.parse()
            .map_err(|_| Violation::new(Cause::Broken, format!("{word:?} is not of its type")))
    }
}

/// A value as the input has it.
struct Word {
    unit: Unit,
    value: i128,
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.unit, i64::try_from(self.value)) {
            // This is several times faster to print.
            (Unit::Integer, Ok(short)) => short.fmt(f),
            (Unit::Integer, Err(_)) => self.value.fmt(f),
            (Unit::Decimal, _) => (self.value as f64 / DECIMAL).fmt(f),
            (Unit::Letter, _) => char::from_u32(self.value as u32).unwrap_or('?').fmt(f),
        }
    }
}
