//! Holds the parts of a search to the fixtures. A model, a brute force and a checker are as new as the solution,
//! and as likely to be wrong.

use crate::fault::{Fault, Result};
use crate::parts::{Answer, Draw, Legality, Parts};
use crate::programs::{Programs, Supplier};
use crate::samples;
use crate::worker::{Worker, read_input};
use itertools::Itertools;
use judge_core::grade::{Judgement, Verdict};
use judge_core::problem::Case;
use judge_core::run::{cancel, crew};
use judge_core::text;
use std::time::{Duration, Instant};

/// How long the reference may take on one fixture. Once slow ones have taken twice as long, the rest are passed over.
const PATIENCE: Duration = Duration::from_secs(1);
/// A brute force may crash on a fixture of more words just for its size, as `1 << n` does.
const FEW_WORDS: usize = 30;
/// So many fixtures show whether the checker needs an answer.
const CHECKED_FIXTURES: usize = 5;

impl Programs {
    /// Takes the first of these, unless it is a model with no brute force. That shows only when the model is
    /// asked for an answer. Any other fault is left for later.
    pub(crate) fn choose_reference(&mut self, mut references: Vec<Supplier>) -> Result<()> {
        if let Some(model @ Supplier::Model(_)) = references.first() {
            let worker = &mut Worker::crew(self, 1)[0];
            let mut ask_about = |input: Result<Vec<u8>>| worker.answer_of(model, &input?, PATIENCE);
            let mut answer = self.cases.first().map(|case| ask_about(read_input(&case.input)));
            if answer.as_ref().is_none_or(|answer| matches!(answer, Err(Fault::Broken(_)))) {
                let least = worker.generate(Draw { seed: 1, number: self.fixed.len(), scale: 0.0 });
                answer =
                    Some(least.and_then(|input| worker.answer_of(model, &input.text, PATIENCE)));
            }
            if let Some(Err(Fault::NoReference)) = answer {
                references.remove(0);
            }
        }
        self.reference = references.into_iter().next();
        Ok(())
    }

    /// The error names the part that contradicts a fixture, the fixture and the place.
    pub fn hold_to_fixtures(&mut self) -> Result<()> {
        let mut workers = Worker::crew(self, crew::cores());
        let refused =
            crew::first(&mut workers, self.cases.iter(), |worker, case| worker.reads(case).err());
        if let Some((_, fault)) = refused {
            return Err(fault);
        }
        // A finding that only a checker judged is kept with an empty answer.
        let has_checker = self.has_checker();
        let has_answer = |case: &&Case| {
            let length =
                case.answer.as_ref().and_then(|file| file.metadata().ok()).map(|it| it.len());
            length.is_some_and(|length| length > 0 || !has_checker)
        };
        let answered = self.cases.iter().filter(has_answer).cloned().collect_vec();
        if let Some(reference) = &self.reference {
            workers[0].answers(reference, &answered)?;
        }
        if self.problem.is_checked_by_model() {
            return workers[0].accepts_the_answers(&answered);
        }
        self.checker_needs_no_answer = has_checker && workers[0].checks_alone(&answered)?;
        Ok(())
    }
}

impl Worker<'_> {
    /// The validator has to accept the input, and so does a model that generates beside it.
    fn reads(&mut self, case: &Case) -> Result<()> {
        let mut input = read_input(&case.input)?;
        let mut legality = samples::check(self, &mut input)?;
        if let (Legality::Legal, Some(Supplier::Outside(_)), Some(model)) =
            (&legality, &self.programs.validator, self.model())
        {
            legality = self.ask_model_about(model, &input)?;
        }
        match legality {
            Legality::Illegal(why) => {
                Err(Fault::broken(format!("the fixture {} is an input that {why}", case.name)))
            }
            Legality::Legal | Legality::Unknown => Ok(()),
        }
    }

    fn answers(&mut self, reference: &Supplier, cases: &[Case]) -> Result<()> {
        let name = reference.name_as_reference();
        let mut waited = Duration::ZERO;
        for case in cases {
            let input = read_input(&case.input)?;
            let asked = Instant::now();
            match self.answer_of(reference, &input, PATIENCE) {
                Ok(Answer::Given { text, .. }) => {
                    let Judgement { verdict, reason, .. } = self.check(case, &text, None)?;
                    if verdict != Verdict::AC {
                        let has_checker = self.programs.has_checker();
                        let by = if has_checker { ", so it or the checker is wrong" } else { "" };
                        let complaint =
                            format!("{name} fails the fixture {}{by}: {reason}", case.name);
                        return Err(Fault::broken(complaint));
                    }
                }
                Err(fault) if text::words(&input).count() <= FEW_WORDS => {
                    let fault = fault.with_note(format!("on the fixture {}", case.name));
                    return Err(fault.with_input(&input));
                }
                Ok(_) | Err(_) => cancel::check()?,
            }
            // Many small fixtures are cheap, and all get their turn.
            waited +=
                Some(asked.elapsed()).filter(|&took| took > PATIENCE / 10).unwrap_or_default();
            if waited > 2 * PATIENCE {
                break;
            }
        }
        Ok(())
    }

    /// A model's `check` is written for outputs, so each answer has to pass as one.
    fn accepts_the_answers(&mut self, cases: &[Case]) -> Result<()> {
        for case in cases {
            let Judgement { verdict, reason, .. } =
                self.check(case, &text::tidy(&answer_of(case)?), None)?;
            if verdict != Verdict::AC {
                let complaint = format!("on the answer of the fixture {}, {reason}", case.name);
                return Err(Fault::broken(complaint));
            }
        }
        Ok(())
    }

    /// Whether the checker, given an empty answer, still accepts the right outputs and refuses an empty one.
    fn checks_alone(&mut self, cases: &[Case]) -> Result<bool> {
        let mut refuses_nothing = true;
        for case in cases.iter().take(CHECKED_FIXTURES) {
            let right = text::tidy(&answer_of(case)?).into_owned();
            if self.check(case, &right, Some(b""))?.verdict != Verdict::AC {
                return Ok(false);
            }
            refuses_nothing &= self.check(case, b"", Some(b""))?.verdict == Verdict::AC;
        }
        Ok(!refuses_nothing)
    }

    /// Judges an output against this answer, or else the fixture's own.
    fn check(&mut self, case: &Case, output: &[u8], answer: Option<&[u8]>) -> Result<Judgement> {
        let answer = answer.map_or_else(|| answer_of(case), |answer| Ok(answer.into()))?;
        Ok(self.programs.grader.check(&mut self.runner, &case.input, output, &answer)?)
    }
}

fn answer_of(case: &Case) -> Result<Vec<u8>> {
    Ok(case.answer.as_deref().map(text::read).transpose()?.unwrap_or_default())
}
