//! Keeps count of how far each size has got. Only an input that the solution has passed counts.

use super::trials::Passed;
use super::{Reach, Search};
use crate::draw::{Cause, Recipe, Size, Strategy};
use crate::fault::Result;
use crate::limits::Stop;
use itertools::Itertools;

impl Reach {
    fn note(&mut self, value: usize, passed: Passed) {
        self.tried = self.tried.max(value);
        if passed == Passed::WithItsOutput {
            self.judged = self.judged.max(value);
        }
    }
}

impl Search<'_> {
    /// Lists the sizes, none of which has been tried yet, and the values that will not change.
    pub(super) fn list_sizes(&mut self) {
        let maker = &self.maker;
        let untried = |name: &str, limit, stop| Reach {
            name: maker.name(name),
            tried: 0,
            judged: 0,
            limit,
            stop,
        };
        let sizes = maker.limits.greatest.iter().map(|(size, stop)| {
            // A form's own ranges are only guesses.
            let stated = size.limit.filter(|_| maker.form.is_none());
            let limit = if *stop == Stop::Limit { Some(size.value) } else { stated };
            untried(&size.name, limit, Stop::Clock)
        });
        self.report.sizes = sizes.collect();
        if let Some(form) = &maker.form {
            let stuck = form.stuck.iter().cloned().chain(form.copied_values());
            self.report.stuck =
                stuck.map(|(name, value)| (maker.name(&name), value)).unique().collect();
        } else if let Some(refusal) = &maker.refusal {
            let rule =
                Stop::Rule((refusal.cause == Cause::Broken).then(|| refusal.message.clone()));
            self.report.sizes =
                refusal.sizes.iter().map(|name| untried(name, None, rule.clone())).collect();
        }
    }

    pub(super) fn note_made(&mut self, sizes: &[Size], recipe: &Recipe, passed: Passed) {
        self.report.has_sought_limits = true;
        let known = self.report.sizes.iter_mut().zip(&self.maker.limits.greatest);
        for ((reach, (greatest, stop)), size) in known.zip(sizes) {
            reach.note(size.value, passed);
            if size.value >= greatest.value && reach.stop != Stop::Limit {
                reach.stop = stop.clone();
            }
        }
        if let (Some(form), Strategy::DrawAll) = (&self.maker.form, recipe.strategy) {
            let has_changed =
                form.copied_values().into_iter().filter(|it| !form.stuck.contains(it));
            let has_changed = has_changed.map(|(name, _)| self.maker.name(&name)).collect_vec();
            self.report.stuck.retain(|(name, _)| !has_changed.contains(name));
        }
    }

    /// Only a model can tell the sizes of an input that no recipe made.
    pub(super) fn note_generated(&mut self, input: &[u8], passed: Passed) -> Result<()> {
        if self.report.shortfalls().next().is_none() {
            return Ok(());
        }
        for measure in self.parts.measure(input)? {
            for reach in self.report.sizes.iter_mut().filter(|reach| reach.name == measure.name) {
                reach.note(measure.greatest, passed);
                if measure.is_at_limit && measure.greatest == reach.tried {
                    reach.stop = Stop::Limit;
                    self.report.has_sought_limits = true;
                }
            }
        }
        Ok(())
    }
}
