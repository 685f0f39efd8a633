//! Makes forms of the guessed trees: gives each field its role, its values in the samples, and its name.

use super::field::{Field, List, Role, Spread, Unit};
use super::guess;
use super::read::{self, Lines, Note};
use super::tree::{Count, Form, Id, Item, Node, lines_of};
use crate::input::{Word, at};
use itertools::Itertools;

/// A sample of up to this many bytes is quick to learn from. Among those, a longer one shows more.
const HANDY_BYTES: usize = 2000;
const MOST_SAMPLES: usize = 6;

/// The samples to learn from, the best first.
pub fn handiest<'a>(samples: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let unhandiness =
        |sample: &&str| (sample.len() > HANDY_BYTES, sample.len().abs_diff(HANDY_BYTES));
    let mut samples = samples.sorted_by_key(unhandiness).collect_vec();
    let handy = samples.iter().filter(|sample| sample.len() <= HANDY_BYTES).count();
    samples.truncate(handy.clamp(1, MOST_SAMPLES));
    samples
}

impl Form {
    /// The forms that read every one of these samples to its end, the likeliest first.
    pub fn guesses(samples: &[&str]) -> Vec<Form> {
        let Some(first) = samples.first() else { return Vec::new() };
        let (first_line, rest) = first.split_once('\n').unwrap_or((first, ""));
        let has_tabs = [first_line, rest].map(|part| part.contains('\t'));
        let samples = samples.iter().map(|sample| read::split(sample)).collect_vec();
        let form = |(nodes, fields)| {
            Form { nodes, fields: vec![Field::default(); fields], has_tabs }.observed(&samples)
        };
        guess::trees(&samples).into_iter().filter_map(form).collect()
    }

    /// `None` if the samples show that it is no good guess after all.
    pub(super) fn observed(mut self, samples: &[Lines]) -> Option<Self> {
        if !samples.iter().all(|sample| self.reads(sample)) {
            return None;
        }
        for note in samples.iter().flat_map(|sample| self.notes(sample)).collect_vec() {
            if !note.word.is_empty() && amount(note.word).is_none() {
                self.spell_out(note.field);
            }
        }
        self.fields.fill(Field::default());
        let notes = samples.iter().map(|sample| self.notes(sample)).collect_vec();
        self.assign_roles();
        for id in 0..self.fields.len() {
            self.collect_values(id, &notes);
        }
        if self.fields.iter().any(|field| field.seen.is_empty()) {
            return None;
        }
        self.give_names(&notes);
        self.with_inferred_constraints(&notes)
    }

    /// Makes a word of a value, with a length that nothing counts.
    pub(super) fn spell_out(&mut self, field: Id) {
        for item in lines_of(&mut self.nodes).into_iter().flat_map(|(items, _)| items) {
            let item = if let Item::Row { of, .. } = item { &mut **of } else { item };
            if *item == Item::Value(field) {
                *item = Item::Word { field, length: Count::Free(self.fields.len()) };
                self.fields.push(Field::default());
            }
        }
    }

    fn assign_roles(&mut self) {
        fn count_with(fields: &mut [Field], count: Count, if_free: Role) {
            let role = if let Count::Free(_) = count { if_free } else { Role::Size };
            count.fields().into_iter().for_each(|id| fields[id].role = role);
        }
        fn of_nodes(fields: &mut [Field], nodes: &[Node]) {
            for node in nodes {
                match node {
                    Node::Line(_) => {}
                    Node::Repeat { times, body, .. } => {
                        count_with(fields, *times, Role::Rounds);
                        of_nodes(fields, body);
                    }
                    Node::Choice { times, field, .. } => {
                        count_with(fields, *times, Role::Rounds);
                        fields[*field].role = Role::Kind;
                        fields[*field].spread = Spread::Column;
                    }
                }
            }
        }
        let fields = &mut self.fields;
        of_nodes(fields, &self.nodes);
        for (items, times) in lines_of(&mut self.nodes) {
            let is_alone_in_a_block = times.is_some() && items.len() == 1;
            for mut item in items.iter() {
                let mut spread = if times.is_some() { Spread::Column } else { Spread::Lone };
                let spread_of = |length| match length {
                    Count::Free(_) | Count::LineNumber => Spread::Row,
                    _ if is_alone_in_a_block => Spread::Grid,
                    _ => Spread::Row,
                };
                if let Item::Row { length, of, .. } = item {
                    count_with(fields, *length, Role::Length);
                    spread = spread_of(*length);
                    item = of;
                }
                match *item {
                    Item::Word { field, length } => {
                        count_with(fields, length, Role::Length);
                        spread = spread_of(length);
                        fields[field].unit = Unit::Letter(Vec::new());
                    }
                    Item::Edge { field, vertices } => {
                        fields[field].role = Role::Edge;
                        fields[vertices].role = Role::Size;
                    }
                    Item::Value(_) | Item::Row { .. } => {}
                }
                fields[item.field()].spread = spread;
            }
        }
    }

