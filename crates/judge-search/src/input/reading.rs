//! One way to read a count: which spans hold its items, and which other numbers refer to them.

use super::structure::{Count, Scope, Span, Unit};
use super::table::{Place, Table, Word, at};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

/// An edge is its two ends and a few weights.
const WIDEST_EDGE: usize = 5;
/// Kinds of query are numbered up to this.
const LAST_KIND: i64 = 3;
/// In a line of a list, the references are at most two of the first four words.
const REFERRING_COLUMNS: usize = 4;
const REFERENCES_A_LINE: usize = 2;

/// Lines that each join two items.
#[derive(Clone)]
pub struct Edges {
    pub lines: Range<usize>,
    /// The number that counts them, unless that is the number of items less one.
    pub count: Option<Place>,
}

#[derive(Clone)]
pub struct Reading<'a> {
    pub table: &'a Table,
    pub scope: &'a Scope,
    pub count: &'a Count,
    /// Each has an entry for every item.
    pub spans: Vec<&'a Span>,
    pub edges: Option<Edges>,
    /// A span that holds each item's parent.
    pub parents: Option<&'a Span>,
    /// Worked out when they are first needed, as most readings are never tried.
    references: OnceLock<References>,
}

#[derive(Clone)]
struct References {
    places: Vec<Place>,
    /// The number of the first item.
    base: i64,
}

/// Whether these lines start with their kind, as `push 3 / pop` and `1 2 5 / 2 1 4` do. `items` is the
/// greatest number that a reference could be: with few items, a small first number is just as likely that.
fn have_kinds(lines: &[Vec<Word>], items: usize) -> bool {
    let is_kind = |word: &Word| word.integer().is_none_or(|kind| kind <= LAST_KIND);
    let widths_differ = !lines.iter().map(Vec::len).all_equal();
    lines.iter().all(|line| line.first().is_some_and(is_kind))
        && (widths_differ
            || lines[0][0].is_text()
            || lines[0].len() >= 3 && items as i64 > LAST_KIND)
}

impl<'a> Reading<'a> {
    /// Each way to read a count, the likeliest first: as a graph's vertices, as a tree's with a list
    /// of parents, or plainly.
    pub fn all(table: &'a Table, scope: &'a Scope, count: &'a Count) -> Vec<Self> {
        let bare = Reading {
            table,
            scope,
            count,
            spans: Vec::new(),
            edges: None,
            parents: None,
            references: OnceLock::new(),
        };
        let sets = count.span_sets();
        let mut readings = Vec::new();
        for edges in scope.spans().filter_map(|(owner, block)| bare.as_edges(owner, block)) {
            let mut apart_sets = Vec::new();
            for set in sets.iter().chain([&Vec::new()]) {
                let apart =
                    set.iter().copied().filter(|span| !span.overlaps(&edges.lines)).collect_vec();
                if !apart_sets.contains(&apart) {
                    apart_sets.push(apart);
                }
            }
            let graph = |spans| Reading { spans, edges: Some(edges.clone()), ..bare.clone() };
            readings.extend(apart_sets.into_iter().map(graph));
        }
        for spans in sets {
            let plain = Reading { spans, ..bare.clone() };
            let trees = |is_short: bool| {
                let lists = plain
                    .spans
                    .iter()
                    .filter(|it| it.is_short == is_short && bare.may_be_parents(it));
                lists.map(|&span| Reading { parents: Some(span), ..plain.clone() }).collect_vec()
            };
            // A list of small numbers is mostly just that, unless it has one entry too few.
            readings.extend([trees(true), vec![plain.clone()], trees(false)].concat());
        }
        readings
    }

    /// The block that `owner` counts, if it could be the edges between our items.
    fn as_edges(&self, owner: &Count, block: &Span) -> Option<Edges> {
        let is_tree = owner.place == self.count.place;
        let joins_two = |line| {
            self.table.width(line) <= WIDEST_EDGE
                && self.is_within(at(line, 0))
                && self.is_within(at(line, 1))
        };
        // The first two columns of a grid are too often alike to be the ends of edges.
        let is_loop = |&line: &usize| self.table.get(at(line, 0)) == self.table.get(at(line, 1));
        let fits = block.of == Unit::Lines
            && block.is_short == is_tree
            && block.lines.start > self.count.place.line
            && block.lines.clone().all(joins_two)
            && block.lines.clone().filter(is_loop).count() <= block.lines.len() / 3;
        fits.then(|| Edges { lines: block.lines.clone(), count: (!is_tree).then_some(owner.place) })
    }

