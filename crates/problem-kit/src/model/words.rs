//! Words, and grids of them. Each read both checks its rule and draws within it.

use super::strict::Strict;
use super::violation::Violation;
use judge_search::draw::{Bracket, Cause, Content, Drawer, Name};
use std::ops::RangeInclusive;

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
            let word = String::from_iter(draw_letters(drawer, name, length, &alphabet)?);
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

    /// A [`grid`](Self::grid) that also has each of `marks` exactly once, as a maze has its start and its goal.
    pub fn marked_grid(
        &mut self,
        rows: usize,
        columns: usize,
        name: &str,
        alphabet: impl IntoIterator<Item = char>,
        marks: impl IntoIterator<Item = char>,
    ) -> Result<Vec<Vec<char>>, Violation> {
        let marks = Vec::from_iter(marks);
        let alphabet =
            Vec::from_iter(alphabet.into_iter().filter(|letter| !marks.contains(letter)));
        if let Some(drawer) = &mut self.drawer {
            let row = |_| draw_letters(drawer, name, columns..=columns, &alphabet);
            let mut grid = (0..rows).map(row).collect::<Result<Vec<_>, _>>()?;
            let cells = drawer.marks(marks.len(), rows * columns).map_err(Violation::of)?;
            for (cell, &mark) in cells.into_iter().zip(&marks) {
                grid[cell / columns][cell % columns] = mark;
            }
            for row in &grid {
                drawer.write(String::from_iter(row));
                drawer.end_line().map_err(Violation::of)?;
            }
            return Ok(grid);
        }
        let grid = self.grid(rows, columns, name, [&alphabet[..], &marks].concat())?;
        for mark in marks {
            let count = grid.iter().flatten().filter(|&&cell| cell == mark).count();
            self.require(count == 1, format_args!("there must be one {mark:?}, not {count}"))?;
        }
        Ok(grid)
    }

    /// The next word of this line: balanced brackets. `pairs` has each opening one before its closing one, as
    /// `"()[]"` does.
    ///
    /// # Panics
    ///
    /// If `pairs` is empty or of odd length.
    pub fn brackets(
        &mut self,
        name: &str,
        length: RangeInclusive<usize>,
        pairs: &str,
    ) -> Result<String, Violation> {
        let letters = Vec::from_iter(pairs.chars());
        let (kinds @ [_, ..], []) = letters.as_chunks::<2>() else {
            panic!("{pairs:?} is not pairs of brackets, such as \"()[]\"");
        };
        if let Some(drawer) = &mut self.drawer {
            let (least, most) = length.into_inner();
            let word = drawer.brackets(name, least as i128, most as i128, kinds.len());
            let letter = |bracket| match bracket {
                Bracket::Opening(kind) => kinds[kind][0],
                Bracket::Closing(kind) => kinds[kind][1],
            };
            return Ok(drawer
                .write(String::from_iter(word.map_err(Violation::of)?.into_iter().map(letter)))
                .into());
        }
        let word = self.letters(name, length, pairs.chars())?;
        let mut awaited = Vec::new();
        for (place, letter) in (1..).zip(word.chars()) {
            match kinds.iter().find(|[opening, _]| *opening == letter) {
                Some(&[_, closing]) => awaited.push(closing),
                None => self.require(
                    awaited.pop() == Some(letter),
                    format_args!("letter {place} of {name} closes no bracket that is open"),
                )?,
            }
        }
        self.require(awaited.is_empty(), format_args!("{name} leaves a bracket open"))
            .map(|()| word)
    }
}

fn draw_letters(
    drawer: &mut Drawer,
    name: &str,
    length: RangeInclusive<usize>,
    alphabet: &[char],
) -> Result<Vec<char>, Violation> {
    let (least, most) = (*length.start().max(&1), *length.end());
    if alphabet.is_empty() || least > most {
        return Err(Violation::new(Cause::Broken, format!("no word can be {name}")));
    }
    let length =
        drawer.one(Name::Length(name), least as i128, most as i128).map_err(Violation::of)?;
    let letters = drawer.many(name, length as usize, 0, alphabet.len() as i128 - 1);
    drawer.contents.insert(Content::Letters);
    Ok(letters.map_err(Violation::of)?.into_iter().map(|index| alphabet[index as usize]).collect())
}
