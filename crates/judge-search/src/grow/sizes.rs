//! Learns which of a sample's lengths can change, and what has to change with each.

use super::form::{Fill, Form, IsLegal, Role, Size};
use super::reshape::Order;
use crate::fault::Result;
use crate::input::{Reading, Scope, Span, Table, Unit, Word, at};
use itertools::Itertools;

const FILLS: [Fill; 5] =
    [Fill::Repeat, Fill::Stretch, Fill::Count, Fill::Pad { rare: 1 }, Fill::Pad { rare: 2 }];
/// Of one count, only the likeliest readings are worth their calls of the validator.
const MOST_READINGS: usize = 12;
const MOST_GRAPHS: usize = 6;
const MOST_SIZES: usize = 6;
/// A factor that keeps a size even, a square or a power of two.
const MUCH_GREATER: usize = 4;
/// A line of more words than this may be a list with no count.
const WIDEST_RECORD: usize = 2;

/// `is_a_case` says that the scope is one of several test cases, which the first line counts.
pub fn learn(sample: &Table, scope: &Scope, is_a_case: bool, is_legal: IsLegal) -> Result<Form> {
    let cases = Size { count: Some(at(0, 0)), role: Role::Cases, ..uncounted(Vec::new(), 1) };
    let mut trial =
        Trial { sample, scope, sizes: Vec::new(), cases: is_a_case.then_some(cases), is_legal };
    let mut is_whole = true;
    for count in &scope.counts {
        if trial.is_in_block(count.place.line) || trial.is_in_row(count.place.line) {
            continue;
        }
        // A number that is free to change alone counts nothing, unless that is vertices. In `8 2 / 15`
        // the 2 only happens to be a length.
        let mut alone = sample.clone();
        alone.set_amount(count.place, count.value as i64 + 1);
        let is_free = (trial.is_legal)(&alone)?;
        let mut readings = Reading::all(sample, scope, count);
        readings.retain(|reading| !is_free || reading.edges.is_some());
        let has_grown = trial.take_first(likeliest(readings).map(size_of))?;
        is_whole &= has_grown || is_free || count.spans.is_empty() || count.value == 1;
    }

    // What nothing counts: lines up to the end of the input or a closing line, strings, and lists.
    let all = scope.lines.clone();
    if trial.sizes.is_empty() && !is_a_case {
        let blocks =
            [all.clone(), all.start..all.end - 1].into_iter().filter(|lines| !lines.is_empty());
        trial.take_first(blocks.map(|lines| {
            let length = lines.len();
            uncounted(vec![Span { lines, of: Unit::Lines, is_short: false }], length)
        }))?;
    }
    for lines in trial.stretches() {
        let last_words = lines.clone().filter_map(|line| sample.lines[line].last());
        let strings = last_words.filter(|word| matches!(word, Word::Text(_)));
        let longest = strings.map(Word::length).max();
        let widest =
            lines.clone().map(|line| sample.width(line)).max().filter(|&it| it > WIDEST_RECORD);
        let guesses = [(Unit::Words(0), widest), (Unit::Letters, longest)].into_iter().filter_map(
            |(of, length)| {
                Some(uncounted(vec![Span { lines: lines.clone(), of, is_short: false }], length?))
            },
        );
        trial.take_first(guesses)?;
    }
    Ok(Form { is_whole, ..trial.form(None) })
}

fn likeliest(readings: Vec<Reading>) -> impl Iterator<Item = Reading> {
    let (graphs, others): (Vec<_>, Vec<_>) =
        readings.into_iter().partition(|it| it.edges.is_some());
    // After a list, as in `3 2 / 70 80 90 / 1 2 / 2 3`, pairs are more often ranges than edges.
    let (late, early): (Vec<_>, Vec<_>) = graphs.into_iter().take(MOST_GRAPHS).partition(|graph| {
        let is_tree = graph.edges.as_ref().is_some_and(|edges| edges.count.is_none());
        // And any one line could be the edge of a tree of two.
        if is_tree { graph.count.value == 2 } else { !graph.spans.is_empty() }
    });
    // A list of parents mostly has one entry fewer than its count, and few other lists have.
    let oddness = |it: &Reading| {
        let has_short = it.spans.iter().any(|span| span.is_short);
        (has_short, it.parents.is_some() != has_short, it.spans.len() > 1)
    };
    early
        .into_iter()
        .chain(others.into_iter().sorted_by_key(oddness).take(MOST_READINGS))
        .chain(late)
}

fn uncounted(spans: Vec<Span>, known: usize) -> Size {
    Size { count: None, role: Role::Items, spans, fill: Fill::Repeat, known }
}

