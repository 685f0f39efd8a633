//! Runs the solution on one large input, with the reference's answer for as long as that keeps up.

use super::{Cost, Search};
use crate::coverage::Record;
use crate::draw::{Made, Recipe};
use crate::fault::Result;
use crate::pace::Bulk;
use crate::parts::{self, Answer, Finding, Input};
use judge_core::grade::{Judgement, Look, Run, Verdict};
use judge_core::run::{Outcome, cancel};
use judge_core::text;
use std::time::{Duration, Instant};

/// An answer that takes longer is slow. Once those have had their share of the time, the reference is asked
/// only about inputs that are smaller than any that it is slow on.
const SLOW_ANSWER: Duration = Duration::from_millis(300);
const SLOW_ANSWERS_SHARE: f64 = 0.3;
/// Up to so many bytes, nearly every reference answers every shape.
const EASY_BYTES: usize = 4096;

/// How an input that the solution passed was judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Passed {
    WithItsOutput,
    WithinTheLimits,
}

impl Search<'_> {
    pub(super) fn try_made(&mut self, made: Made, recipe: &Recipe) -> Result<()> {
        if let Some(passed) = self.try_text(made.description(), made.input, Some(recipe))? {
            self.note_made(&made.sizes, recipe, passed);
        }
        Ok(())
    }

    pub(super) fn try_input(&mut self, Input { text, origin, .. }: Input) -> Result<()> {
        match self.try_text(origin, text.clone(), None)? {
            Some(passed) => self.note_generated(&text, passed),
            None => Ok(()),
        }
    }

    /// `None` if the solution fails, or has had this input before.
    fn try_text(
        &mut self,
        shape: String,
        input: Vec<u8>,
        recipe: Option<&Recipe>,
    ) -> Result<Option<Passed>> {
        if !self.seen.insert(text::hash(input.trim_ascii_end())) {
            return Ok(None);
        }
        (self.progress)(&shape);
        let answer = self.answer(&input)?;
        let mut run = parts::trial(self.parts, &input, &answer)?;
        if self.has_harmless_panic(&run)? {
            self.report.harmless_panic = run.panic.take().map(|panic| panic.place);
            run.judgement = Judgement::new(Verdict::AC, "");
        }
        self.report.coverage.add(Record::new(&input, &answer, &run));
        let Outcome { cpu, memory_kib, .. } = run.outcome;
        let (bytes, recipe) = (input.len(), recipe.cloned());
        self.report.costs.push(Cost { shape: shape.clone(), bytes, cpu, memory_kib, recipe });
        if run.verdict() != Verdict::AC {
            self.report.finding = Some((shape, Finding { input, answer, run }));
            return Ok(None);
        }
        if !answer.judges_output() {
            return Ok(Some(Passed::WithinTheLimits));
        }
        if input.len() <= EASY_BYTES {
            self.last_right = Some(input);
        }
        Ok(Some(Passed::WithItsOutput))
    }

    /// No author of a brute force has promised anything about large inputs, so one that it cannot answer is
    /// still searched for crashes.
    fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        if !self.pace.admits(Bulk::of(input)) {
            return Ok(Answer::Lacking);
        }
        let asked = Instant::now();
        let answer = self.parts.answer(input).or_else(|fault| {
            cancel::check()?;
            self.report.mishap.get_or_insert(fault);
            Result::Ok(Answer::Lacking)
        })?;
        let is_slow = asked.elapsed() > SLOW_ANSWER;
        self.waited += if is_slow { asked.elapsed() } else { Duration::ZERO };
        let share = self.plan.search_time.map(|time| time.mul_f64(SLOW_ANSWERS_SHARE));
        let is_too_slow = matches!(answer, Answer::TooSlow(_));
        if is_too_slow || is_slow && share.is_some_and(|share| self.waited > share) {
            self.pace.stay_below(input);
        }
        Ok(if is_too_slow { Answer::Lacking } else { answer })
    }

    /// A hash may wrap on purpose. If the build with checks panics at the same place on a small input that
    /// the solution has answered rightly, a judge would not mind it. A large one proves nothing: prefix sums
    /// that wrap are right for narrow ranges, and those may be all that the reference can answer there.
    fn has_harmless_panic(&mut self, run: &Run) -> Result<bool> {
        let (Some(panic), Some(right)) = (&run.panic, &self.last_right) else { return Ok(false) };
        if self.report.harmless_panic.as_ref() == Some(&panic.place) {
            return Ok(true);
        }
        Ok(self.parts.diagnose(right, Look::ToTheEnd)?.is_some_and(|it| it.place == panic.place))
    }
}
