//! One core's runs of the programs of a search.

use crate::draw::{Cause, Recipe, Refusal, Shaped};
use crate::fault::{Fault, Result};
use crate::parts::{Answer, Draw, Input, Legality, Measure, Parts, Supply};
use crate::programs::{Fixed, Programs, Supplier};
use crate::request::{Reply, Request};
use anyhow::Context;
use itertools::Itertools;
use judge_core::grade::{Judgement, Look, Panic, Run, Verdict};
use judge_core::program::Program;
use judge_core::program::cargo::{self, Profile};
use judge_core::run::{Ending, Finished, Limits, Runner};
use judge_core::text;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// How long a generator or a validator may take.
const PATIENCE: Limits = Limits::generous(Duration::from_secs(10));
/// A reference gets twice the solution's time, and at least this.
const REFERENCE_TIME: Duration = Duration::from_secs(3);
/// A brute force may be slow for its values, and so again and again. Once it has run out of time, it gets only this
/// share of it for an input of up to so many bytes.
const LATER_SHARE: u32 = 6;
const HURRIED_BYTES: usize = 4096;
/// The statuses with which a validator accepts: the usual one, and Kattis's.
const LEGAL: [i32; 2] = [0, 42];
/// So many fixtures are read. Up to some size a longer one shows more of the form, and past that
/// it is only slower to learn from.
const READ_FIXTURES: usize = 12;
const HANDY_BYTES: u64 = 400;
const PARSER: &str = "the model's parser";

pub struct Worker<'a> {
    pub(crate) programs: &'a Programs,
    pub(crate) runner: Runner,
}

pub fn read_input(file: &Path) -> Result<Vec<u8>> {
    Ok(text::tidy(&text::read(file)?).into())
}

/// That a part did not end well, with what it said.
fn fault(name: &str, finished: &Finished) -> Fault {
    let what = match finished.outcome.ending {
        Ending::Cpu | Ending::Wall => format!("hangs: no end after {:.0?}", finished.outcome.wall),
        ref ending => format!("failed: {ending}"),
    };
    Fault::broken(format!("{name} {what}\n{}", text::tail(finished.stderr.trim_ascii())))
}

fn reply(part: &str, finished: &Finished) -> Result<Reply> {
    Reply::decode(&finished.stdout).ok_or_else(|| fault(part, finished))
}

impl<'a> Worker<'a> {
    pub fn crew(programs: &'a Programs, count: usize) -> Vec<Self> {
        Runner::crew(count).into_iter().map(|runner| Worker { programs, runner }).collect()
    }

    /// The file that holds the input under trial.
    fn stage(&mut self, input: &[u8]) -> Result<PathBuf> {
        Ok(self.runner.file("case", input)?)
    }

    fn run(
        &mut self,
        program: &Program,
        words: &[String],
        input: &[u8],
        limits: Limits,
    ) -> Result<Finished> {
        let launch = program.launch(limits).args(words).input(&self.stage(input)?);
        Ok(self.runner.run(launch).with_context(|| program.name.clone())?)
    }

    /// What an outside program prints. It has to end well.
    fn print(&mut self, program: &Program, words: &[String], origin: String) -> Result<Input> {
        let finished =
            self.runner.run(program.launch(PATIENCE).args(words)).context(origin.clone())?;
        if finished.outcome.ending != Ending::Exit(0) {
            return Err(fault(&origin, &finished));
        }
        Ok(Input { text: text::tidy(&finished.stdout).into(), origin, is_checked: false })
    }

    /// `part` is what an error calls the part of the model that serves this request.
    fn ask(
        &mut self,
        model: &Program,
        part: &str,
        request: Request,
        input: &[u8],
    ) -> Result<Reply> {
        reply(part, &self.run(model, &request.arguments(), input, PATIENCE)?)
    }

    pub(crate) fn answer_of(
        &mut self,
        reference: &Supplier,
        input: &[u8],
        time: Duration,
    ) -> Result<Answer> {
        let (name, limits) = (reference.name_as_reference(), Limits::generous(time));
        let finished = match reference {
            Supplier::Outside(program) => self.run(program, &[], input, limits)?,
            Supplier::Model(model) => {
                self.run(model, &Request::Answer.arguments(), input, limits)?
            }
        };
        let took = finished.outcome.cpu;
        let text = match (&finished.outcome.ending, reference) {
            (Ending::Cpu | Ending::Memory, _) => return Ok(Answer::TooSlow(name.into())),
            (_, Supplier::Model(_)) => reply(name, &finished)?.into_text()?,
            (Ending::Exit(0), _) => finished.stdout,
            _ => return Err(fault(name, &finished)),
        };
        Ok(Answer::Given { text, took })
    }

