//! What a hunt consists of.

use problem_kit::model::{Model, Strict, Violation};
use std::ops::RangeInclusive;

/// A small problem with a right solution, and one with a mistake that people make.
///
/// Its parser is both its model and its validator. In an input, ` / ` stands for a line end.
pub trait Hunt: Model {
    const SAMPLE: &str;
    const FLAW: Flaw;

    /// The right solution, or the same with its mistake.
    fn solve(&self, version: Version) -> String;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Right,
    Flawed,
}

#[derive(Clone, Copy)]
pub enum Flaw {
    /// It gives wrong answers or panics, and no input that shows it is smaller than this one.
    Wrong { least: &'static str },
    /// The same, but only on inputs that are too large to write down. Its findings are not shrunk.
    WrongWhenLarge,
    /// It takes too many steps on some large input.
    Slow,
}

pub type Parsed<T> = Result<T, Violation>;

/// A line that holds one count.
pub fn count(input: &mut Strict, name: &str, limit: RangeInclusive<usize>) -> Parsed<usize> {
    let count = input.value(name, limit)?;
    input.end_line().map(|()| count)
}

/// So many lines, each read by `read`.
pub fn each_line<T>(
    input: &mut Strict,
    lines: usize,
    mut read: impl FnMut(&mut Strict) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut values = Vec::new();
    for _ in 0..lines {
        values.push(read(input)?);
        input.end_line()?;
    }
    Ok(values)
}

/// The two ends of a range of items that are numbered from 1.
pub fn range(input: &mut Strict, items: usize) -> Parsed<RangeInclusive<usize>> {
    let first = input.value("l", 1..=items)?;
    let last = input.value("r", first..=items)?;
    Ok(first - 1..=last - 1)
}
