//! A form as a source for the drawer: it walks its tree, and asks for each field's values.
//!
//! A block is drawn column by column, so that a constraint can see a whole column, and then written line by line.

mod relate;
mod values;

use super::constraint::{Constraint, graph_rules};
use super::field::{self, Field, Fill, Spread, Unit};
use super::tree::{Count, Form, Id, Item, Kind, Node};
use crate::draw::graph::{self, Numbering};
use crate::draw::{Cause, Drawer, Refusal};
use itertools::Itertools;
use std::collections::HashSet;
use std::fmt::Write;

/// Statements often leave the number of large tests open, and a solution is not meant to manage that many.
const WORDS_OF_SEVERAL_TESTS: usize = 600_000;
/// How often a word or a pair that has come before is drawn again.
const REDRAWS: usize = 30;

type Drawn<T> = Result<T, Refusal>;

impl Form {
    pub fn source(&self) -> impl Fn(Drawer) -> (Drawer, Drawn<()>) {
        |mut drawer| {
            let values = vec![Vec::new(); self.fields.len()];
            let copied = vec![0; self.fields.len()];
            let drawn = Walk { form: self, drawer: &mut drawer, values, copied }.nodes(&self.nodes);
            if self.has_tabs.contains(&true) {
                let lines = drawer.text.split_inclusive('\n').enumerate();
                let gap = |line: usize| if self.has_tabs[line.min(1)] { "\t" } else { " " };
                drawer.text = lines.map(|(line, text)| text.replace(' ', gap(line))).collect();
            }
            (drawer, drawn)
        }
    }
}

struct Walk<'a, 'd> {
    form: &'a Form,
    drawer: &'a mut Drawer<'d>,
    /// By field, its numbers in the latest block, one for each line.
    values: Vec<Vec<i128>>,
    /// By field, how many of the sample's lists have been copied.
    copied: Vec<usize>,
}

impl Walk<'_, '_> {
    fn nodes(&mut self, nodes: &[Node]) -> Drawn<()> {
        for node in nodes {
            match node {
                Node::Line(items) => self.block(items, 1)?,
                Node::Repeat { times, closing, body } => {
                    let times = self.count(*times, 0)?;
                    self.repeat(times, body)?;
                    closing.iter().try_for_each(|line| self.write_line(line))?;
                }
                Node::Choice { times, field, kinds } => {
                    let times = self.count(*times, 0)?;
                    self.choice(times, *field, kinds)?;
                }
            }
        }
        Ok(())
    }

    fn write_line(&mut self, line: &str) -> Drawn<()> {
        self.drawer.write(line);
        self.drawer.end_line()
    }

    fn repeat(&mut self, times: usize, body: &[Node]) -> Drawn<()> {
        if let [Node::Line(items)] = body {
            return self.block(items, times);
        }
        if times > 1 {
            self.drawer.budget = self.drawer.budget.min(WORDS_OF_SEVERAL_TESTS);
        }
        (0..times).try_for_each(|_| self.nodes(body))
    }

