//! The values of one field: from its range, from among the sample's, or copied from the sample.

use super::{Drawn, Walk};
use crate::draw::{Content, Name, graph, make_distinct};
use crate::form::constraint::{self, Constraint, graph_rules};
use crate::form::field::{Fill, Role, Spread, Unit};
use crate::form::tree::{Count, Id, Item, Node};
use itertools::Itertools;

impl Walk<'_, '_> {
    /// The sample's next list, repeated or cut to a length.
    pub(super) fn copy(&mut self, id: Id, count: usize) -> Vec<i128> {
        let seen = &self.form.fields[id].seen;
        let list = seen.get(self.copied[id] % seen.len().max(1)).map_or(&[0][..], |it| &it.values);
        self.copied[id] += 1;
        list.iter().copied().cycle().take(count).collect()
    }

    /// A field's range as it is now. The number of a graph's edges depends on its vertices.
    pub(super) fn range(&self, id: Id) -> (i128, i128) {
        let field = &self.form.fields[id];
        let tied = field.tie.map_or(i128::MAX, |tie| tie.value(0, |id| self.value(id, 0)));
        let most = field.most.min(tied);
        let Some((edges, vertices)) = graph_counted_by(&self.form.nodes, id) else {
            return (field.least.min(most), most);
        };
        let room = graph::room(
            graph_rules(&self.form.fields[edges].constraints),
            self.value(vertices, 0) as usize,
        );
        let within = |edges: i128| edges.min(*room.end() as i128).max(*room.start() as i128);
        (within(field.least), within(most))
    }

    /// One list of a field: a column, a row, the letters of a word, or a grid with rows of this width.
    pub(super) fn numbers(&mut self, id: Id, count: usize, width: usize) -> Drawn<Vec<i128>> {
        let field = &self.form.fields[id];
        let (least, most) = self.range(id);
        if field.fill == Fill::Copied {
            self.drawer.spend(count)?;
            let cap = if field.tie.is_some() { most } else { i128::MAX };
            return Ok(self.copy(id, count).into_iter().map(|value| value.min(cap)).collect());
        }
        let choices = match &field.unit {
            Unit::Letter(alphabet) => Some(alphabet.clone()),
            _ if field.fill == Fill::Among => Some(field.distinct_values()),
            _ => None,
        };
        let (low, high) =
            choices.as_ref().map_or((least, most), |all| (0, all.len().max(1) as i128 - 1));
        let mut values = if field.is_size() || field.spread == Spread::Lone {
            (0..count)
                .map(|_| self.drawer.one(Name::Value(&field.name), low, high))
                .try_collect()?
        } else {
            let is_text = matches!(field.unit, Unit::Letter(_));
            self.drawer.contents.insert(if is_text { Content::Letters } else { Content::Numbers });
            self.drawer.many(&field.name, count, low, high)?
        };
        let has = |constraint| field.constraints.contains(&constraint);
        if has(Constraint::Distinct) || has(Constraint::AllDistinct) {
            let apart = if has(Constraint::AllDistinct) { count } else { width };
            // If the range is too narrow, it is for the validator to say whether it is the true one.
            let high = if choices.is_some() { high } else { high.max(low + apart as i128 - 1) };
            for list in values.chunks_mut(apart.max(1)) {
                make_distinct(list, low, high, &mut self.drawer.rng);
            }
        }
        for value in &mut values {
            *value = match &choices {
                Some(choices) => choices.get(*value as usize).copied().unwrap_or(0),
                None => field.step.snap(*value, least),
            };
        }
        if !field.constraints.is_empty() && field.role == Role::Value {
            let is_mark = |value| field.constraints.iter().any(|it| it.marks(value));
            let filler = field.values().find(|&value| !is_mark(value)).unwrap_or(least);
            constraint::impose(&field.constraints, &mut values, width, filler, self.drawer);
        }
        Ok(values)
    }
}

/// The fields of the edges and of their vertices, if this one counts edges and comes after the vertices.
fn graph_counted_by(nodes: &[Node], id: Id) -> Option<(Id, Id)> {
    nodes.iter().find_map(|node| match node {
        Node::Repeat { times, body, .. } => match &body[..] {
            [Node::Line(items)] => match items.first()? {
                &Item::Edge { field, vertices } if *times == Count::Of(id) && vertices < id => {
                    Some((field, vertices))
                }
                _ => None,
            },
            _ => graph_counted_by(body, id),
        },
        Node::Line(_) | Node::Choice { .. } => None,
    })
}