    pub(crate) fn ask_model_about(&mut self, model: &Program, input: &[u8]) -> Result<Legality> {
        self.ask(model, PARSER, Request::Validate, input)?.into_legality()
    }

    /// The model, if it generates or validates.
    pub(crate) fn model(&self) -> Option<&'a Program> {
        let mut suppliers = self.programs.generators.iter().chain(&self.programs.validator);
        suppliers.find_map(|supplier| match supplier {
            Supplier::Model(model) => Some(model),
            Supplier::Outside(_) => None,
        })
    }

    /// What the checker says of an output that has passed the limits, where that is not the last word.
    fn second_ruling(
        &mut self,
        file: &Path,
        run: &Run,
        answer: Option<&[u8]>,
    ) -> Result<Option<Judgement>> {
        let Programs { grader, problem, checker_needs_no_answer, .. } = self.programs;
        let mut check = |output, answer| grader.check(&mut self.runner, file, output, answer);
        match (run.verdict(), answer) {
            (Verdict::WA | Verdict::PE, Some(answer)) if self.programs.has_checker() => {
                let Judgement { verdict, reason, .. } = check(answer, answer)?;
                let complaint =
                    "the checker refuses the reference's own answer too, so one of them is wrong";
                let fault = || Fault::broken(format!("{complaint}: {reason}"));
                if verdict == Verdict::AC { Ok(None) } else { Err(fault()) }
            }
            (Verdict::AC, None) if *checker_needs_no_answer => {
                let alone = check(&run.stdout, b"")?;
                if alone.verdict == Verdict::AC || problem.is_checked_by_model() {
                    return Ok(Some(alone));
                }
                // It may read the answer after all for a rare output, such as "impossible".
                let as_its_own_answer = check(&run.stdout, &run.stdout)?;
                let stands =
                    alone.verdict != Verdict::JE && as_its_own_answer.verdict != Verdict::AC;
                Ok(Some(if stands { alone } else { as_its_own_answer }))
            }
            _ => Ok(None),
        }
    }

    /// An outside validator may know of rules that a model's parser does not.
    fn has_outside_validator(&self) -> bool {
        matches!(self.programs.validator, Some(Supplier::Outside(_)))
    }
}

