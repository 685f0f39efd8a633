//! Builds an input of a form, with any sizes and patterns. Whether it is legal is for the caller to ask.
//!
//! The sample's lines are the templates. They are repeated and widened first, then the fields get their
//! values, and last come the edges and parents.

use super::fields::{self, Field, Relation};
use super::form::{Fill, Form, IsLegal, Role};
use crate::fault::Result;
use crate::input::{Edges, Place, Span, Table, Unit, Word, at};
use crate::shape::{Pattern, Tree, Turn};
use fastrand::Rng;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The most words and letters in an input.
pub const MOST_WORDS: usize = 4_200_000;

#[derive(Clone)]
pub struct Order {
    /// One for each of the form's sizes.
    pub sizes: Vec<usize>,
    /// By the index of a field, its patterns in a list and alone. Any other field has the sample's values.
    pub patterns: HashMap<usize, (Pattern, Pattern)>,
    /// The order of the kinds of line in a block, and the form of a tree. `None` is the sample's order, and a path.
    pub layout: Option<Pattern>,
    /// Whether test cases and strings may each be smaller than `sizes` says, and a graph may fall apart.
    pub is_loose: bool,
    pub most_words: usize,
    pub seed: u64,
}

impl Order {
    pub fn like_the_sample(sizes: Vec<usize>) -> Self {
        Order {
            sizes,
            patterns: HashMap::new(),
            layout: None,
            is_loose: false,
            most_words: MOST_WORDS,
            seed: 0,
        }
    }
}

pub struct Reshaped {
    pub table: Table,
    /// For each field, where its words are in the last test case.
    pub slots: Vec<Vec<Place>>,
    /// Where the sample's counts and lone values are now.
    pub moved: HashMap<Place, Place>,
}

impl Form {
    /// `None` if it would have too many words, or if a size leaves no room for an edge or a count.
    pub fn reshape(&self, order: &Order) -> Option<Reshaped> {
        let cases = self.cases().map_or(1, |index| order.sizes[index]);
        let mut builder = Builder {
            form: self,
            order,
            rng: Rng::with_seed(order.seed),
            sizes: Vec::new(),
            room: order.most_words,
            table: self.sample.with_lines(Vec::from_iter(
                self.cases().map(|_| vec![Word::Integer(cases as i64)]),
            )),
            slots: Vec::new(),
            lengths: HashMap::new(),
            moved: HashMap::new(),
            starts: HashMap::new(),
        };
        for case in 0..cases {
            builder.add_case(Turn::of(case, cases))?;
        }
        Some(Reshaped { table: builder.table, slots: builder.slots, moved: builder.moved })
    }

    pub fn accepts(&self, order: &Order, is_legal: IsLegal) -> Result<bool> {
        self.reshape(order).map_or(Ok(false), |reshaped| is_legal(&reshaped.table))
    }

    /// Gives a graph enough edges to be connected, if the sample's has.
    pub fn connect(&self, sizes: &mut [usize]) {
        for (index, size) in self.sizes.iter().enumerate() {
            if let Role::Vertices { edges: Edges { lines, count: Some(count) }, .. } = &size.role
                && let Some(vertices) = size.count.and_then(|place| self.sample.number(place))
                && lines.len() as i64 + 1 >= vertices
                && let Some(edges) = self.sizes.iter().position(|other| other.count == Some(*count))
            {
                sizes[edges] = sizes[edges].max(sizes[index].saturating_sub(1));
            }
        }
    }
}

/// All but the table and the room are about the test case that is being built.
struct Builder<'a> {
    form: &'a Form,
    order: &'a Order,
    rng: Rng,
    table: Table,
    /// How many more words and letters there may be.
    room: usize,
    sizes: Vec<usize>,
    slots: Vec<Vec<Place>>,
    /// By line, the length of its last word, where a size sets that.
    lengths: HashMap<usize, usize>,
    moved: HashMap<Place, Place>,
    /// By the first line of a stretch of the sample, its lines now.
    starts: HashMap<usize, Range<usize>>,
}

impl<'a> Builder<'a> {
    fn add_case(&mut self, case: Turn) -> Option<()> {
        let form = self.form;
        self.sizes = self.order.sizes.clone();
        if self.order.is_loose && case.horizon > 1 {
            self.sizes.iter_mut().for_each(|size| *size = self.rng.usize((*size).min(1)..=*size));
        }
        if !self.order.is_loose {
            form.connect(&mut self.sizes);
        }
        self.slots = vec![Vec::new(); form.fields.len()];
        self.lengths.clear();

        let mut line = form.lines.start;
        while line < form.lines.end {
            let start = self.table.lines.len();
            let block = self.span_at(line, |of| of == Unit::Lines);
            match block {
                Some((span, count)) => self.add_block(span, count)?,
                None => self.add_line(line)?,
            }
            self.starts.insert(line, start..self.table.lines.len());
            if block.is_none() {
                self.moved
                    .extend(form.sample.places_on(line).map(|old| (old, at(start, old.word))));
            }
            line = block.map_or(line + 1, |(span, _)| span.lines.end);
        }
        for (size, &value) in form.sizes.iter().zip(&self.sizes) {
            if let Some(&place) = size.count.and_then(|place| self.moved.get(&place)) {
                self.table.get(place)?;
                self.table.set(place, Word::Integer(value as i64));
            }
        }
        (0..form.fields.len()).for_each(|field| self.fill(field, case));
        (0..form.fields.len()).for_each(|field| self.relate(field));
        for (size, vertices) in form.sizes.iter().zip(self.sizes.clone()) {
            match &size.role {
                Role::Vertices { edges, base } => self.join(edges, vertices, *base)?,
                Role::Children { parents, base } => self.adopt(parents, *base)?,
                Role::Items | Role::Cases => {}
            }
        }
        Some(())
    }

