//! The nodes of a form.

use super::field::{Field, List, Role};
use crate::input::Place;

/// The index of a field.
pub type Id = usize;

#[derive(Clone, PartialEq)]
pub struct Form {
    pub(super) nodes: Vec<Node>,
    /// Those of the sample's words come first, in the order of the input.
    pub(super) fields: Vec<Field>,
    /// Whether tabs stand between words: on the first line, and on the others.
    pub(super) has_tabs: [bool; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Line(Vec<Item>),
    /// A grid repeats a row or a word, and several tests repeat a whole form. If nothing counts the
    /// rounds, they end at the closing line, or else with the input.
    Repeat {
        times: Count,
        closing: Option<String>,
        body: Vec<Node>,
    },
    /// So many lines that each start with their kind, as `push 3` and `pop` do.
    Choice {
        times: Count,
        field: Id,
        kinds: Vec<Kind>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub word: String,
    pub items: Vec<Item>,
    /// The field that says how many lines are of this kind, if one does.
    pub quota: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Value(Id),
    Word {
        field: Id,
        length: Count,
    },
    /// The rest of a line. It may close with a value of its own, as `7 8 9 0` does.
    Row {
        length: Count,
        of: Box<Item>,
        closing: Option<i8>,
    },
    /// Two vertices. The field holds the graph's constraints.
    Edge {
        field: Id,
        vertices: Id,
    },
}

/// A number that follows from earlier fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Of(Id),
    OneFewer(Id),
    OneMore(Id),
    Twice(Id),
    PowerOfTwo(Id),
    Sum(Id, Id),
    Product(Id, Id),
    /// It is the same in every input, as the side of a chessboard is.
    Fixed(usize),
    /// 1 on the first line of a block, 2 on the second, and so on.
    LineNumber,
    /// The input does not state it, so a field of its own stands for it.
    Free(Id),
}

impl Count {
    /// All that can be made of these fields, the plainest first.
    pub fn all(fields: &[Id]) -> Vec<Count> {
        let singles = [Count::Of, Count::OneFewer, Count::Twice, Count::OneMore, Count::PowerOfTwo];
        let mut counts: Vec<Count> =
            singles.iter().flat_map(|count| fields.iter().map(move |&id| count(id))).collect();
        for (index, &one) in fields.iter().enumerate() {
            counts.extend(fields[index + 1..].iter().map(|&other| Count::Sum(one, other)));
            counts.extend(fields[index..].iter().map(|&other| Count::Product(one, other)));
        }
        counts
    }

    /// `line` counts from 0 within its block.
    pub fn value(self, line: usize, of: impl Fn(Id) -> i128) -> i128 {
        match self {
            Count::Of(id) | Count::Free(id) => of(id),
            Count::OneFewer(id) => of(id).saturating_sub(1),
            Count::OneMore(id) => of(id).saturating_add(1),
            Count::Twice(id) => of(id).saturating_mul(2),
            Count::PowerOfTwo(id) => 1 << of(id).clamp(0, 100),
            Count::Sum(one, other) => of(one).saturating_add(of(other)),
            Count::Product(one, other) => of(one).saturating_mul(of(other)),
            Count::Fixed(count) => count as i128,
            Count::LineNumber => line as i128 + 1,
        }
    }

    pub fn fields(self) -> Vec<Id> {
        match self {
            Count::Of(id) | Count::OneFewer(id) | Count::OneMore(id) => vec![id],
            Count::Twice(id) | Count::PowerOfTwo(id) | Count::Free(id) => vec![id],
            Count::Sum(one, other) | Count::Product(one, other) => vec![one, other],
            Count::Fixed(_) | Count::LineNumber => Vec::new(),
        }
    }
}

impl Item {
    /// The field that its words belong to.
    pub fn field(&self) -> Id {
        match self {
            Item::Value(field) | Item::Word { field, .. } | Item::Edge { field, .. } => *field,
            Item::Row { of, .. } => of.field(),
        }
    }
}

/// The items of each line in a tree, with the number of lines in its block if it is in one.
pub fn lines_of(nodes: &mut [Node]) -> Vec<(&mut Vec<Item>, Option<Count>)> {
    let mut lines = Vec::new();
    for node in nodes {
        match node {
            Node::Line(items) => lines.push((items, None)),
            Node::Repeat { times, body, .. } => {
                let is_block = matches!(body[..], [Node::Line(_)]);
                let inner = lines_of(body).into_iter();
                lines.extend(
                    inner.map(|(items, own)| (items, if is_block { Some(*times) } else { own })),
                );
            }
            Node::Choice { times, kinds, .. } => {
                lines.extend(kinds.iter_mut().map(|kind| (&mut kind.items, Some(*times))));
            }
        }
    }
    lines
}

impl Form {
    /// Every item, and those of rows too.
    pub(super) fn items(&self) -> Vec<Item> {
        let mut nodes = self.nodes.clone();
        let items = lines_of(&mut nodes).into_iter().flat_map(|(items, _)| items.clone());
        items.map(|item| if let Item::Row { of, .. } = item { *of } else { item }).collect()
    }

    pub(super) fn are_vertices(&self, id: Id) -> bool {
        self.items()
            .iter()
            .any(|item| matches!(item, Item::Edge { vertices, .. } if *vertices == id))
    }

    /// The field of a word's length, if nothing counts that.
    pub(super) fn length_of(&self, word: Id) -> Option<Id> {
        self.items().into_iter().find_map(|item| match item {
            Item::Word { field, length: Count::Free(length) } if field == word => Some(length),
            _ => None,
        })
    }

    pub(super) fn word_lengths(&self) -> Vec<Id> {
        (0..self.fields.len()).filter_map(|word| self.length_of(word)).collect()
    }

    /// Gives the word that has one length another word's in its place.
    pub(super) fn share_length(&mut self, own: Id, other: Id) {
        for item in lines_of(&mut self.nodes).into_iter().flat_map(|(items, _)| items) {
            if let Item::Word { length, .. } = item
                && *length == Count::Free(own)
            {
                *length = Count::Of(other);
                self.fields[own].role = Role::Unused;
                let seen = self.fields[own].seen.clone();
                self.fields[other].seen.extend(seen);
            }
        }
    }

    /// Without one kind of the commands that it ends with, and that kind's word. It reads no sample any more.
    pub(super) fn without_kind(&self, index: usize) -> Option<(String, Form)> {
        let mut form = self.clone();
        let Node::Choice { field, kinds, .. } = form.nodes.last_mut()? else { return None };
        kinds.get(index).filter(|kind| kind.quota.is_none())?;
        let word = kinds.remove(index).word;
        let values = (0..kinds.len() as i128).collect();
        form.fields[*field].seen = vec![List { values, width: kinds.len() }];
        Some((word, form))
    }

    /// An input with some of its words replaced.
    pub(super) fn edited(&self, lines: &[Vec<&str>], edits: &[(Place, String)]) -> String {
        let mut text = String::new();
        for (line, words) in lines.iter().enumerate() {
            let mut words = words.clone();
            for (place, new) in edits.iter().filter(|(place, _)| place.line == line) {
                words[place.word] = new;
            }
            text += &words.join(if self.has_tabs[line.min(1)] { "\t" } else { " " });
            text.push('\n');
        }
        text
    }
}