    /// A root's parent may be given as -1.
    fn may_be_parents(&self, span: &Span) -> bool {
        let is_parent = |place| self.is_within(place) || self.table.number(place) == Some(-1);
        span.of != Unit::Letters && span.entries(self.table).into_iter().all(is_parent)
    }

    /// Whether the number at a place could name an item.
    pub fn is_within(&self, place: Place) -> bool {
        self.table.number(place).is_some_and(|value| (0..=self.count.value as i64).contains(&value))
    }

    /// The item, from 0, that the number at a place refers to.
    pub fn item_at(&self, place: Place) -> Option<usize> {
        let item = usize::try_from(self.table.number(place)?.checked_sub(self.base())?).ok()?;
        (item < self.count.value).then_some(item)
    }

    /// The number of the first item: 0 if a reference mentions that, and otherwise 1.
    pub fn base(&self) -> i64 {
        self.references.get_or_init(|| self.find_references()).base
    }

    /// The places of the numbers that seem to name items.
    pub fn references(&self) -> &[Place] {
        &self.references.get_or_init(|| self.find_references()).places
    }

    /// The numbers of the header that count nothing, such as a deadline or a first vertex.
    pub fn scalars(&self) -> impl Iterator<Item = Place> {
        let others = self.scope.counts.iter().filter(|other| other.place != self.count.place);
        let idle = others.filter(|other| other.spans.is_empty()).map(|other| other.place);
        idle.filter(|place| self.is_header(place.line))
    }

    fn is_header(&self, line: usize) -> bool {
        line < self.scope.lines.start + 2 || !self.scope.is_in_block(line)
    }

    fn find_references(&self) -> References {
        let edge_lines = self.edges.as_ref().map_or(0..0, |edges| edges.lines.clone());
        let parents = self.parents.map_or(Vec::new(), |span| span.entries(self.table));
        let mut places = BTreeSet::new();
        places.extend(edge_lines.clone().flat_map(|line| [at(line, 0), at(line, 1)]));
        places.extend(&parents);
        places.extend(
            self.scalars().filter(|&it| self.is_within(it) && self.table.number(it) != Some(0)),
        );
        for (_, span) in self.scope.spans().filter(|(other, _)| other.place != self.count.place) {
            let start = span.lines.start;
            let is_own = self.spans.iter().any(|own| own.lines.contains(&start));
            if !is_own
                && !edge_lines.contains(&start)
                && !span.lines.contains(&self.count.place.line)
            {
                places.extend(self.references_in(span));
            }
        }
        // A count in a header is no reference, however small it is.
        for count in &self.scope.counts {
            let line = count.place.line;
            let is_data = edge_lines.contains(&line)
                || self.parents.is_some_and(|it| it.lines.contains(&line));
            let counts_something = !count.spans.is_empty() || count.place == self.count.place;
            if counts_something && self.is_header(line) && !is_data {
                places.remove(&count.place);
            }
        }
        // In a full list of parents, 0 may only mark the root.
        let may_mark_root = |place| {
            self.parents.is_some_and(|it| !it.is_short) && parents.binary_search(place).is_ok()
        };
        let names_zero =
            places.iter().any(|it| self.table.number(*it) == Some(0) && !may_mark_root(it));
        References { places: places.into_iter().collect(), base: i64::from(!names_zero) }
    }

    /// In another count's span: a whole list of small numbers, or the first such columns of a block.
    fn references_in(&self, span: &Span) -> Vec<Place> {
        if span.of != Unit::Lines {
            let list = span.entries(self.table);
            let stands_alone = span.lines.len() == 1 && !self.scope.is_in_block(span.lines.start);
            let refers = stands_alone && list.iter().all(|&place| self.is_within(place));
            return if refers { list } else { Vec::new() };
        }
        let has_kinds = have_kinds(&self.table.lines[span.lines.clone()], self.count.value);
        let kind = |&line: &usize| if has_kinds { self.table.get(at(line, 0)) } else { None };
        let mut places = Vec::new();
        for lines in span.lines.clone().into_group_map_by(kind).into_values() {
            let refers = |&word: &usize| lines.iter().all(|&line| self.is_within(at(line, word)));
            let columns = (usize::from(has_kinds)..REFERRING_COLUMNS).filter(refers);
            places.extend(
                columns
                    .take(REFERENCES_A_LINE)
                    .flat_map(|word| lines.iter().map(move |&line| at(line, word))),
            );
        }
        places
    }
}
