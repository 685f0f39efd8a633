//! Reads an input by a tree, and notes which field each word belongs to.

use super::tree::{Count, Form, Id, Item, Kind, Node};
use crate::input::{Place, at};
use itertools::Itertools;

/// The words of each line.
pub type Lines<'a> = Vec<Vec<&'a str>>;

pub fn split(input: &str) -> Lines<'_> {
    input.trim_end().lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}

/// A word of a field, or a length that the input does not state.
#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub field: Id,
    pub word: &'a str,
    /// Its value if it is an integer or a length, or the index of its kind.
    pub value: Option<i128>,
    pub place: Place,
    /// The first line of the block that it is in, or else its own line.
    pub block: usize,
}

#[derive(Clone)]
pub struct Reader<'a> {
    pub lines: &'a Lines<'a>,
    /// The next line.
    pub at: usize,
    /// By field, the integer that was read last.
    values: Vec<i128>,
    block: usize,
    /// `None` while only the tree's fit matters.
    notes: Option<Vec<Note<'a>>>,
}

impl Form {
    /// Whether it reads an input to its end.
    pub(super) fn reads(&self, lines: &Lines) -> bool {
        let mut reader = Reader::new(lines);
        reader.nodes(&self.nodes).is_some() && reader.is_at_end()
    }

    /// The notes of an input. There are none unless the form reads it to its end.
    pub(super) fn notes<'a>(&self, lines: &'a Lines) -> Vec<Note<'a>> {
        let mut reader = Reader { notes: Some(Vec::new()), ..Reader::new(lines) };
        let is_read = reader.nodes(&self.nodes).is_some() && reader.is_at_end();
        reader.notes.filter(|_| is_read).unwrap_or_default()
    }

    /// The first note of each field.
    pub(super) fn first_notes<'a>(&self, lines: &'a Lines) -> Vec<Note<'a>> {
        self.notes(lines).into_iter().unique_by(|note| note.field).collect()
    }
}

impl<'a> Reader<'a> {
    pub fn new(lines: &'a Lines) -> Self {
        Reader { lines, at: 0, values: Vec::new(), block: 0, notes: None }
    }

    pub fn is_at_end(&self) -> bool {
        self.at >= self.lines.len()
    }

    /// `None` if it is no count: a field of it held no integer, or a negative one.
    pub fn count(&self, count: Count) -> Option<usize> {
        let of = |id: Id| self.values.get(id).copied().unwrap_or(-1);
        if count.fields().into_iter().any(|id| of(id) < 0) {
            return None;
        }
        count.value(self.at - self.block, of).try_into().ok()
    }

    fn note(&mut self, field: Id, word: &'a str, value: Option<i128>, place: Place) {
        if self.values.len() <= field {
            self.values.resize(field + 1, -1);
        }
        self.values[field] = value.unwrap_or(-1);
        if let Some(notes) = &mut self.notes {
            notes.push(Note { field, word, value, place, block: self.block });
        }
    }

    /// Checks a length against its count, or notes it if nothing counts it.
    fn measure(&mut self, count: Count, length: usize, place: Place) -> Option<()> {
        if let Count::Free(field) = count {
            self.note(field, "", Some(length as i128), place);
        }
        (self.count(count)? == length).then_some(())
    }

    pub fn nodes(&mut self, nodes: &[Node]) -> Option<()> {
        nodes.iter().try_for_each(|node| self.node(node))
    }

    pub fn node(&mut self, node: &Node) -> Option<()> {
        self.block = self.at;
        match node {
            Node::Line(items) => self.line(items, 0),
            Node::Repeat { times, closing, body } => match &body[..] {
                [Node::Line(items)] => self.repeat(*times, closing, |reader| reader.line(items, 0)),
                _ => self.repeat(*times, closing, |reader| reader.nodes(body)),
            },
            Node::Choice { times, field, kinds } => self.choice(*times, *field, kinds),
        }
    }

    fn repeat(
        &mut self,
        times: Count,
        closing: &Option<String>,
        mut round: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let start = at(self.at, 0);
        let stated = if let Count::Free(_) = times { None } else { Some(self.count(times)?) };
        let mut rounds = 0;
        loop {
            let is_over = match (stated, closing) {
                (Some(stated), _) => rounds == stated,
                (None, Some(closing)) => self.lines.get(self.at)?.join(" ") == *closing,
                (None, None) => self.is_at_end(),
            };
            if is_over {
                self.at += usize::from(closing.is_some());
                return if stated.is_some() {
                    Some(())
                } else {
                    self.measure(times, rounds, start)
                };
            }
            let before = self.at;
            round(self)?;
            if self.at == before {
                return None;
            }
            rounds += 1;
        }
    }

    fn choice(&mut self, times: Count, field: Id, kinds: &[Kind]) -> Option<()> {
        let mut tally = vec![0; kinds.len()];
        self.repeat(times, &None, |reader| {
            let &word = reader.lines.get(reader.at)?.first()?;
            let (index, kind) = kinds.iter().find_position(|kind| kind.word == word)?;
            tally[index] += 1;
            reader.note(field, word, Some(index as i128), at(reader.at, 0));
            reader.line(&kind.items, 1)
        })?;
        let is_met = |(kind, lines): (&Kind, usize)| {
            kind.quota.is_none_or(|quota| self.count(Count::Of(quota)) == Some(lines))
        };
        kinds.iter().zip(tally).all(is_met).then_some(())
    }

    /// Reads a line from its word `first` on.
    fn line(&mut self, items: &[Item], first: usize) -> Option<()> {
        // A row of no values may have a blank line, or none.
        if let [Item::Row { length, .. }] = items
            && !matches!(length, Count::Free(_))
            && self.count(*length)? == 0
        {
            self.at += usize::from(self.lines.get(self.at).is_some_and(Vec::is_empty));
            return Some(());
        }
        let width = self.lines.get(self.at)?.len();
        let end = items.iter().try_fold(first, |word, item| self.item(item, word))?;
        self.at += 1;
        (end == width).then_some(())
    }

    /// Gives the index of the word after it.
    fn item(&mut self, item: &Item, index: usize) -> Option<usize> {
        let words = &self.lines[self.at];
        let place = at(self.at, index);
        match item {
            Item::Value(field) => {
                let word = *words.get(index)?;
                self.note(*field, word, word.parse().ok(), place);
                Some(index + 1)
            }
            Item::Word { field, length } => {
                let word = *words.get(index)?;
                self.measure(*length, word.chars().count(), place)?;
                self.note(*field, word, None, place);
                Some(index + 1)
            }
            Item::Row { length, of, closing } => {
                let end = match closing.map(|value| value.to_string()) {
                    Some(closing) => {
                        index + words.get(index..)?.iter().position(|word| *word == closing)?
                    }
                    None => words.len(),
                };
                self.measure(*length, end.checked_sub(index)?, place)?;
                let end = (index..end).try_fold(index, |index, _| self.item(of, index))?;
                Some(end + usize::from(closing.is_some()))
            }
            Item::Edge { field, vertices } => {
                let vertices = self.count(Count::Of(*vertices))?;
                for index in [index, index + 1] {
                    let word = *words.get(index)?;
                    let vertex: usize = word.parse().ok().filter(|&vertex| vertex <= vertices)?;
                    self.note(*field, word, Some(vertex as i128), at(self.at, index));
                }
                Some(index + 2)
            }
        }
    }
}
