//! Learns the range of each field, and the rule that its values keep.
//!
//! It works on an input of middling sizes. Those are odd enough that a limit which equals one of them
//! is no coincidence: if a value can be raised to just 14, it refers to what the first size counts.

use super::fields::{Partner, Relation, Rule, Tie};
use super::form::{Form, IsLegal, Role};
use super::limits::round_numbers;
use super::reshape::{Order, Reshaped};
use crate::fault::Result;
use crate::input::{Place, Table};
use crate::shape::Pattern;
use itertools::Itertools;

const MIDDLING_SIZES: [usize; 7] = [14, 22, 38, 46, 58, 62, 74];
const RULES: [Rule; 6] =
    [Rule::Free, Rule::Sorted, Rule::Distinct, Rule::Increasing, Rule::Among, Rule::Marked];
/// A rule has to hold for each of these.
const TRIAL_PATTERNS: [Pattern; 2] = [Pattern::Random, Pattern::Few];
/// Each field costs some twenty calls of the validator.
const MOST_FIELDS: usize = 24;

pub fn learn(mut form: Form, is_legal: IsLegal) -> Result<Form> {
    let mut order = Order::like_the_sample(form.known_sizes());
    for (index, middling) in MIDDLING_SIZES.into_iter().enumerate().take(form.sizes.len()) {
        let mut larger = order.clone();
        larger.sizes[index] = middling.max(order.sizes[index]);
        if !matches!(form.sizes[index].role, Role::Cases) && form.accepts(&larger, is_legal)? {
            order = larger;
        }
    }
    let Some(input) = form.reshape(&order) else { return Ok(form) };
    let fields = 0..form.fields.len().min(MOST_FIELDS);
    let mut probe = Probe { input, is_legal };
    // A word is mostly bounded by a later one, whose own range is then known.
    for field in fields.clone().rev() {
        probe.learn_range(&mut form, field)?;
    }
    probe.widen_lone_values(&mut form)?;
    for field in fields.clone() {
        probe.learn_pair(&mut form, field)?;
    }
    // A value that needs a property, such as being prime, can seem to be held back by another.
    if !form.accepts(&order, probe.is_legal)? {
        for field in &mut form.fields {
            field.tie = None;
            field.partner = None;
        }
    }
    for field in fields {
        learn_rule(&mut form, field, &order, probe.is_legal)?;
    }
    Ok(form)
}

struct Probe<'a> {
    input: Reshaped,
    is_legal: IsLegal<'a>,
}