    fn collect_values(&mut self, id: Id, notes: &[Vec<Note>]) {
        let field = &mut self.fields[id];
        let is_text = matches!(field.unit, Unit::Letter(_));
        let own = || notes.iter().flatten().filter(|note| note.field == id);
        let places = own().filter_map(|note| Some(amount(note.word)?.1)).max().unwrap_or(0);
        let values_of = |note: &Note| match (field.role, amount(note.word)) {
            _ if is_text => note.word.chars().map(|letter| letter as i128).collect(),
            (Role::Value, Some((digits, own))) => vec![digits * 10i128.pow((places - own).into())],
            _ => Vec::from_iter(note.value),
        };
        let list_of = |note: &&Note| match field.spread {
            Spread::Column | Spread::Grid => (note.block, 0),
            Spread::Row if !is_text => (note.place.line, 0),
            Spread::Row | Spread::Lone => (note.place.line, note.place.word),
        };
        for sample in notes {
            for (_, list) in &sample.iter().filter(|note| note.field == id).chunk_by(list_of) {
                let list = list.collect_vec();
                let values = list.iter().flat_map(|note| values_of(note)).collect_vec();
                let lines = list.iter().map(|note| note.place.line).dedup().count();
                let width = values.len() / if field.spread == Spread::Grid { lines } else { 1 };
                field.seen.push(List { values, width });
            }
        }
        let (least, most) = field.values().minmax().into_option().unwrap_or_default();
        field.least = least;
        field.most = most;
        if is_text {
            field.unit = Unit::Letter(field.distinct_values());
        } else if places > 0 && field.role == Role::Value {
            field.unit = Unit::Decimal(places);
        }
    }

    fn give_names(&mut self, notes: &[Vec<Note>]) {
        let tests = self.number_of_tests();
        let mut sizes = 0;
        let mut names = Vec::new();
        for (id, field) in self.fields.iter_mut().enumerate() {
            let first = notes.iter().flatten().find(|note| note.field == id);
            let place = first.map_or(at(0, 0), |note| note.place);
            sizes += usize::from(field.is_size() && tests != Some(id));
            field.name = match field.role {
                _ if tests == Some(id) => "tests".into(),
                Role::Size => format!("count {sizes}"),
                Role::Length | Role::Rounds => format!("length {sizes}"),
                _ => format!("value {} of line {}", place.word + 1, place.line + 1),
            };
            // Two kinds of line may each come first in a sample of their own.
            while names.contains(&field.name) {
                field.name.push('\'');
            }
            names.push(field.name.clone());
        }
    }

    /// The field that counts the tests, if each of those is more than a line.
    pub(super) fn number_of_tests(&self) -> Option<Id> {
        match self.nodes.last()? {
            Node::Repeat { times, body, .. } if !matches!(body[..], [Node::Line(_)]) => {
                times.fields().first().copied()
            }
            _ => None,
        }
    }

    /// The fields before this one that stand alone and hold integers.
    pub(super) fn headers_before(&self, id: Id) -> Vec<Id> {
        let is_header = |&other: &Id| {
            let field = &self.fields[other];
            let is_stated = matches!(field.role, Role::Value | Role::Size);
            is_stated && field.spread == Spread::Lone && field.unit == Unit::Integer
        };
        (0..id).filter(is_header).filter(|&other| Some(other) != self.number_of_tests()).collect()
    }
}

/// A number's digits, and how many of them are after its point.
fn amount(word: &str) -> Option<(i128, u8)> {
    match Word::new(word) {
        Word::Integer(value) => Some((value.into(), 0)),
        Word::Decimal { digits, places } => Some((digits.into(), places)),
        Word::Letter { .. } | Word::Text(_) => None,
    }
}