fn size_of(reading: Reading) -> Size {
    let mut spans = reading.spans.iter().map(|&span| span.clone()).collect_vec();
    let role = match (&reading.edges, reading.parents) {
        (Some(edges), _) => {
            // A tree's edges are counted by its vertices.
            if edges.count.is_none() {
                spans.push(Span { lines: edges.lines.clone(), of: Unit::Lines, is_short: true });
            }
            Role::Vertices { edges: edges.clone(), base: reading.base() }
        }
        (_, Some(parents)) => Role::Children { parents: parents.clone(), base: reading.base() },
        _ => Role::Items,
    };
    Size { count: Some(reading.count.place), role, ..uncounted(spans, reading.count.value) }
}

struct Trial<'a> {
    sample: &'a Table,
    scope: &'a Scope,
    /// Those that the validator has confirmed.
    sizes: Vec<Size>,
    cases: Option<Size>,
    is_legal: IsLegal<'a>,
}

impl Trial<'_> {
    fn spans(&self) -> impl Iterator<Item = &Span> {
        self.sizes.iter().flat_map(|size| &size.spans)
    }

    fn is_in_block(&self, line: usize) -> bool {
        self.spans().any(|span| span.of == Unit::Lines && span.lines.contains(&line))
    }

    fn is_in_row(&self, line: usize) -> bool {
        self.spans().any(|span| span.of == Unit::Words(0) && span.lines.contains(&line))
    }

    /// The scope in pieces: each block of lines, and each other line alone.
    fn stretches(&self) -> Vec<std::ops::Range<usize>> {
        let block_of =
            |line| self.spans().find(|it| it.of == Unit::Lines && it.lines.contains(&line));
        let stretch = |line| block_of(line).map_or(line..line + 1, |block| block.lines.clone());
        self.scope.lines.clone().map(stretch).dedup().collect()
    }

    fn form(&self, with: Option<&[Size]>) -> Form {
        let sizes = self.sizes.iter().chain(with.into_iter().flatten()).chain(&self.cases);
        Form::new(self.sample, self.scope.lines.clone(), sizes.cloned().collect())
    }

    /// Keeps the first of these guesses that gives a legal input at another size, if one does.
    fn take_first(&mut self, guesses: impl Iterator<Item = Size>) -> Result<bool> {
        let guesses = guesses.collect_vec();
        // The sample may be at the limit. But a smaller input proves less, so those come last.
        for (is_smaller, guess) in [false, true].into_iter().cartesian_product(guesses) {
            let is_taken =
                guess.spans.iter().any(|span| self.spans().any(|other| span.clashes_with(other)));
            let is_known =
                guess.count.is_some() && self.sizes.iter().any(|size| size.count == guess.count);
            if is_known {
                return Ok(true);
            }
            if is_taken || self.sizes.len() >= MOST_SIZES {
                continue;
            }
            // Some sizes have to be even, or a power of two.
            let known = guess.known;
            let others =
                if is_smaller { vec![known - 1] } else { vec![known + 1, known + 2, 2 * known] };
            for value in others.into_iter().filter(|&it| it > 0).unique() {
                if let Some(fill) = self.best_fill(&guess, value)? {
                    self.sizes.extend(self.with_its_edges(Size { fill, ..guess }));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A fill that is legal at this size. One that is so at a much greater size too is no accident.
    fn best_fill(&mut self, guess: &Size, value: usize) -> Result<Option<Fill>> {
        let mut best = None;
        for fill in FILLS {
            let form = self.form(Some(&self.with_its_edges(Size { fill, ..guess.clone() })));
            let mut accepts = |value| {
                let mut values = form.known_sizes();
                values[self.sizes.len()] = value;
                form.accepts(&Order::like_the_sample(values), self.is_legal)
            };
            if accepts(value)? {
                if accepts(MUCH_GREATER * guess.known)? {
                    return Ok(Some(fill));
                }
                best = best.or(Some(fill));
            }
        }
        Ok(best)
    }

    /// More vertices may need more edges, so a graph's two sizes are tried together.
    fn with_its_edges(&self, size: Size) -> Vec<Size> {
        let Role::Vertices { edges, .. } = &size.role else {
            return vec![size];
        };
        let is_new =
            edges.count.is_some() && self.sizes.iter().all(|other| other.count != edges.count);
        let span = Span { lines: edges.lines.clone(), of: Unit::Lines, is_short: false };
        let of_edges = Size { count: edges.count, ..uncounted(vec![span], edges.lines.len()) };
        [size].into_iter().chain(is_new.then_some(of_edges)).collect()
    }
}