impl Probe<'_> {
    fn amount(&self, place: Place) -> i128 {
        self.input.table.amount(place).unwrap_or(0).into()
    }

    fn allows(&mut self, changes: &[(Place, i128)]) -> Result<bool> {
        let mut table: Table = self.input.table.clone();
        for &(place, amount) in changes {
            table.set_amount(place, amount as i64);
            // A letter cannot take every amount.
            if table.amount(place).map(i128::from) != Some(amount) {
                return Ok(false);
            }
        }
        (self.is_legal)(&table)
    }

    /// How far the word at a place can go: up for a `sign` of 1, and down for -1. A validator that sets
    /// no limit tells nothing about the statement's, so then the word goes nowhere.
    fn farthest(&mut self, place: Place, sign: i128) -> Result<i128> {
        let start = sign * self.amount(place);
        let positive = round_numbers().map(i128::from).collect_vec();
        let all =
            positive.iter().rev().map(|number| -number).chain([0]).chain(positive.iter().copied());
        let beyond = all.filter(|&number| number > start).collect_vec();
        let mut allows = |distance: i128| self.allows(&[(place, sign * distance)]);
        let legal_count =
            first_refused(beyond.len() as i128, |index| allows(beyond[index as usize]))? as usize;
        let Some(&refused) = beyond.get(legal_count) else { return Ok(sign * start) };
        let legal = legal_count.checked_sub(1).map_or(start, |last| beyond[last]);
        // A limit is mostly a round number, which one more call shows.
        if legal + 1 == refused || !allows(legal + 1)? {
            return Ok(sign * legal);
        }
        Ok(sign * (legal + first_refused(refused - legal - 1, |step| allows(legal + 1 + step))?))
    }

    fn learn_range(&mut self, form: &mut Form, index: usize) -> Result<()> {
        let slots = self.input.slots[index].clone();
        // In a sorted list only the last can rise, and only the first can fall.
        let highest = slots.iter().copied().max_by_key(|&place| self.amount(place));
        let lowest = slots.iter().copied().min_by_key(|&place| self.amount(place));
        let (Some(highest), Some(lowest), false) =
            (highest, lowest, form.fields[index].is_letters())
        else {
            return Ok(());
        };
        let most = self.farthest(highest, 1)?;
        let least = self.farthest(lowest, -1)?;
        let mut field = form.fields[index].clone();
        (field.least, field.most) = (least, most);
        if let Some((other, partner)) = self.bounding_partner(index, highest, most)? {
            field.partner = Some(partner);
            field.most = form.fields[other].most;
            field.tie = form.fields[other].tie;
            form.fields[other].least = form.fields[other].least.min(least);
        } else {
            field.tie = self.tie(form, highest, most)?;
        }
        form.fields[index] = field;
        Ok(())
    }

    /// Lone values may hold each other back, as in `R C / K` with K at most R × C. So they all fall,
    /// the last first, and then they all rise, the first first.
    fn widen_lone_values(&mut self, form: &mut Form) -> Result<()> {
        let slots = self.input.slots.iter().enumerate().take(MOST_FIELDS);
        let lone =
            slots.filter_map(|(index, slots)| Some((index, *slots.iter().exactly_one().ok()?)));
        let lone = lone.filter(|&(index, _)| !form.fields[index].is_letters()).collect_vec();
        if lone.len() < 2 {
            return Ok(());
        }
        for &(index, place) in lone.iter().rev() {
            let least = self.farthest(place, -1)?;
            self.input.table.set_amount(place, least as i64);
            form.fields[index].least = form.fields[index].least.min(least);
        }
        for &(index, place) in &lone {
            let most = self.farthest(place, 1)?;
            self.input.table.set_amount(place, most as i64);
            form.fields[index].most = form.fields[index].most.max(most);
        }
        Ok(())
    }

    /// The later word on this line that stops this one from rising past `most`, and that word's field.
    fn bounding_partner(
        &mut self,
        field: usize,
        place: Place,
        most: i128,
    ) -> Result<Option<(usize, Partner)>> {
        for other in field + 1..self.input.slots.len() {
            let slots = &self.input.slots[other];
            let Ok(&theirs) = slots.iter().filter(|slot| slot.line == place.line).exactly_one()
            else {
                continue;
            };
            let relation = match self.amount(theirs) - most {
                0 => Relation::AtMost,
                1 => Relation::Below,
                _ => continue,
            };
            return Ok(Some((other, Partner { word: theirs.word, relation })));
        }
        Ok(None)
    }

    /// The count or the earlier lone value that stops the word at a place from rising past `most`.
    fn tie(&mut self, form: &Form, place: Place, most: i128) -> Result<Option<Tie>> {
        let counts = form
            .sizes
            .iter()
            .filter(|size| !matches!(size.role, Role::Cases))
            .filter_map(|size| size.count);
        let lone =
            form.fields.iter().filter(|field| field.values.len() == 1).map(|field| field.first);
        for (old, is_count) in counts.map(|it| (it, true)).chain(lone.map(|it| (it, false))) {
            let Some(&new) = self.input.moved.get(&old).filter(|&&new| new < place) else {
                continue;
            };
            let bound = self.amount(new);
            let less = bound - most;
            // A lone value is not odd on purpose, so it has to prove itself: both rise together.
            if (0..=1).contains(&less)
                && (is_count || self.allows(&[(new, bound + 1), (place, most + 1)])?)
            {
                return Ok(Some(Tie { place: old, less }));
            }
        }
        Ok(None)
    }

    /// Finds out whether a word may equal the next one, where that has the same range.
    fn learn_pair(&mut self, form: &mut Form, index: usize) -> Result<()> {
        // A value that others refer to was held up by them, and can fall once they follow it.
        let first = form.fields[index].first;
        if form.fields.iter().any(|other| other.tie.is_some_and(|tie| tie.place == first)) {
            form.fields[index].least = form.fields[index].least.min(1);
        }
        let Some([field, next]) = form.fields.get_mut(index..index + 2) else { return Ok(()) };
        let slots = self.input.slots[index].first().zip(self.input.slots[index + 1].first());
        let Some((&own, &theirs)) = slots.filter(|(own, theirs)| own.line == theirs.line) else {
            return Ok(());
        };
        let is_alike =
            !field.is_letters() && field.partner.is_none() && (field.most - next.most).abs() <= 1;
        if is_alike && !self.allows(&[(own, self.amount(theirs))])? {
            field.partner = Some(Partner { word: theirs.word, relation: Relation::Differs });
        }
        Ok(())
    }
}

/// Bisects `0..count` for the first that is not allowed, or gives `count`.
pub fn first_refused(count: i128, mut allows: impl FnMut(i128) -> Result<bool>) -> Result<i128> {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low + (high - low) / 2;
        if allows(middle)? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

/// Gives a field the weakest rule under which random values are legal, if there is one.
fn learn_rule(form: &mut Form, index: usize, middling: &Order, is_legal: IsLegal) -> Result<()> {
    let field = &mut form.fields[index];
    if field.is_letters() {
        field.most = field.alphabet.len() as i128 - 1;
    } else if field.values.len() == 1
        && form
            .sizes
            .iter()
            .flat_map(|size| &size.spans)
            .all(|it| !it.lines.contains(&field.first.line))
    {
        // No rule helps a lone value. One that needs a property gets it by chance, or stays as it is.
        field.rule = Some(Rule::Free);
        return Ok(());
    }
    'rules: for rule in RULES {
        form.fields[index].rule = Some(rule);
        for (seed, pattern) in (0..).zip(TRIAL_PATTERNS) {
            let order =
                Order { patterns: [(index, (pattern, pattern))].into(), seed, ..middling.clone() };
            if !form.accepts(&order, is_legal)? {
                continue 'rules;
            }
        }
        return Ok(());
    }
    form.fields[index].rule = None;
    Ok(())
}
