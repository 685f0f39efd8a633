//! Notes every tie and constraint that the samples keep. In `3 2 / 7 8 9 / 1 3 / 2 2` the list is distinct and
//! rises, and each pair is in order and at most N.
//!
//! A small sample keeps many constraints by chance. That is of use, since an input that keeps them all is likely to
//! be legal. A validator later tells which matter.

use super::constraint::{Constraint, graph_rules};
use super::field::{Field, List, Role, Spread, Unit};
use super::read::Note;
use super::tree::{Count, Form, Id, Item, lines_of};
use crate::draw::{Graph, MOST_WORDS, graph};
use itertools::Itertools;

/// A field with more distinct values than this has no marks.
const MOST_MARKED_VALUES: usize = 8;

impl Form {
    /// `None` if the samples show that it is no good guess after all.
    pub(super) fn with_inferred_constraints(mut self, notes: &[Vec<Note>]) -> Option<Self> {
        for id in 0..self.fields.len() {
            self.fields[id].tie = self.tie(id, notes);
        }
        for (items, times) in lines_of(&mut self.nodes.clone()) {
            for item in &*items {
                self.fields[item.field()].constraints = self.constraints(item, times, notes)?;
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

    fn constraints(
        &self,
        item: &Item,
        times: Option<Count>,
        notes: &[Vec<Note>],
    ) -> Option<Vec<Constraint>> {
        let field = &self.fields[item.field()];
        let (length, is_one_of_many) = match item {
            Item::Edge { vertices, .. } => {
                return self.edge_constraints(field, *vertices, times, notes);
            }
            Item::Row { length, of, .. } => (Some(*length), matches!(**of, Item::Word { .. })),
            Item::Word { .. } => (None, times.is_some()),
            Item::Value(_) => (times, false),
        };
        if field.role != Role::Value || field.spread == Spread::Lone {
            return Some(Vec::new());
        }
        if let Some(parents) = length.and_then(|length| parents(field, length)) {
            return Some(vec![parents]);
        }
        let mut constraints = list_constraints(field);
        let has_no_twins = |sample: &Vec<Note>| {
            let own = sample.iter().filter(|note| note.field == item.field());
            own.map(|note| (note.block, note.word)).all_unique()
        };
        // Words are made distinct by new letters, and those would add marks.
        let has_marks =
            constraints.iter().any(|constraint| matches!(constraint, Constraint::Mark { .. }));
        if is_one_of_many && !has_marks && notes.iter().all(has_no_twins) {
            constraints.push(Constraint::DistinctWords);
        }
        Some(constraints)
    }

    /// `None` for what was taken for a tree and is not connected.
    fn edge_constraints(
        &self,
        field: &Field,
        vertices: Id,
        times: Option<Count>,
        notes: &[Vec<Note>],
    ) -> Option<Vec<Constraint>> {
        let first = field.least.min(1);
        let mut constraints = Constraint::OF_EDGES.to_vec();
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
                constraints.retain(|&constraint| match constraint {
                    Constraint::LesserFirst | Constraint::FromTheRoot => {
                        edges.iter().all(|(from, to)| from <= to)
                    }
                    Constraint::SortedEdges => edges.is_sorted(),
                    // `1 2 / 2 1` is no edge twice if edges have directions.
                    Constraint::Simple => {
                        graph::broken_rule(Graph::directed().simple(), count, &edges).is_none()
                    }
                    _ => graph::broken_rule(graph_rules(&[constraint]), count, &edges).is_none(),
                });
            }
        }
        let is_tree = times == Some(Count::OneFewer(vertices));
        (!is_tree || constraints.contains(&Constraint::Connected)).then_some(constraints)
    }

    /// Notes the constraints between two values of a line.
    fn relate(&mut self, one: Id, other: Id) {
        let [first, second] = [one, other].map(|id| &self.fields[id]);
        if first.unit != second.unit || first.is_size() && second.is_size() {
            return;
        }
        let pairs = first.values().zip(second.values()).collect_vec();
        let mut constraints = Vec::new();
        if pairs.iter().all(|(a, b)| a < b) {
            constraints.extend([(one, Constraint::AtMost(other)), (one, Constraint::Below(other))]);
        } else if pairs.iter().all(|(a, b)| b < a) {
            constraints.extend([(other, Constraint::AtMost(one)), (other, Constraint::Below(one))]);
        } else if pairs.iter().all(|(a, b)| a <= b) && !first.is_size() {
            constraints.push((one, Constraint::AtMost(other)));
        } else if pairs.iter().all(|(a, b)| b <= a) {
            constraints.push((other, Constraint::AtMost(one)));
        }
        if pairs.iter().all(|(a, b)| a != b) {
            constraints.push((other, Constraint::DiffersFrom(one)));
        }
        if first.spread == Spread::Column && other == one + 1 {
            let mut blocks =
                first.seen.iter().zip(&second.seen).map(|(a, b)| (&a.values, &b.values));
            if blocks.clone().all(|(a, b)| a.iter().zip(b).all_unique()) {
                constraints.push((other, Constraint::DistinctPairs(one)));
            }
            if blocks.all(|(a, b)| a.iter().chain(b).all_unique()) {
                constraints.push((other, Constraint::SharesNoValue(one)));
            }
        }
        for (id, constraint) in constraints {
            self.fields[id].constraints.push(constraint);
        }
    }
}

/// A list of parents has an entry for each vertex but the root, or else marks the root with 0 or -1.
fn parents(field: &Field, length: Count) -> Option<Constraint> {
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
    let has_twins =
        root.is_none() || field.seen.iter().any(|it| !Constraint::Distinct.holds_for(it));
    (is_list && has_twins && field.seen.iter().all(fits))
        .then_some(Constraint::Parents { first_vertex, root })
}

fn list_constraints(field: &Field) -> Vec<Constraint> {
    let holds = |constraint: &Constraint| field.seen.iter().all(|list| constraint.holds_for(list));
    let Some((&first, &last)) =
        field.seen.first().and_then(|it| it.values.first().zip(it.values.last()))
    else {
        return Vec::new();
    };
    let mut constraints = Vec::new();
    if field.is_number() {
        constraints.extend([Constraint::Distinct].into_iter().filter(holds));
        constraints.extend([Constraint::Rising, Constraint::Falling].into_iter().find(holds));
    }
    if field.spread == Spread::Grid {
        let of_grids = [
            Constraint::AllDistinct,
            Constraint::Symmetric,
            Constraint::Diagonal(first),
            Constraint::Border(first),
        ];
        constraints.extend(of_grids.into_iter().filter(holds));
    }
    // In a list without repeats every value would be a mark, but a row may still close with a 0.
    if constraints.contains(&Constraint::Distinct) || constraints.contains(&Constraint::Rising) {
        let ends = [Constraint::First(0), Constraint::Last(0), Constraint::Last(-1)];
        constraints.extend(ends.into_iter().filter(holds));
        return constraints;
    }
    let mut values = field.distinct_values();
    if values.len() > MOST_MARKED_VALUES {
        values.clear();
    }
    let marks =
        values.iter().flat_map(|&value| [1, 2].map(|times| Constraint::Mark { value, times }));
    let marks = marks.filter(holds).collect_vec();
    let has_marks = marks.len() < values.len();
    for (value, end) in [(first, Constraint::First(first)), (last, Constraint::Last(last))] {
        let is_mark = has_marks && marks.iter().any(|mark| mark.marks(value));
        if !is_mark && holds(&end) {
            constraints.push(end);
        }
    }
    if has_marks {
        constraints.extend(marks);
    }
    constraints
}
