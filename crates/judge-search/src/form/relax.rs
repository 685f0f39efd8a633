//! Gives each field the most freedom that the validator allows: the widest fill, and the fewest constraints.

use super::confirm::Confirmed;
use super::constraint::Constraint::{AtMost, Below, DiffersFrom};
use super::field::{Fill, Role, Spread, Unit};
use super::oracle::Oracle;
use super::tree::{Form, Id};
use crate::draw::{Name, Pattern};
use crate::fault::Result;
use itertools::Itertools;

/// The patterns that a constraint is tested with: for its own field, and for all others.
const TRIALS: [(Pattern, Pattern); 4] = [
    (Pattern::Random, Pattern::Random),
    (Pattern::Most, Pattern::Least),
    (Pattern::Least, Pattern::Least),
    (Pattern::Alternating, Pattern::Random),
];
const ALPHABETS: [std::ops::RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];
/// Least sizes are looked for up to this.
const GREATEST_LEAST: i128 = 8;

impl Confirmed {
    pub(super) fn relax(&mut self, oracle: &mut Oracle) -> Result<()> {
        // A field is mostly bound to a later one by a constraint of its own, so the later one goes first.
        for id in (0..self.form.fields.len()).rev() {
            match self.form.fields[id].role {
                Role::Value | Role::Kind => self.free(id, oracle)?,
                Role::Edge => self.drop_edge_constraints(id, oracle)?,
                Role::Size | Role::Length | Role::Rounds | Role::Unused => {
                    self.form.fields[id].constraints.clear()
                }
            }
        }
        for id in 0..self.form.fields.len() {
            self.drop_constraints(id, oracle)?;
            self.widen_alphabet(id, oracle)?;
        }
        self.lower_sizes(oracle)
    }

    /// Takes the first fill under which random values are legal, with all of the field's constraints, with
    /// just those towards its neighbours, or with none.
    fn free(&mut self, id: Id, oracle: &mut Oracle) -> Result<()> {
        for fill in [Fill::Drawn, Fill::Among] {
            let mut form = self.form.clone();
            form.fields[id].fill = fill;
            let mut ordered = form.clone();
            let constraints = &mut ordered.fields[id].constraints;
            constraints.retain(|it| matches!(it, AtMost(_) | Below(_) | DiffersFrom(_)));
            let mut unconstrained = form.clone();
            unconstrained.fields[id].constraints.clear();
            for form in [form, ordered, unconstrained] {
                if self.passes(&form, id, TRIALS[0], oracle)? {
                    self.form = form;
                    self.settle_length(id);
                    return Ok(());
                }
            }
            let field = &self.form.fields[id];
            self.has_unknown_rule |= field.is_number() && field.spread != Spread::Lone;
        }
        // A lone value that needs some property, such as being prime, gets it by chance or stays as it is.
        Ok(())
    }

    /// Words that are picked whole, as `YES` and `NO` are, have no length of their own.
    fn settle_length(&mut self, word: Id) {
        let field = &self.form.fields[word];
        if let Some(length) = self.form.length_of(word)
            && field.fill == Fill::Among
        {
            let are_keywords = !field.seen.iter().map(|word| &word.values).all_unique();
            let length_field = &mut self.form.fields[length];
            if are_keywords {
                self.stuck.retain(|(name, _)| *name != length_field.name);
            } else if length_field.fill == Fill::Drawn {
                self.form.fields[word].fill = Fill::Copied;
                return;
            }
            length_field.fill = Fill::Copied;
            self.known.retain(|&(id, _)| id != length);
        }
    }

    fn passes(
        &self,
        form: &Form,
        id: Id,
        (own, others): (Pattern, Pattern),
        oracle: &mut Oracle,
    ) -> Result<bool> {
        let name = Name::Value(form.fields[id].name.clone());
        oracle.allows_drawn(
            form.draw_at(&self.known, &|other| if *other == name { own } else { others }),
        )
    }

