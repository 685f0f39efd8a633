//! Makes forms of the guessed trees: fills in each field from the samples, with every law that they keep.
//!
//! A small sample keeps many laws by chance. That is of use, since an input that keeps them all is likely to
//! be legal. A validator later tells which matter.

use super::field::{Field, List, Role, Spread, Unit};
use super::guess;
use super::law::{Law, graph_rules};
use super::read::{self, Lines, Note};
use super::tree::{Count, Form, Id, Item, Node, lines_of};
use crate::draw::graph;
use crate::input::{Word, at};
use itertools::Itertools;

/// A sample of up to this many bytes is quick to learn from. Among those, a longer one shows more.
const HANDY_BYTES: usize = 2000;
const MOST_SAMPLES: usize = 6;
/// A field with more distinct values than this has no marks.
const MOST_MARKED_VALUES: usize = 8;

/// The samples to learn from, the best first.
pub fn handiest<'a>(samples: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let unhandiness = |sample: &&str| (sample.len() > HANDY_BYTES, sample.len().abs_diff(HANDY_BYTES));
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

    fn notes<'a>(&self, samples: &'a [Lines]) -> Option<Vec<Vec<Note<'a>>>> {
        samples.iter().map(|sample| read::notes(&self.nodes, sample)).collect()
    }

    /// `None` if the samples show that it is no good guess after all.
    pub(super) fn observed(mut self, samples: &[Lines]) -> Option<Self> {
        for note in self.notes(samples)?.iter().flatten() {
            if !note.word.is_empty() && amount(note.word).is_none() {
                self.spell_out(note.field);
            }
        }
        self.fields.fill(Field::default());
        let notes = self.notes(samples)?;
        self.assign_roles();
        for id in 0..self.fields.len() {
            self.collect_values(id, &notes);
        }
        if self.fields.iter().any(|field| field.seen.is_empty()) {
            return None;
        }
        self.give_names(&notes);
        for id in 0..self.fields.len() {
            self.fields[id].tie = self.tie(id, &notes);
        }
        for (items, times) in lines_of(&mut self.nodes.clone()) {
            for item in &*items {
                self.fields[item.field()].laws = self.laws(item, times, &notes)?;
            }
            let values = items.iter().filter(|item| matches!(item, Item::Value(_)));
            for [one, other] in values.map(Item::field).array_combinations() {
                self.relate(one, other);
            }
        }
        Some(self)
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
                if let Item::Row { length, of } = item {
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
            let place = notes.iter().flatten().find(|note| note.field == id).map_or(at(0, 0), |note| note.place);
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

    /// The first header that no value of this field exceeds. A size goes before any other.
    fn tie(&self, id: Id, notes: &[Vec<Note>]) -> Option<Count> {
        let field = &self.fields[id];
        if field.role != Role::Value || field.unit != Unit::Integer || field.least < 0 {
            return None;
        }
        let bounds = |&header: &Id| {
            let mut bound = None;
            notes.iter().flatten().all(|note| {
                if note.field == header {
                    bound = note.value;
                }
                note.field != id || note.value <= bound
            })
        };
        let headers = self.headers_before(id).into_iter().filter(bounds);
        headers.min_by_key(|&header| !self.fields[header].is_size()).map(Count::Of)
    }

    fn laws(&self, item: &Item, times: Option<Count>, notes: &[Vec<Note>]) -> Option<Vec<Law>> {
        let field = &self.fields[item.field()];
        let (length, is_one_of_many) = match item {
            Item::Edge { vertices, .. } => return self.edge_laws(field, *vertices, times, notes),
            Item::Row { length, of } => (Some(*length), matches!(**of, Item::Word { .. })),
            Item::Word { .. } => (None, times.is_some()),
            Item::Value(_) => (times, false),
        };
        if field.role != Role::Value || field.spread == Spread::Lone {
            return Some(Vec::new());
        }
        if let Some(parents) = length.and_then(|length| parents(field, length)) {
            return Some(vec![parents]);
        }
        let mut laws = list_laws(field);
        let has_no_twins = |sample: &Vec<Note>| {
            let own = sample.iter().filter(|note| note.field == item.field());
            own.map(|note| (note.block, note.word)).all_unique()
        };
        if is_one_of_many && notes.iter().all(has_no_twins) {
            laws.push(Law::DistinctWords);
        }
        Some(laws)
    }

    /// `None` for what was taken for a tree and is not connected.
    fn edge_laws(&self, field: &Field, vertices: Id, times: Option<Count>, notes: &[Vec<Note>]) -> Option<Vec<Law>> {
        let first = field.least.min(1);
        let mut laws = vec![Law::Loopless, Law::Simple, Law::Connected, Law::Acyclic];
        laws.extend([Law::Forest, Law::LesserFirst, Law::FromTheRoot, Law::SortedEdges]);
        let is_own = |note: &&Note| self.fields[note.field].name == field.name;
        for sample in notes {
            for (block, ends) in &sample.iter().filter(is_own).chunk_by(|note| note.block) {
                let count = sample.iter().rfind(|it| it.field == vertices && it.place.line < block)?;
                let count = usize::try_from(count.value?).ok().filter(|&it| it <= crate::draw::MOST_WORDS)?;
                let ends = ends.filter_map(|note| Some((note.value? - first) as usize));
                let edges: Vec<graph::Edge> = ends.tuples().collect();
                if edges.iter().any(|&(from, to)| from.max(to) >= count) {
                    return None;
                }
                laws.retain(|&law| match law {
                    Law::LesserFirst | Law::FromTheRoot => edges.iter().all(|(from, to)| from <= to),
                    Law::SortedEdges => edges.is_sorted(),
                    _ => graph::broken_rule(graph_rules(&[law]), count, &edges).is_none(),
                });
            }
        }
        let is_tree = times == Some(Count::OneFewer(vertices));
        (!is_tree || laws.contains(&Law::Connected)).then_some(laws)
    }

    /// Notes the laws between two values of a line.
    fn relate(&mut self, one: Id, other: Id) {
        let [first, second] = [one, other].map(|id| &self.fields[id]);
        if first.unit != second.unit || first.is_size() && second.is_size() {
            return;
        }
        let pairs = first.values().zip(second.values()).collect_vec();
        let mut laws = Vec::new();
        if pairs.iter().all(|(a, b)| a < b) {
            laws.extend([(one, Law::AtMost(other)), (one, Law::Below(other))]);
        } else if pairs.iter().all(|(a, b)| b < a) {
            laws.extend([(other, Law::AtMost(one)), (other, Law::Below(one))]);
        } else if pairs.iter().all(|(a, b)| a <= b) && !first.is_size() {
            laws.push((one, Law::AtMost(other)));
        } else if pairs.iter().all(|(a, b)| b <= a) {
            laws.push((other, Law::AtMost(one)));
        }
        if pairs.iter().all(|(a, b)| a != b) {
            laws.push((other, Law::DiffersFrom(one)));
        }
        if first.spread == Spread::Column && other == one + 1 {
            let mut blocks = first.seen.iter().zip(&second.seen).map(|(a, b)| (&a.values, &b.values));
            if blocks.clone().all(|(a, b)| a.iter().zip(b).all_unique()) {
                laws.push((other, Law::DistinctPairs(one)));
            }
            if blocks.all(|(a, b)| a.iter().chain(b).all_unique()) {
                laws.push((other, Law::SharesNoValue(one)));
            }
        }
        laws.into_iter().for_each(|(id, law)| self.fields[id].laws.push(law));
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

/// A list of parents has an entry for each vertex but the root, or else marks the root with 0 or -1.
fn parents(field: &Field, length: Count) -> Option<Law> {
    let root = match length {
        Count::OneFewer(_) => None,
        Count::Of(_) if field.least <= 0 => Some(field.least),
        _ => return None,
    };
    let fits = |list: &List| {
        let roots = list.values.iter().filter(|&&value| Some(value) == root).count();
        let vertices = (list.values.len() + usize::from(root.is_none())) as i128;
        roots == usize::from(root.is_some()) && list.values.iter().all(|it| (-1..=vertices).contains(it))
    };
    let first_vertex = field.values().filter(|&value| Some(value) != root).min()?.min(1);
    let is_list = field.unit == Unit::Integer && field.spread != Spread::Grid;
    // A list with no value twice is likelier a permutation.
    let has_twins = root.is_none() || field.seen.iter().any(|it| !Law::Distinct.holds_for(it));
    (is_list && has_twins && field.seen.iter().all(fits)).then_some(Law::Parents { first_vertex, root })
}

fn list_laws(field: &Field) -> Vec<Law> {
    let holds = |law: &Law| field.seen.iter().all(|list| law.holds_for(list));
    let Some((&first, &last)) = field.seen.first().and_then(|it| it.values.first().zip(it.values.last())) else {
        return Vec::new();
    };
    let mut laws = Vec::new();
    if field.is_number() {
        laws.extend([Law::Distinct].into_iter().filter(holds));
        laws.extend([Law::Rising, Law::Falling].into_iter().find(holds));
    }
    if field.spread == Spread::Grid {
        let of_grids = [Law::AllDistinct, Law::Symmetric, Law::Diagonal(first), Law::Border(first)];
        laws.extend(of_grids.into_iter().filter(holds));
    }
    // In a list without repeats every value would be a mark, but a row may still close with a 0.
    if laws.contains(&Law::Distinct) || laws.contains(&Law::Rising) {
        laws.extend([Law::First(0), Law::Last(0), Law::Last(-1)].into_iter().filter(holds));
        return laws;
    }
    let values = field.distinct_values();
    let marks = values.iter().flat_map(|&value| [1, 2].map(|times| Law::Mark { value, times }));
    let marks = marks.filter(holds).collect_vec();
    let has_marks = values.len() <= MOST_MARKED_VALUES && marks.len() < values.len();
    let is_mark = |end| has_marks && marks.iter().any(|it| matches!(*it, Law::Mark { value, .. } if value == end));
    let ends = [(first, Law::First(first)), (last, Law::Last(last))];
    laws.extend(ends.into_iter().filter(|&(end, _)| !is_mark(end)).map(|(_, law)| law).filter(holds));
    if has_marks {
        laws.extend(marks);
    }
    laws
}
