//! What has been learnt about the inputs of a problem from one sample.

use super::fields::{self, Field};
use super::{ranges, sizes};
use crate::fault::Result;
use crate::input::{Edges, Outline, Place, Span, Table};
use crate::parts::{Legality, Parts};
use itertools::Itertools;
use judge_core::text;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

/// A sample of up to this many words is quick to learn from. Among those, a longer one shows more.
const HANDY_WORDS: usize = 200;
/// How many samples are tried for a whole form.
const SAMPLES_TRIED: usize = 3;

#[derive(Clone)]
pub struct Form {
    pub sample: Table,
    /// The sample's lines that are built anew: all of them, or those of one test case.
    pub lines: Range<usize>,
    /// In the order of the input, but with the number of test cases last.
    pub sizes: Vec<Size>,
    pub fields: Vec<Field>,
    /// The index of the field that each of the sample's other words belongs to.
    pub field_at: HashMap<Place, usize>,
    /// Whether every number that seems to count something is a size, or has been seen to be free.
    pub is_whole: bool,
}

/// Something of which an input can have more or fewer.
#[derive(Clone)]
pub struct Size {
    /// Where the input states it, if it does.
    pub count: Option<Place>,
    pub role: Role,
    pub spans: Vec<Span>,
    /// How the sample's values stay legal when there are more of them.
    pub fill: Fill,
    /// A value that is known to be legal.
    pub known: usize,
}

#[derive(Clone)]
pub enum Role {
    Items,
    Cases,
    /// `base` is the number of the first vertex.
    Vertices {
        edges: Edges,
        base: i64,
    },
    /// Vertices, with a span that holds their parents.
    Children {
        parents: Span,
        base: i64,
    },
}

/// The examples take `5 0 0 7` to six values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// `5 0 0 7 5 0`
    Repeat,
    /// `5 5 0 0 0 7`, which keeps a list sorted.
    Stretch,
    /// `0 1 2 3 4 5`, for values that have to be distinct.
    Count,
    /// `5 0 0 0 0 7`, which keeps the two ends. A value that comes at most `rare` times is a mark, such
    /// as the start in a maze, and there are never more of those.
    Pad { rare: usize },
}

/// A validator, as a question.
pub type IsLegal<'a> = &'a mut dyn FnMut(&Table) -> Result<bool>;

pub fn validator_of(parts: &mut impl Parts) -> impl FnMut(&Table) -> Result<bool> {
    |table| {
        let input = table.text();
        let legality = parts.validate(&input).map_err(|fault| fault.with_input(&input))?;
        Ok(matches!(legality, Legality::Legal))
    }
}

impl Form {
    pub fn new(sample: &Table, lines: Range<usize>, sizes: Vec<Size>) -> Self {
        let (fields, field_at) = fields::of(sample, lines.clone(), &sizes);
        Form { sample: sample.clone(), lines, sizes, fields, field_at, is_whole: true }
    }

    /// The best form that one of these legal inputs gives.
    pub fn learn(samples: &[Vec<u8>], is_legal: IsLegal) -> Result<Option<Self>> {
        let handiness = |sample: &&Vec<u8>| {
            let words = text::words(sample).count();
            if words <= HANDY_WORDS {
                (0, HANDY_WORDS - words, Reverse(sample.len()))
            } else {
                (words, 0, Reverse(0))
            }
        };
        let tables = samples.iter().sorted_by_cached_key(handiness).filter_map(|it| Table::new(it));
        let mut best: Option<Form> = None;
        for sample in tables.filter(|table| !table.lines.is_empty()).take(SAMPLES_TRIED) {
            let form = Form::of_sample(&sample, is_legal)?;
            if best.as_ref().is_none_or(|best| form.merit() > best.merit()) {
                best = Some(form);
            }
        }
        best.map(|form| ranges::learn(form, is_legal)).transpose()
    }

    /// What looks like several test cases may be one list, so both are tried.
    fn of_sample(sample: &Table, is_legal: IsLegal) -> Result<Self> {
        let outline = Outline::new(sample);
        let (whole, cases) = outline.scopes.split_last().expect("the whole input is a scope");
        let mut form = sizes::learn(sample, whole, false, is_legal)?;
        if let Some(case) =
            cases.iter().max_by_key(|case| sample.places(case.lines.clone()).count())
        {
            let of_case = sizes::learn(sample, case, true, is_legal)?;
            let has_own_size = of_case.sizes.len() > 1;
            if of_case.merit() > form.merit() || has_own_size && of_case.merit() == form.merit() {
                form = of_case;
            }
        }
        Ok(form)
    }

    fn merit(&self) -> (usize, usize) {
        (self.sizes.iter().filter(|size| size.count.is_some()).count(), self.sizes.len())
    }

    pub fn known_sizes(&self) -> Vec<usize> {
        self.sizes.iter().map(|size| size.known).collect()
    }

    pub fn cases(&self) -> Option<usize> {
        self.sizes.iter().position(|size| matches!(size.role, Role::Cases))
    }
}

/// A validator that answers at random confirms readings that make no sense.
#[test]
fn whatever_is_learnt_can_be_built_at_any_size() {
    use super::reshape::Order;
    use crate::shape::Pattern;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut built = 0;
    for _ in 0..600 {
        let words = ["0", "1", "1", "2", "2", "3", "-1", "ab", "0.5"];
        let line = |rng: &mut fastrand::Rng| {
            (0..rng.usize(..4)).map(|_| words[rng.usize(..words.len())]).join(" ")
        };
        let sample = (0..rng.usize(1..6)).map(|_| line(&mut rng)).join("\n").into_bytes();
        let mut is_legal = |table: &Table| Ok(text::hash(table.text()).is_multiple_of(3));
        let Some(form) = Form::learn(&[sample], &mut is_legal).unwrap() else { continue };
        for _ in 0..6 {
            let sizes = form.sizes.iter().map(|_| rng.usize(..6)).collect();
            let pattern = Pattern::any(&mut rng);
            let patterns =
                (0..form.fields.len()).map(|field| (field, (pattern, pattern))).collect();
            let order = Order {
                patterns,
                layout: Some(pattern),
                is_loose: rng.bool(),
                ..Order::like_the_sample(sizes)
            };
            built += usize::from(form.reshape(&order).is_some());
        }
    }
    assert!(built > 2500, "{built}");
}
