//! A validator as a question, with a clock.

use super::field::Fill;
use super::tree::{Form, Id};
use crate::deadline::Deadline;
use crate::draw::{Drawer, Name, Pattern, Style};
use crate::fault::Result;
use crate::parts::{Legality, Parts};
use judge_core::text;
use std::collections::HashMap;
use std::panic::RefUnwindSafe;

/// The most words in an input that is drawn for a question.
const WORDS_A_QUESTION: usize = 100_000;

type Question<'a> = Box<dyn FnMut(&[u8]) -> Result<bool> + 'a>;

pub struct Oracle<'a> {
    ask: Question<'a>,
    /// By the hash of an input.
    known: HashMap<u64, bool>,
    /// From then on it says no without asking.
    pub(super) deadline: Deadline,
}

impl<'a> Oracle<'a> {
    pub fn new(parts: &'a mut dyn Parts, deadline: Deadline) -> Self {
        let ask = |input: &[u8]| {
            let legality = parts.validate(input).map_err(|fault| fault.with_input(input))?;
            Ok(matches!(legality, Legality::Legal))
        };
        Oracle::asking(ask, deadline)
    }

    /// For anything else that can tell whether an input is of the right form.
    pub fn asking(ask: impl FnMut(&[u8]) -> Result<bool> + 'a, deadline: Deadline) -> Self {
        Oracle { ask: Box::new(ask), known: HashMap::new(), deadline }
    }

    pub fn allows(&mut self, input: &[u8]) -> Result<bool> {
        let hash = text::hash(input);
        if let Some(&is_legal) = self.known.get(&hash) {
            return Ok(is_legal);
        }
        if self.deadline.is_past() {
            return Ok(false);
        }
        let is_legal = (self.ask)(input)?;
        self.known.insert(hash, is_legal);
        Ok(is_legal)
    }

    /// Whether a form gives a legal input of random values at these sizes.
    pub(super) fn allows_form(&mut self, form: &Form, sizes: &Sizes) -> Result<bool> {
        self.allows_drawn(form.draw_at(sizes, &|_| Pattern::Random))
    }

    pub(super) fn allows_drawn(&mut self, input: Option<String>) -> Result<bool> {
        input.map_or(Ok(false), |input| self.allows(input.as_bytes()))
    }
}

/// A value for some of a form's sizes. The others go by their own fill.
pub type Sizes = Vec<(Id, i128)>;

impl Form {
    /// An input for a question. `pattern` is given a field's name.
    pub(super) fn draw_at(
        &self,
        sizes: &Sizes,
        pattern: &(dyn Fn(&Name) -> Pattern + Sync + RefUnwindSafe),
    ) -> Option<String> {
        let mut form = self.clone();
        for &(id, size) in sizes {
            let field = &mut form.fields[id];
            field.fill = Fill::Drawn;
            field.least = size;
            field.most = size;
        }
        let styles = |name: &Name| Style::of(pattern(name));
        let drawn = Drawer::new(1, WORDS_A_QUESTION, &styles).run(&form.source());
        drawn.ok().map(|drawer| drawer.text)
    }
}