    /// A constraint goes if the trials that pass with it pass without it too. Mostly all can go at once.
    fn drop_constraints(&mut self, id: Id, oracle: &mut Oracle) -> Result<()> {
        let field = &self.form.fields[id];
        if field.role != Role::Value || field.constraints.is_empty() {
            return Ok(());
        }
        let all = field.constraints.clone();
        let each_alone = all.iter().rev().map(|&constraint| vec![constraint]);
        for gone in [all.clone()].into_iter().chain(each_alone) {
            let mut form = self.form.clone();
            form.fields[id].constraints.retain(|constraint| !gone.contains(constraint));
            let mut is_needed = false;
            for trial in TRIALS {
                is_needed = is_needed
                    || !self.passes(&form, id, trial, oracle)?
                        && self.passes(&self.form, id, trial, oracle)?;
            }
            if !is_needed {
                self.form = form;
            }
        }
        Ok(())
    }

    /// A graph is tried as it is, and with few edges, which fall apart, and with few vertices, which
    /// makes for loops and twins.
    fn drop_edge_constraints(&mut self, id: Id, oracle: &mut Oracle) -> Result<()> {
        let mut trials = vec![self.known.clone()];
        for index in 0..self.known.len() {
            for small in [2, 3, 5] {
                let mut sizes = self.known.clone();
                sizes[index].1 = small;
                trials.push(sizes);
            }
        }
        let mut legal = Vec::new();
        for sizes in trials {
            if oracle.allows_form(&self.form, &sizes)? {
                legal.push(sizes);
            }
        }
        for constraint in self.form.fields[id].constraints.clone().into_iter().rev() {
            let mut form = self.form.clone();
            form.fields[id].constraints.retain(|&other| other != constraint);
            let mut is_needed = false;
            for sizes in &legal {
                is_needed = is_needed || !oracle.allows_form(&form, sizes)?;
            }
            if !is_needed {
                self.form = form;
            }
        }
        Ok(())
    }

    /// `abba` may stand for all small letters, or for those from `a` to `b`.
    fn widen_alphabet(&mut self, id: Id, oracle: &mut Oracle) -> Result<()> {
        for class in ALPHABETS {
            let field = &self.form.fields[id];
            let (Unit::Letter(own), Fill::Drawn) = (&field.unit, field.fill) else { return Ok(()) };
            let class = *class.start() as i128..=*class.end() as i128;
            let Some(&last_seen) = own.iter().rfind(|letter| class.contains(letter)) else {
                continue;
            };
            let with_letters_to = |last: i128| {
                let mut form = self.form.clone();
                let alphabet = own.iter().copied().chain(*class.start()..=last).sorted().dedup();
                form.fields[id].unit = Unit::Letter(alphabet.collect());
                form
            };
            let mut allows = |last: i128| {
                let form = with_letters_to(last);
                Ok(self.passes(&form, id, TRIALS[0], oracle)?
                    && self.passes(&form, id, TRIALS[3], oracle)?)
            };
            let further = (*class.end() - last_seen + 1) as usize;
            let legal = if allows(*class.end())? {
                further
            } else {
                crate::rounds::first_refused(further, |step| allows(last_seen + step as i128))?
            };
            if legal > 0 {
                self.form = with_letters_to(last_seen + legal as i128 - 1);
            }
        }
        Ok(())
    }

    /// A later size may hold up an earlier one, as K does N when it is at most N.
    fn lower_sizes(&mut self, oracle: &mut Oracle) -> Result<()> {
        let mut sizes = self.known.clone();
        for index in (0..sizes.len()).rev().chain(0..sizes.len()) {
            let (id, known) = sizes[index];
            let cannot_be_zero = self.form.fields[id].role != Role::Size
                || self.form.fields[id].spread != Spread::Lone;
            for size in i128::from(cannot_be_zero)..known.min(GREATEST_LEAST) {
                let mut lower = sizes.clone();
                lower[index].1 = size;
                if self.form.fields[id].step.snap(size, 0) == size
                    && oracle.allows_form(&self.form, &lower)?
                {
                    sizes = lower;
                    break;
                }
            }
        }
        for (id, least) in sizes {
            let field = &mut self.form.fields[id];
            field.least = field.values().fold(least, i128::min);
        }
        Ok(())
    }
}
