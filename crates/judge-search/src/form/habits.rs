//! Notes every tie and law that the samples keep. In `3 2 / 7 8 9 / 1 3 / 2 2` the list is distinct and
//! rises, and each pair is in order and at most N.
//!
//! A small sample keeps many laws by chance. That is of use, since an input that keeps them all is likely to
//! be legal. A validator later tells which matter.

use super::field::{Field, List, Role, Spread, Unit};
use super::law::{Law, graph_rules};
use super::read::Note;
use super::tree::{Count, Form, Id, Item, lines_of};
use crate::draw::{MOST_WORDS, graph};
use itertools::Itertools;

/// A field with more distinct values than this has no marks.
const MOST_MARKED_VALUES: usize = 8;

impl Form {
    /// `None` if the samples show that it is no good guess after all.
    pub(super) fn with_habits(mut self, notes: &[Vec<Note>]) -> Option<Self> {
        for id in 0..self.fields.len() {
            self.fields[id].tie = self.tie(id, notes);
        }
        for (items, times) in lines_of(&mut self.nodes.clone()) {
            for item in &*items {
                self.fields[item.field()].laws = self.laws(item, times, notes)?;
            }
            let values = items.iter().filter(|item| matches!(item, Item::Value(_)));
            for [one, other] in values.map(Item::field).array_combinations() {
                self.relate(one, other);
            }
        }
        Some(self)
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
        // Words are made distinct by new letters, and those would add marks.
        let has_marks = laws.iter().any(|law| matches!(law, Law::Mark { .. }));
        if is_one_of_many && !has_marks && notes.iter().all(has_no_twins) {
            laws.push(Law::DistinctWords);
        }
        Some(laws)
    }

    /// `None` for what was taken for a tree and is not connected.
    fn edge_laws(
        &self,
        field: &Field,
        vertices: Id,
        times: Option<Count>,
        notes: &[Vec<Note>],
    ) -> Option<Vec<Law>> {
        let first = field.least.min(1);
        let mut laws = vec![Law::Loopless, Law::Simple, Law::Connected, Law::Acyclic];
        laws.extend([Law::Forest, Law::LesserFirst, Law::FromTheRoot, Law::SortedEdges]);
        let is_own = |note: &&Note| self.fields[note.field].name == field.name;
        for sample in notes {
            for (block, ends) in &sample.iter().filter(is_own).chunk_by(|note| note.block) {
                let count =
                    sample.iter().rfind(|it| it.field == vertices && it.place.line < block)?;
                let count = usize::try_from(count.value?).ok().filter(|&it| it <= MOST_WORDS)?;
                let ends = ends.filter_map(|note| Some((note.value? - first) as usize));
                let edges: Vec<graph::Edge> = ends.tuples().collect();
                if edges.iter().any(|&(from, to)| from.max(to) >= count) {
                    return None;
                }
                laws.retain(|&law| match law {
                    Law::LesserFirst | Law::FromTheRoot => {
                        edges.iter().all(|(from, to)| from <= to)
                    }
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
            let mut blocks =
                first.seen.iter().zip(&second.seen).map(|(a, b)| (&a.values, &b.values));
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
        roots == usize::from(root.is_some())
            && list.values.iter().all(|it| (-1..=vertices).contains(it))
    };
    let first_vertex = field.values().filter(|&value| Some(value) != root).min()?.min(1);
    let is_list = field.unit == Unit::Integer && field.spread != Spread::Grid;
    // A list with no value twice is likelier a permutation.
    let has_twins = root.is_none() || field.seen.iter().any(|it| !Law::Distinct.holds_for(it));
    (is_list && has_twins && field.seen.iter().all(fits))
        .then_some(Law::Parents { first_vertex, root })
}

fn list_laws(field: &Field) -> Vec<Law> {
    let holds = |law: &Law| field.seen.iter().all(|list| law.holds_for(list));
    let Some((&first, &last)) =
        field.seen.first().and_then(|it| it.values.first().zip(it.values.last()))
    else {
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
    let mut values = field.distinct_values();
    if values.len() > MOST_MARKED_VALUES {
        values.clear();
    }
    let marks = values.iter().flat_map(|&value| [1, 2].map(|times| Law::Mark { value, times }));
    let marks = marks.filter(holds).collect_vec();
    let has_marks = marks.len() < values.len();
    let is_mark = |end| {
        has_marks && marks.iter().any(|it| matches!(*it, Law::Mark { value, .. } if value == end))
    };
    let ends = [(first, Law::First(first)), (last, Law::Last(last))];
    laws.extend(
        ends.into_iter().filter(|&(end, _)| !is_mark(end)).map(|(_, law)| law).filter(holds),
    );
    if has_marks {
        laws.extend(marks);
    }
    laws
}