    fn choice(&mut self, times: usize, field: Id, kinds: &[Kind]) -> Drawn<()> {
        let own = &self.form.fields[field];
        let mut order = Vec::new();
        for _ in 0..times {
            order.push(self.drawer.command(&own.name, kinds.len(), Some(times))?);
        }
        if own.fill != Fill::Drawn {
            order = self.copy(field, times).into_iter().map(|kind| kind as usize).collect();
        }
        // With quotas, the lines that lean most towards the first kind are of that kind.
        if let Some(quota) = kinds[0].quota {
            let quota = self.count(Count::Of(quota), 0)?;
            let mut lines = Vec::from_iter(0..times);
            self.drawer.rng.shuffle(&mut lines);
            lines.sort_by_key(|&line| order[line]);
            for (rank, line) in lines.into_iter().enumerate() {
                order[line] = usize::from(rank >= quota);
            }
        }
        let mut blocks = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            let lines = order.iter().filter(|&&other| other == index).count();
            let before = std::mem::take(&mut self.drawer.text);
            self.block(&kind.items, lines)?;
            blocks.push(std::mem::replace(&mut self.drawer.text, before));
        }
        let mut blocks = blocks.iter().map(|block| block.lines()).collect_vec();
        for kind in order {
            let line = format!("{} {}", kinds[kind].word, blocks[kind].next().unwrap_or_default());
            self.write_line(line.trim_end())?;
        }
        Ok(())
    }

    fn value(&self, id: Id, line: usize) -> i128 {
        self.values[id].get(line).or(self.values[id].last()).copied().unwrap_or(0)
    }

    fn count(&mut self, count: Count, line: usize) -> Drawn<usize> {
        if let Count::Free(id) = count {
            self.values[id] = self.numbers(id, 1, 1)?;
        }
        let count = count.value(line, |id| self.value(id, line));
        if count > self.drawer.budget as i128 {
            return Err(Refusal::new(Cause::TooLarge, "the input is too large"));
        }
        count.try_into().map_err(|_| Refusal::new(Cause::Broken, "a count is negative"))
    }

    fn block(&mut self, items: &[Item], lines: usize) -> Drawn<()> {
        if lines == 0 {
            return Ok(());
        }
        let mut columns = Vec::new();
        for item in items {
            columns.push(self.column(item, lines)?);
        }
        for item in items {
            self.relate(item.field());
        }
        for line in 0..lines {
            for (item, column) in items.iter().zip(&columns) {
                if let Item::Value(id) = *item {
                    self.drawer.write(self.form.fields[id].word(self.values[id][line]));
                } else if !column[line].is_empty() {
                    self.drawer.write(&column[line]);
                }
            }
            self.drawer.end_line()?;
        }
        Ok(())
    }

    /// An item's text on each line. A value's stays in `values`, since a constraint may yet change it.
    fn column(&mut self, item: &Item, lines: usize) -> Drawn<Vec<String>> {
        match item {
            Item::Value(id) => {
                self.values[*id] = self.numbers(*id, lines, lines)?;
                Ok(Vec::new())
            }
            Item::Word { field, length } => self.words(*field, *length, lines),
            Item::Row { length, of, closing: Some(closing) } => {
                let closed = |row| format!("{row} {closing}").trim_start().to_string();
                Ok(self.lists(of.field(), *length, lines)?.into_iter().map(closed).collect())
            }
            Item::Row { length, of, closing: None } => match **of {
                Item::Word { field, length: letters } => {
                    let row = |line| {
                        let words = self.count(*length, line)?;
                        Ok(self.words(field, letters, words)?.join(" "))
                    };
                    (0..lines).map(row).collect()
                }
                _ => self.lists(of.field(), *length, lines),
            },
            Item::Edge { field, vertices } => self.edges(*field, *vertices, lines),
        }
    }

    /// The rows or the words of a field, one for each line.
    fn lists(&mut self, id: Id, length: Count, lines: usize) -> Drawn<Vec<String>> {
        let field = &self.form.fields[id];
        if field.spread != Spread::Grid {
            let list = |line| {
                let length = self.count(length, line)?;
                Ok(text_of(field, &self.numbers(id, length, length)?))
            };
            return (0..lines).map(list).collect();
        }
        let width = self.count(length, 0)?;
        let cells = self.numbers(id, lines.saturating_mul(width), width)?;
        Ok((0..lines).map(|line| text_of(field, &cells[line * width..][..width])).collect())
    }

    fn words(&mut self, id: Id, length: Count, count: usize) -> Drawn<Vec<String>> {
        let field = &self.form.fields[id];
        if field.fill == Fill::Among && matches!(length, Count::Free(_)) {
            let known =
                field.seen.iter().map(|word| text_of(field, &word.values)).unique().collect_vec();
            let word =
                |_| Ok(known[self.drawer.command(&field.name, known.len(), Some(count))?].clone());
            return (0..count).map(word).collect();
        }
        let mut words = self.lists(id, length, count)?;
        if let Unit::Letter(alphabet) = &field.unit
            && field.fill != Fill::Copied
            && field.constraints.contains(&Constraint::DistinctWords)
        {
            let mut seen = HashSet::new();
            for word in &mut words {
                // The letters are drawn anew from the end, so that a word keeps most of its pattern.
                let mut letters = word.chars().map(|letter| letter as i128).collect_vec();
                for place in (0..letters.len()).rev().cycle().take(REDRAWS) {
                    if seen.insert(letters.clone()) {
                        break;
                    }
                    letters[place] = alphabet[self.drawer.rng.usize(..alphabet.len())];
                }
                *word = text_of(field, &letters);
            }
        }
        Ok(words)
    }

    fn edges(&mut self, id: Id, vertices: Id, lines: usize) -> Drawn<Vec<String>> {
        let Field { constraints, least, .. } = &self.form.fields[id];
        let numbering = if constraints.contains(&Constraint::FromTheRoot) {
            Numbering::FromTheRoot
        } else {
            Numbering::Any
        };
        let vertices = self.value(vertices, 0).clamp(0, isize::MAX as i128) as usize;
        let mut edges =
            graph::draw(self.drawer, graph_rules(constraints), numbering, vertices, lines)?;
        if constraints.contains(&Constraint::LesserFirst) {
            edges = edges.into_iter().map(|(from, to)| (from.min(to), from.max(to))).collect();
        }
        if constraints.contains(&Constraint::SortedEdges) {
            edges.sort_unstable();
        }
        let first = usize::from(*least > 0);
        Ok(edges.into_iter().map(|(from, to)| format!("{} {}", from + first, to + first)).collect())
    }
}

/// A word, or a row with spaces between its numbers.
fn text_of(field: &Field, values: &[i128]) -> String {
    if let Unit::Letter(_) = field.unit {
        return field::letters(values.iter().copied());
    }
    let mut text = String::new();
    for &value in values {
        let _ = write!(text, "{} ", field.word(value));
    }
    text.pop();
    text
}
