//! Words and lists with a rule of their own. Each read both checks its rule and draws within it.

use super::bounds::Bounds;
use super::strict::Strict;
use super::violation::Violation;
use judge_search::draw::{Cause, Content, Drawer, Name, make_distinct};
use std::cmp::Ordering;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Strict<'_> {
    /// The next word of this line: so many letters from an alphabet, such as `'a'..='z'` or `"()".chars()`.
    pub fn letters(
        &mut self,
        name: &str,
        length: RangeInclusive<usize>,
        alphabet: impl IntoIterator<Item = char>,
    ) -> Result<String, Violation> {
        let alphabet = Vec::from_iter(alphabet);
        let (least, most) = length.clone().into_inner();
        if let Some(drawer) = &mut self.drawer {
            if alphabet.is_empty() || least.max(1) > most {
                return Err(Violation::new(Cause::Broken, format!("no word can be {name}")));
            }
            let length = drawer
                .one(Name::Length(name), least.max(1) as i128, most as i128)
                .map_err(Violation::of)?;
            let letters = drawer
                .many(name, length as usize, 0, alphabet.len() as i128 - 1)
                .map_err(Violation::of)?;
            let word: String = letters.into_iter().map(|index| alphabet[index as usize]).collect();
            drawer.contents.insert(Content::Letters);
            return Ok(drawer.write(word).into());
        }
        let word = self.word(name)?;
        let count = word.chars().count();
        self.require(
            length.contains(&count),
            format_args!("{name} must have {least} to {most} letters, not {count}"),
        )?;
        self.measure(Name::Length(name), word, count, count == most);
        match word.chars().find(|letter| !alphabet.contains(letter)) {
            Some(letter) => Err(self.violation(format_args!("{name} may not have {letter:?}"))),
            None => Ok(word.into()),
        }
    }

    /// The next word of this line, which must be one of these.
    pub fn choice<'w>(&mut self, name: &str, words: &[&'w str]) -> Result<&'w str, Violation> {
        if let Some(drawer) = &mut self.drawer
            && !words.is_empty()
        {
            let index = drawer.command(name, words.len(), None).map_err(Violation::of)?;
            drawer.write(words[index]);
            return Ok(words[index]);
        }
        let word = self.word(name)?;
        let found = words.iter().copied().find(|&known| known == word);
        found.ok_or_else(|| {
            self.violation(format_args!("{name} must be one of {words:?}, not {word:?}"))
        })
    }

    /// `rows` lines, each one word of `columns` letters from an alphabet.
    pub fn grid(
        &mut self,
        rows: usize,
        columns: usize,
        name: &str,
        alphabet: impl IntoIterator<Item = char>,
    ) -> Result<Vec<Vec<char>>, Violation> {
        let alphabet = Vec::from_iter(alphabet);
        let row = |_| {
            let word = self.letters(name, columns..=columns, alphabet.iter().copied())?;
            self.end_line().map(|()| word.chars().collect())
        };
        (0..rows).map(row).collect()
    }

    /// A [`row`](Self::row) in which no value comes twice.
    pub fn distinct<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = self.arranged_row(count, name, limit, |drawer, bounds, values| {
            spread(drawer, bounds, values)
        })?;
        let mut sorted = Vec::from_iter(&row);
        sorted.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(self.violation(format_args!("{name} is {} twice", pair[0]))),
            None => Ok(row),
        }
    }

    /// A [`row`](Self::row) in which no value is less than the one before it.
    pub fn sorted<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = self.arranged_row(count, name, limit, |_, _, values| {
            values.sort_unstable();
            Ok(())
        })?;
        self.require(row.is_sorted(), format_args!("{name} is less than the one before it"))
            .map(|()| row)
    }

    /// A [`row`](Self::row) in which each value is greater than the one before it.
    pub fn increasing<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = self.arranged_row(count, name, limit, |drawer, bounds, values| {
            spread(drawer, bounds, values).map(|()| values.sort_unstable())
        })?;
        let rises = row.is_sorted_by(|a, b| a < b);
        self.require(rises, format_args!("{name} is not greater than the one before it"))
            .map(|()| row)
    }

    /// A [`row`](Self::row) of the numbers from 1 to `count`, in any order.
    pub fn permutation(&mut self, count: usize, name: &str) -> Result<Vec<usize>, Violation> {
        self.distinct(count, name, 1..=count)
    }
}

/// Moves values just far enough apart to be distinct.
fn spread(drawer: &mut Drawer, bounds: Bounds, values: &mut [i128]) -> Result<(), Violation> {
    let count = values.len() as i128;
    if bounds.most.saturating_sub(bounds.least) < count - 1 && !drawer.is_lenient {
        return Err(Violation::new(
            Cause::Impossible,
            format!("there are no {count} distinct values"),
        ));
    }
    make_distinct(values, bounds.least, bounds.most, &mut drawer.rng);
    Ok(())
}
