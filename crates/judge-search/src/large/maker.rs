//! Makes the input of a recipe, and knows how large one can be.
//!
//! A model's parser draws them if it can reach its limits. If it cannot generate, or keeps some rule only by
//! chance, it serves as the validator of the samples' form, as an outside validator does.

use crate::deadline::Deadline;
use crate::draw::{Recipe, Refusal, Shaped, Strategy};
use crate::fault::Result;
use crate::form::{Confirmed, Oracle};
use crate::limits::{self, Limits, Stop};
use crate::parts::Parts;
use crate::vary::Varier;
use std::collections::HashMap;

/// The entries of a list that a model neither counts nor limits.
const UNSTATED_LIMIT: usize = 50_000;
/// The share of the time for learning that a model's own limits may take.
const MODEL_SHARE: f64 = 0.6;

#[derive(Default)]
pub struct Maker {
    /// It has no `tops` if no legal input could be made.
    pub limits: Limits,
    /// Why the model refused the last input, if it has made none.
    pub refusal: Option<Refusal>,
    /// Draws the inputs, if the model does not.
    pub form: Option<Confirmed>,
    /// What the model calls the form's fields.
    names: HashMap<String, String>,
}

fn held_back(limits: &Limits) -> usize {
    limits.greatest.iter().filter(|(_, stop)| matches!(stop, Stop::Rule(_) | Stop::Clock)).count()
}

impl Maker {
    /// `varier` has learnt the form already, if there is one.
    pub fn learn(
        parts: &mut dyn Parts,
        varier: Option<&Varier>,
        seed: u64,
        deadline: Deadline,
    ) -> Result<Self> {
        let base = Recipe::new(seed);
        let mut of_model = Maker::default();
        let make = &mut |recipe: &Recipe| {
            let shaped = of_model.make(parts, recipe)?;
            if let Shaped::Refused(refusal) = &shaped {
                of_model.refusal = Some(refusal.clone());
            }
            Ok(shaped)
        };
        let limits =
            limits::find(make, &base, None, UNSTATED_LIMIT, deadline.at_share(MODEL_SHARE))?;
        if let Some(limits) = limits {
            of_model = Maker { limits, ..Maker::default() };
            if held_back(&of_model.limits) == 0 {
                return Ok(of_model);
            }
        }

        let form = match varier {
            Some(varier) => varier.exact(parts)?.cloned(),
            None => Varier::new(parts, seed, deadline)?.exact(parts)?.cloned(),
        };
        let Some(whole) = form else { return Ok(of_model) };
        let fewer = whole.without_a_command(&mut Oracle::new(parts, deadline))?;
        let mut form = fewer.unwrap_or_else(|| whole.clone());
        let limits = form.find_limits(&base, &mut Oracle::new(parts, deadline))?;
        let has_no_model = of_model.limits.tops.is_empty() && of_model.refusal.is_none();
        let reaches_further = !limits.tops.is_empty()
            && (of_model.limits.tops.is_empty()
                || held_back(&limits) + form.stuck.len() < held_back(&of_model.limits));
        if !has_no_model && !reaches_further {
            return Ok(of_model);
        }
        let names = names_in_model(parts, &whole)?;
        Ok(Maker { limits, refusal: of_model.refusal, form: Some(form), names })
    }

    /// The model's name for a field of the form, or else the form's own.
    pub fn name(&self, field: &str) -> String {
        self.names.get(field).map_or(field, String::as_str).into()
    }

    pub fn make(&self, parts: &mut dyn Parts, recipe: &Recipe) -> Result<Shaped> {
        let Some(form) = &self.form else {
            let is_for_a_form = recipe.strategy != Strategy::Learnt;
            return if is_for_a_form { Ok(Shaped::Lacking) } else { parts.shape(recipe) };
        };
        let mut shaped = form.large(recipe, &mut Oracle::new(parts, Deadline::never()))?;
        if let Shaped::Made(made) = &mut shaped {
            made.sizes.iter_mut().for_each(|size| size.name = self.name(&size.name));
        }
        Ok(shaped)
    }
}

/// A field and a name are the same thing if they start at the same place in a sample.
fn names_in_model(parts: &mut dyn Parts, form: &Confirmed) -> Result<HashMap<String, String>> {
    let (sample, fields) = form.first_words();
    let measures = parts.measure(sample.as_bytes())?;
    let named = |(field, offset): (&str, usize)| {
        Some((field.into(), measures.iter().find(|it| it.offset == offset)?.name.clone()))
    };
    Ok(fields.into_iter().filter_map(named).collect())
}
