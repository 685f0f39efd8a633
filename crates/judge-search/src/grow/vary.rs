//! Makes random legal inputs from samples: most by their form, and some by a small edit of one.

use super::form::{Form, IsLegal, validator_of};
use super::reshape::Order;
use crate::fault::Result;
use crate::input::{Outline, Table};
use crate::parts::Parts;
use crate::shape::Pattern;
use crate::shrink::shake;
use fastrand::Rng;
use itertools::Itertools;

/// How often a draw is repeated that the validator refuses.
const ATTEMPTS: usize = 8;
/// One draw in so many is an edit.
const EDITS_ONE_IN: u8 = 5;
/// Only a sample of up to this many bytes is edited.
const LARGEST_EDITED: usize = 600;
/// The most words in an input. Larger ones are for `--max`.
const MOST_WORDS: usize = 1_100_000;
/// The bounds on a draw's sizes, each as often as it is to come. Most mistakes show on tiny inputs.
const REACHES: [usize; 20] =
    [2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 12, 12, 12, 20, 20, 50, 100, 300, 2000];
const SMALL_REACH: usize = 12;
const SMALL_VALUES: [Pattern; 4] =
    [Pattern::Near(2), Pattern::Near(5), Pattern::Near(12), Pattern::Near(30)];

/// How large a draw may be. It falls when the reference cannot keep up.
#[derive(Clone, Copy, PartialEq)]
pub struct Ambition {
    /// A bound on each size.
    pub reach: usize,
    /// A lone value may be what a brute force counts up to.
    pub has_large_values: bool,
}

impl Ambition {
    pub const FULL: Self = Ambition { reach: usize::MAX, has_large_values: true };
    pub const TINY: Self = Ambition { reach: 5, has_large_values: true };

    /// What is left of this, once the reference has been too slow for a draw of that ambition.
    pub fn below(self, slow: Ambition) -> Self {
        match slow {
            Ambition { reach: ..=SMALL_REACH, has_large_values: true } => {
                Ambition { has_large_values: false, ..self }
            }
            _ => Ambition { reach: self.reach.min(slow.reach / 3).max(2), ..self },
        }
    }
}

pub struct Varier {
    form: Form,
    least: Vec<usize>,
    greatest: Vec<usize>,
    /// The small samples, and their cuts.
    editable: Vec<Table>,
}

impl Varier {
    /// `None` if there is no legal input to start from.
    pub fn learn(samples: &[Vec<u8>], parts: &mut impl Parts) -> Result<Option<Self>> {
        let is_legal = &mut validator_of(parts);
        let Some(form) = Form::learn(samples, is_legal)? else { return Ok(None) };
        let least =
            (0..form.sizes.len()).map(|index| form.least_size(index, 0, is_legal)).try_collect()?;
        let start = Order { most_words: MOST_WORDS, ..Order::like_the_sample(form.known_sizes()) };
        // A draw has only a few test cases.
        let greatest = form.greatest_sizes(start, form.cases().as_slice(), is_legal)?;
        let small = samples.iter().filter(|sample| sample.len() <= LARGEST_EDITED);
        Ok(Some(Varier {
            form,
            least,
            greatest,
            editable: small.filter_map(|it| Table::new(it)).collect(),
        }))
    }

    /// A legal input within `most`, and its own ambition. `at_the_limits` asks for the greatest sizes.
    pub fn draw(
        &self,
        seed: u64,
        most: Ambition,
        at_the_limits: bool,
        parts: &mut impl Parts,
    ) -> Result<Option<(Vec<u8>, Ambition)>> {
        let is_legal: IsLegal = &mut validator_of(parts);
        let mut rng = Rng::with_seed(seed);
        let is_edit = !at_the_limits && !self.editable.is_empty() && rng.u8(..EDITS_ONE_IN) == 0;
        let limit = self.greatest.iter().copied().max().unwrap_or(1);
        let reach =
            if at_the_limits { limit } else { REACHES[rng.usize(..REACHES.len())].min(limit) };
        let ambition =
            Ambition { reach: reach.min(most.reach), has_large_values: most.has_large_values };
        for attempt in 0..ATTEMPTS {
            let table = match is_edit {
                true => self.edited(&mut rng, ambition),
                false => self
                    .form
                    .reshape(&self.order(&mut rng, ambition, at_the_limits, attempt))
                    .map(|it| it.table),
            };
            if let Some(table) = table
                && is_legal(&table)?
            {
                return Ok(Some((table.text(), ambition)));
            }
        }
        Ok(None)
    }

    /// Each refusal makes the next attempt leave more as the sample has it.
    fn order(
        &self,
        rng: &mut Rng,
        ambition: Ambition,
        at_the_limits: bool,
        attempt: usize,
    ) -> Order {
        let mut sizes = Vec::new();
        for (index, (&least, &greatest)) in self.least.iter().zip(&self.greatest).enumerate() {
            let most = greatest.min(ambition.reach).max(least);
            sizes.push(match Some(index) == self.form.cases() {
                // One large case may have left room for no second, where small ones leave plenty.
                true if ambition.reach <= SMALL_REACH => least.max(1) + rng.usize(..3),
                true => least.max(1),
                false if at_the_limits => most,
                false => rng.usize(least..=most).max(rng.usize(least..=most)),
            });
        }
        let mut order =
            Order { most_words: MOST_WORDS, seed: rng.u64(..), ..Order::like_the_sample(sizes) };
        let mut keeps_the_sample = || rng.usize(..2 * ATTEMPTS) < attempt;
        let drawn = (0..self.form.fields.len()).filter(|_| !keeps_the_sample()).collect_vec();
        order.is_loose = !at_the_limits && !keeps_the_sample() && attempt.is_multiple_of(2);
        order.layout = (!keeps_the_sample()).then(|| Pattern::any(rng));
        // Values that are compared with one another, as a list and its queries are, need one scale.
        let common = rng.bool().then(|| Pattern::any(rng));
        for index in drawn {
            let pattern = match ambition.has_large_values {
                true => common.unwrap_or_else(|| Pattern::any(rng)),
                false => SMALL_VALUES[rng.usize(..SMALL_VALUES.len())],
            };
            // A reference to an item needs the whole of its range.
            let is_tied = self.form.fields[index].tie.is_some() && rng.bool();
            let pattern = if is_tied { Pattern::Random } else { pattern };
            order.patterns.insert(index, (pattern, pattern));
        }
        order
    }

    /// A sample, perhaps cut or with a line doubled, with a few words at a boundary or like their neighbours.
    fn edited(&self, rng: &mut Rng, ambition: Ambition) -> Option<Table> {
        let sample = rng.choice(&self.editable)?;
        let mut table = sample.clone();
        match rng.u8(..4) {
            0 => table = rng.choice(shake::smaller_tables(sample, &Outline::new(sample)))?,
            1 => {
                let [from, to] = [(); 2].map(|()| rng.choice(0..table.lines.len()));
                table.lines[to?] = table.lines[from?].clone();
            }
            _ => {}
        }
        let free = Outline::new(&table).free_places(&table);
        for _ in 0..rng.usize(1..=3) {
            let place = *rng.choice(&free)?;
            let field = rng.choice(&self.form.fields).filter(|field| !field.is_letters());
            match field.filter(|_| {
                table.amount(place).is_some() && ambition.has_large_values && rng.u8(..3) == 0
            }) {
                Some(field) => {
                    table.set_amount(place, rng.choice([field.least, field.most])? as i64)
                }
                None => table.set(place, shake::redraw(&table, sample, place, rng)?),
            }
        }
        Some(table)
    }
}
