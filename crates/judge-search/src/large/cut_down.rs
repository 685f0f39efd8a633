//! Cuts a large finding down by its sizes, so that the solver sees about where the failure begins: an array of
//! 10,000 that fails at N = 30,000 is shown at N = 10,001.
//!
//! A failure of time or memory begins where it passes as often as not, so that is shown at the limits instead.

use super::Search;
use crate::deadline::Deadline;
use crate::draw::{Recipe, Shaped};
use crate::fault::Result;
use crate::rounds::first_refused;
use judge_core::run::cancel;

impl Search<'_> {
    /// `recipe` has made the finding, and is `whole` or a step up to it.
    pub(super) fn cut_down(&mut self, mut recipe: Recipe, whole: &Recipe) -> Result<()> {
        let Some((_, finding)) = &self.report.finding else { return Ok(()) };
        let deadline = Deadline::after(self.plan.cut_time);
        if finding.run.verdict().is_limit() {
            if finding.is_bulky() && recipe.ceilings != whole.ceilings {
                self.still_fails(&Recipe { ceilings: whole.ceilings.clone(), ..recipe }, deadline)?;
            }
            return Ok(());
        }
        (self.progress)("found one; cutting its sizes down");
        // Halving all sizes together makes every later try cheaper.
        while let Some(&greatest @ 2..) = recipe.ceilings.iter().max()
            && self.still_fails(&recipe.capped(greatest / 2), deadline)?
        {
            recipe = recipe.capped(greatest / 2);
        }
        for index in 0..recipe.ceilings.len() {
            let mut passes_at = |ceiling: usize| {
                let mut lower = recipe.clone();
                lower.ceilings[index] = ceiling;
                self.still_fails(&lower, deadline).map(|fails| !fails)
            };
            // Most sizes have nothing to do with the failure.
            let own = recipe.ceilings[index];
            recipe.ceilings[index] = match own > 1 && passes_at(1)? {
                true => first_refused(own, passes_at)?,
                false => own.min(1),
            };
        }
        Ok(())
    }

    /// If the input of a recipe fails as the finding does, it takes the finding's place.
    fn still_fails(&mut self, recipe: &Recipe, deadline: Deadline) -> Result<bool> {
        let Some((_, finding)) = self.report.finding.as_ref().filter(|_| !deadline.is_past())
        else {
            return Ok(false);
        };
        let failure = finding.failure();
        let Shaped::Made(made) = self.maker.make(self.parts, recipe)? else { return Ok(false) };
        let shape = made.description();
        match failure.on(self.parts, made.input) {
            Ok(Some(finding)) => self.report.finding = Some((shape, finding)),
            Ok(None) => return Ok(false),
            Err(fault) => {
                cancel::check()?;
                self.report.mishap.get_or_insert(fault);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
