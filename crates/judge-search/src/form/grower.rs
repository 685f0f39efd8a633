//! Makes legal inputs from a confirmed form: small ones by chance, and large ones by a recipe.

use super::confirm::Confirmed;
use super::field::{Field, Fill, Role, Spread};
use super::oracle::Oracle;
use super::read::{self, Note};
use super::tree::Form;
use crate::draw::{self, Cause, Recipe, Refusal, Shaped, Strategy, Survey};
use crate::fault::Result;
use crate::limits::{self, Limits, Stop};
use fastrand::Rng;
use itertools::Itertools;

/// Each refusal makes the next small draw leave more as the sample has it, and be smaller.
const ATTEMPTS: [Strategy; 8] = {
    use Strategy::{CopyAll, CopyLone, DrawAll, Learnt};
    [DrawAll, Learnt, Learnt, DrawAll, Learnt, CopyLone, CopyLone, CopyAll]
};
const RETREAT: f64 = 0.6;
/// So few values keep an unknown rule by chance, so under one a size below this is not taken for a limit.
const FEW_VALUES: usize = 10;
/// The entries of a list that nothing counts and that the validator does not limit.
const UNSTATED_LIMIT: usize = 1000;

impl Form {
    /// `None` if that makes no difference.
    fn with_strategy(&self, strategy: Strategy) -> Option<Form> {
        let mut form = self.clone();
        for field in form.fields.iter_mut().filter(|it| matches!(it.role, Role::Value | Role::Kind))
        {
            match strategy {
                Strategy::DrawAll => field.fill = Fill::Drawn,
                Strategy::CopyLone if field.spread == Spread::Lone => field.fill = Fill::Copied,
                Strategy::CopyAll => field.fill = Fill::Copied,
                _ => {}
            }
        }
        (strategy == Strategy::Learnt || form != *self).then_some(form)
    }

    fn survey(&self) -> Survey {
        Survey::with_sizes(&self.source(), self.sizes())
    }
}

impl Confirmed {
    /// The lone values that only [`Strategy::DrawAll`] changes, with what they are in the sample.
    pub fn copied_values(&self) -> Vec<(String, i128)> {
        let is_copied =
            |it: &&Field| it.is_number() && it.spread == Spread::Lone && it.fill == Fill::Copied;
        let copied = self.form.fields.iter().filter(is_copied);
        copied.filter_map(|field| Some((field.name.clone(), field.values().max()?))).collect()
    }

    /// A sample, and each field's name with the offset of its first word there.
    pub fn first_words(&self) -> (&str, Vec<(&str, usize)>) {
        let sample = &self.samples[0];
        let lines = read::split(sample);
        let first_word = |note: &Note| {
            let field = Some(&self.form.fields[note.field]).filter(|it| it.role != Role::Rounds)?;
            let word = lines.get(note.place.line)?.get(note.place.word)?;
            Some((field.name.as_str(), word.as_ptr().addr() - sample.as_ptr().addr()))
        };
        (sample, self.form.first_notes(&lines).iter().filter_map(first_word).collect())
    }

    /// The same form, with no size above this that can help it.
    pub fn with_sizes_up_to(&self, ceiling: i128) -> Self {
        let mut lower = self.clone();
        for &(id, _) in &self.known {
            let field = &mut lower.form.fields[id];
            field.most = field.most.min(ceiling).max(field.least);
        }
        lower
    }

    /// A random input that the validator accepts, if a few attempts give one.
    pub fn small(
        &self,
        mut scale: f64,
        rng: &mut Rng,
        oracle: &mut Oracle,
    ) -> Result<Option<Vec<u8>>> {
        let survey = self.form.survey();
        for strategy in ATTEMPTS {
            let Some(mut form) = self.form.with_strategy(strategy) else { continue };
            // Most constraints of a sample are chance.
            if strategy == Strategy::DrawAll && !self.is_refined {
                form.fields.iter_mut().for_each(|field| field.constraints.clear());
            }
            if let Ok(input) = draw::small(&form.source(), &survey, scale, rng)
                && oracle.allows(input.as_bytes())?
            {
                return Ok(Some(input.into()));
            }
            if strategy != Strategy::DrawAll {
                scale *= RETREAT;
            }
        }
        Ok(None)
    }

    /// The input of a recipe, if the validator accepts it. Only the recipe bounds its sizes.
    pub fn large(&self, recipe: &Recipe, oracle: &mut Oracle) -> Result<Shaped> {
        let Some(mut form) = self.form.with_strategy(recipe.strategy) else {
            return Ok(Shaped::Lacking);
        };
        self.known.iter().for_each(|&(id, _)| form.fields[id].most = i64::MAX.into());
        let mut made = match draw::large(&form.source(), &form.survey(), recipe) {
            Ok(made) => made,
            Err(refusal) if refusal.cause == Cause::TooLarge => {
                return Ok(Shaped::Refused(refusal));
            }
            // A form is only a guess, so what it cannot draw may well be legal.
            Err(refusal) => {
                return Ok(Shaped::Refused(Refusal { cause: Cause::Undrawable, ..refusal }));
            }
        };
        if !oracle.allows(&made.input)? {
            let message = "the validator refuses the inputs that were grown from a sample";
            return Ok(Shaped::Refused(Refusal::new(Cause::Illegal, message)));
        }
        for size in &mut made.sizes {
            let Some(field) = form.fields.iter().find(|field| field.name == size.name) else {
                continue;
            };
            size.value =
                field.step.snap(size.value as i128, field.least.min(size.value as i128)) as usize;
            size.is_open = field.role == Role::Rounds;
        }
        if recipe.strategy == Strategy::CopyAll {
            made.contents = vec!["the sample's values".into()];
        }
        Ok(Shaped::Made(made))
    }

    /// Finds the greatest sizes within the budget of `base`. From then on small inputs go up to those.
    pub fn find_limits(&mut self, base: &Recipe, oracle: &mut Oracle) -> Result<Limits> {
        let known = self.known.iter().sorted().map(|&(_, size)| size as usize).collect();
        let deadline = oracle.deadline;
        let make = &mut |recipe: &Recipe| self.large(recipe, oracle);
        let mut limits =
            limits::find(make, base, Some(known), UNSTATED_LIMIT, deadline)?.unwrap_or_default();
        for (size, stop) in &mut limits.greatest {
            if *stop == Stop::Limit && self.has_unknown_rule && size.value < FEW_VALUES {
                *stop = Stop::Rule(None);
            }
            for field in self.form.fields.iter_mut().filter(|field| field.name == size.name) {
                field.most = field.most.max(size.value as i128);
            }
        }
        Ok(limits)
    }
}