    /// The span of this kind that a line of the sample is in, and how many entries that is to have.
    fn span_at(&self, line: usize, is_wanted: impl Fn(Unit) -> bool) -> Option<(&'a Span, usize)> {
        self.form.sizes.iter().zip(&self.sizes).find_map(|(size, value)| {
            let span =
                size.spans.iter().find(|span| is_wanted(span.of) && span.lines.contains(&line))?;
            Some((span, value.saturating_sub(span.is_short.into())))
        })
    }

    fn add_block(&mut self, block: &Span, count: usize) -> Option<()> {
        let sample = &self.form.sample;
        self.room.checked_sub(count)?;
        let has_kinds = fields::has_kinds(sample, block, &self.form.sizes);
        let kinds = block.lines.clone().unique_by(|&line| sample.lines[line].first()).collect_vec();
        for index in 0..count {
            let template = match self.order.layout.filter(|_| has_kinds) {
                Some(pattern) => {
                    // Commands need their mix more than they need ties.
                    let is_narrow = matches!(pattern, Pattern::Near(_) | Pattern::High(_));
                    let pattern = if is_narrow { Pattern::Random } else { pattern };
                    kinds[pattern.draw(
                        0,
                        kinds.len() as i128 - 1,
                        Turn::of(index, count),
                        &mut self.rng,
                    ) as usize]
                }
                None => block.lines.start + index % block.lines.len(),
            };
            self.add_line(template)?;
        }
        Some(())
    }

    fn add_line(&mut self, template: usize) -> Option<()> {
        let own = &self.form.sample.lines[template];
        // The words from `first` on are a list, which is repeated to this width.
        let (first, width) = match self.span_at(template, |of| matches!(of, Unit::Words(_))) {
            Some((&Span { of: Unit::Words(first), .. }, count)) if first < own.len() => {
                (first, first + count)
            }
            _ => (0, own.len()),
        };
        self.room = self.room.checked_sub(width.max(1))?;
        let line = self.table.lines.len();
        let mut words = Vec::with_capacity(width);
        let sources = (0..first).chain((first..own.len()).cycle());
        for (word, source) in sources.take(width).enumerate() {
            words.push(own[source].clone());
            if let Some(&field) = self.form.field_at.get(&at(template, source)) {
                self.slots[field].push(at(line, word));
            }
        }
        if let Some((span, mut length)) = self.span_at(template, |of| of == Unit::Letters) {
            let is_counted = self
                .form
                .sizes
                .iter()
                .any(|size| size.count.is_some() && size.spans.contains(span));
            if self.order.is_loose && !is_counted {
                length = self.rng.usize(length.min(1)..=length);
            }
            self.room = self.room.checked_sub(length)?;
            self.lengths.insert(line, length);
        }
        self.table.lines.push(words);
        Some(())
    }

    /// The top of a field's range in this test case.
    fn most(&self, field: &Field) -> i128 {
        let tied = field.tie.and_then(|tie| {
            Some(i128::from(self.table.amount(*self.moved.get(&tie.place)?)?) - tie.less)
        });
        tied.unwrap_or(field.most)
    }