impl Parts for Worker<'_> {
    fn generate(&mut self, draw: Draw) -> Result<Input> {
        let Programs { fixed, generators, .. } = self.programs;
        match fixed.get(draw.number) {
            Some(Fixed::PrintedBy(program)) => {
                return self.print(program, &[], program.name.clone());
            }
            Some(Fixed::File(file)) => {
                let origin =
                    format!("the input {}", file.file_name().unwrap_or_default().display());
                return Ok(Input { text: read_input(file)?, origin, is_checked: false });
            }
            None => {}
        }
        let draw = Draw { number: draw.number - fixed.len(), ..draw };
        let seed = draw.own_seed();
        match generators.get(draw.number % generators.len().max(1)) {
            Some(Supplier::Outside(program)) => {
                let origin = format!("{} with seed {seed}", program.name);
                self.print(program, &[seed.to_string()], origin)
            }
            Some(Supplier::Model(model)) => {
                let origin = format!("the model's generator with seed {seed}");
                let reply =
                    self.ask(model, &origin, Request::Generate { seed, scale: draw.scale }, b"")?;
                Ok(Input { is_checked: !self.has_outside_validator(), ..reply.into_input(origin)? })
            }
            None => Err(Fault::broken("there is no generator")),
        }
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality> {
        let program = match &self.programs.validator {
            None => return Ok(Legality::Unknown),
            Some(Supplier::Model(model)) => return self.ask_model_about(model, input),
            Some(Supplier::Outside(program)) => program,
        };
        let finished = self.run(program, &[], input, PATIENCE)?;
        match &finished.outcome.ending {
            Ending::Exit(status) if LEGAL.contains(status) => Ok(Legality::Legal),
            // A failed assertion is how many a validator refuses.
            ending @ (Ending::Exit(_) | Ending::Signal(_)) => {
                let said = text::tail(&finished.stderr);
                Ok(Legality::Illegal(format!("{} refuses ({ending}):\n{said}", program.name)))
            }
            _ => Err(fault(&program.name, &finished)),
        }
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        let Programs { limits, reference_was_slow, .. } = self.programs;
        let is_hurried =
            reference_was_slow.load(Relaxed) && input.len() <= HURRIED_BYTES && !self.is_sluggish();
        let time = REFERENCE_TIME.max(2 * limits.cpu) / if is_hurried { LATER_SHARE } else { 1 };
        match &self.programs.reference {
            Some(reference) => {
                let answer = self.answer_of(reference, input, time)?;
                reference_was_slow.fetch_or(matches!(answer, Answer::TooSlow(_)), Relaxed);
                Ok(answer)
            }
            None if self.programs.checks_answers() => Ok(Answer::NotNeeded),
            None => Ok(Answer::Lacking),
        }
    }

    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run> {
        let Programs { solution, limits, grader, .. } = self.programs;
        let file = self.stage(input)?;
        let mut run = grader.run(&mut self.runner, (solution, *limits), &file, answer)?;
        if let Some(judgement) = self.second_ruling(&file, &run, answer)? {
            run.judgement = judgement;
        }
        if run.verdict() == Verdict::JE {
            return Err(Fault::broken(run.judgement.reason));
        }
        Ok(run)
    }

    /// A model draws all sizes and the boundaries by itself.
    fn supply(&self) -> Supply {
        let is_model = |supplier: &Supplier| matches!(supplier, Supplier::Model(_));
        Supply {
            fixed: self.programs.fixed.len(),
            has_generator: !self.programs.generators.is_empty(),
            varies: self.programs.validator.is_some()
                && !self.programs.generators.iter().any(is_model),
            has_reference: self.programs.reference.is_some(),
        }
    }

    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>> {
        let files = self.programs.cases.iter().map(|case| &case.input);
        let unhandiness = |file: &&PathBuf| {
            let bytes = file.metadata().map_or(0, |it| it.len());
            (bytes > HANDY_BYTES, bytes.abs_diff(HANDY_BYTES))
        };
        let handiest = files.sorted_by_cached_key(unhandiness).take(READ_FIXTURES);
        handiest.map(|file| read_input(file)).collect()
    }

    fn shape(&mut self, recipe: &Recipe) -> Result<Shaped> {
        let Some(model) = self.model() else { return Ok(Shaped::Lacking) };
        let shaped = match self.ask(model, PARSER, Request::Shape(recipe.clone()), b"")? {
            Reply::Shaped(shaped) => shaped,
            other => return other.into_text().map(|_| Shaped::Lacking),
        };
        if let Shaped::Made(made) = &shaped
            && self.has_outside_validator()
            && let Legality::Illegal(why) = self.validate(&made.input)?
        {
            return Ok(Shaped::Refused(Refusal::new(Cause::Illegal, why)));
        }
        Ok(shaped)
    }

    fn measure(&mut self, input: &[u8]) -> Result<Vec<Measure>> {
        let Some(model) = self.model() else { return Ok(Vec::new()) };
        match self.ask(model, PARSER, Request::Measure, input)? {
            Reply::Measures(measures) => Ok(measures),
            other => other.into_text().map(|_| Vec::new()),
        }
    }

    fn diagnose(&mut self, input: &[u8], look: Look) -> Result<Option<Panic>> {
        let Programs { builds_checked_in, checked, problem, grader, .. } = self.programs;
        let Some(workspace) = builds_checked_in else { return Ok(None) };
        let build = || Ok(cargo::solution(workspace, problem, Profile::Checked)?.program());
        let built = checked.get_or_init(build).as_ref().map_err(Fault::clone)?;
        let Some(checked) = built else { return Ok(None) };
        let file = self.stage(input)?;
        Ok(grader.diagnose(&mut self.runner, checked, problem, &file, look)?)
    }

    fn is_sluggish(&self) -> bool {
        let Programs { generators, validator, reference, solution, .. } = self.programs;
        let mut suppliers = generators.iter().chain(validator).chain(reference);
        solution.is_interpreted()
            || suppliers
                .any(|it| matches!(it, Supplier::Outside(program) if program.is_interpreted()))
    }
}