    fn fill(&mut self, index: usize, case: Turn) {
        let field = &self.form.fields[index];
        let slots = &self.slots[index];
        let length_at = |place: Place| {
            let set = self
                .lengths
                .get(&place.line)
                .filter(|_| place.word + 1 == self.table.width(place.line));
            if field.is_letters() {
                set.copied().unwrap_or_else(|| self.table[place].letters().len())
            } else {
                1
            }
        };
        let lengths = slots.iter().map(|&place| length_at(place)).collect_vec();
        let count = lengths.iter().sum();
        // A value that stands alone in its test case makes a list with those of the other cases.
        let is_lone = !field.is_letters()
            && self.moved.contains_key(&field.first)
            && field.values.len() == 1
            && count == 1;
        let pattern = self
            .order
            .patterns
            .get(&index)
            .map(|&(listed, lone)| if is_lone && case.horizon == 1 { lone } else { listed });
        let turn = |index| if is_lone { case } else { Turn::of(index, count) };
        let most = self.most(field);
        let values = field.draw(count, pattern, most, turn, &mut self.rng);

        let mut values = values.into_iter();
        for (number, (&place, length)) in slots.iter().zip(lengths).enumerate() {
            if !field.is_letters() {
                values
                    .next()
                    .into_iter()
                    .for_each(|value| self.table.set_amount(place, value as i64));
                continue;
            }
            let letter = |value: i128| field.alphabet[value as usize % field.alphabet.len()];
            let word: String = match (pattern.and(field.rule), field.fill) {
                // Words that have to differ spell out their number.
                (None, Fill::Count) => {
                    let base = field.alphabet.len().max(2);
                    let digits =
                        std::iter::successors(Some(number), |rest| Some(rest / base)).enumerate();
                    digits
                        .take_while(|&(it, rest)| it < length || rest > 0)
                        .map(|(_, rest)| letter(rest as i128))
                        .collect()
                }
                _ => values.by_ref().take(length).map(letter).collect(),
            };
            self.table.set(place, Word::Text(word.into()));
        }
    }

    /// Puts each word of a field and its partner in order, or apart.
    fn relate(&mut self, index: usize) {
        let field = &self.form.fields[index];
        let Some(partner) = field.partner else { return };
        let most = self.most(field) as i64;
        for &place in &self.slots[index] {
            let other = at(place.line, partner.word);
            let (Some(mut own), Some(mut theirs)) =
                (self.table.amount(place), self.table.amount(other))
            else {
                continue;
            };
            if own > theirs && partner.relation != Relation::Differs {
                std::mem::swap(&mut own, &mut theirs);
            }
            if own == theirs && partner.relation != Relation::AtMost {
                if theirs < most { theirs += 1 } else { own -= 1 }
            }
            self.table.set_amount(place, own);
            self.table.set_amount(other, theirs);
        }
    }

    fn tree(&self) -> Tree {
        self.order.layout.map_or(Tree::Path, Tree::of)
    }

    /// A spanning tree, and then random edges. Each leads from a lesser vertex to a greater, which suits
    /// the most rules, unless the order is loose. Edges come twice only once the graph is complete.
    fn join(&mut self, edges: &Edges, vertices: usize, base: i64) -> Option<()> {
        let lines = self.starts.get(&edges.lines.start)?.clone();
        let is_tree = edges.count.is_none();
        let is_scattered = self.order.is_loose && !is_tree && self.rng.bool();
        let spanned = if is_scattered { 0 } else { lines.len().min(vertices.checked_sub(1)?) };
        let mut ends = self.tree().edges(spanned, &mut self.rng);
        let mut seen: HashSet<_> = ends.iter().copied().filter(|_| lines.len() > spanned).collect();
        let pairs = vertices * vertices.checked_sub(1)? / 2;
        let allows_twins = self.order.is_loose && self.rng.u8(..4) == 0;
        while ends.len() < lines.len() {
            let (one, other) = (self.rng.usize(..vertices), self.rng.usize(..vertices));
            let edge = (one.min(other), one.max(other));
            if allows_twins
                || pairs == 0
                || one != other && (seen.len() == pairs || seen.insert(edge))
            {
                ends.push(edge);
            }
        }
        let old_ends = |line| [0, 1].map(|word| self.form.sample.number(at(line, word)));
        if self.order.is_loose && self.rng.bool() {
            let mut labels = Vec::from_iter(0..vertices);
            self.rng.shuffle(&mut labels);
            self.rng.shuffle(&mut ends);
            let turned = |(a, b): (usize, usize), turns| {
                if turns { (labels[b], labels[a]) } else { (labels[a], labels[b]) }
            };
            ends = ends.into_iter().map(|edge| turned(edge, self.rng.bool())).collect();
        } else if self.tree() != Tree::ReversedPath && edges.lines.clone().map(old_ends).is_sorted()
        {
            ends.sort_unstable();
        }
        for (line, (from, to)) in lines.zip(ends) {
            self.table.get(at(line, 1))?;
            self.table.set_amount(at(line, 0), base + from as i64);
            self.table.set_amount(at(line, 1), base + to as i64);
        }
        Some(())
    }

    /// In a full list the first vertex is the root, and keeps the mark that the sample's root has.
    fn adopt(&mut self, parents: &Span, base: i64) -> Option<()> {
        let sample = &self.form.sample;
        let mark =
            parents.entries(sample).into_iter().filter_map(|place| sample.number(place)).min()?;
        let now = Span { lines: self.starts.get(&parents.lines.start)?.clone(), ..parents.clone() };
        for (child, place) in (usize::from(parents.is_short)..).zip(now.entries(&self.table)) {
            let parent = if child == 0 {
                mark
            } else {
                base + self.tree().parent(child, &mut self.rng) as i64
            };
            self.table.get(place)?;
            self.table.set_amount(place, parent);
        }
        Some(())
    }
}
