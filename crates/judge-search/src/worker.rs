//! One core's runs of the programs of a search.

use crate::draw::{Cause, Recipe, Refusal, Shaped};
use crate::fault::{Fault, Result};
use crate::parts::{Answer, Draw, Input, Legality, Parts, Supply};
use crate::programs::{Fixed, Programs, Supplier};
use crate::request::{self, Reply, Request};
use anyhow::Context;
use itertools::Itertools;
use judge_core::grade::{Judgement, Look, Panic, Run, Verdict};
use judge_core::problem::cases::{self, Answers};
use judge_core::program::Program;
use judge_core::run::{Ending, Finished, Limits, Runner};
use judge_core::text;
use std::path::PathBuf;
use std::time::Duration;

/// How long a generator or a validator may take.
const PATIENCE: Limits = Limits::generous(Duration::from_secs(10));
/// A reference gets twice the solution's time, and at least this.
const REFERENCE_TIME: Duration = Duration::from_secs(3);
/// A reference is quick if it takes less than this share of its time.
const QUICK_SHARE: f64 = 0.05;
/// The statuses with which a validator accepts: the usual one, and Kattis's.
const LEGAL: [i32; 2] = [0, 42];
/// So many fixtures are read. Up to some size a longer one shows more of the form, and past that
/// it is only slower to learn from.
const READ_FIXTURES: usize = 12;
const HANDY_BYTES: u64 = 400;

pub struct Worker<'a> {
    programs: &'a Programs,
    runner: Runner,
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

impl Programs {
    /// A model tells that it has no brute force only when it is asked for an answer. Any other fault
    /// is left for the search to report.
    pub fn forget_missing_brute_force(&mut self) {
        if let [Supplier::Model(_)] = self.references[..] {
            let worker = &mut Worker::crew(self, 1)[0];
            let first = worker.generate(Draw { seed: 1, number: self.fixed.len(), scale: 0.0 });
            if let Err(Fault::NoReference) = first.and_then(|input| worker.answer(&input.text)) {
                self.references.clear();
            }
        }
    }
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

    fn request(
        &mut self,
        model: &Program,
        request: &Request,
        input: &[u8],
        limits: Limits,
    ) -> Result<Finished> {
        self.run(model, &[request::ARGUMENT.into(), request.encode()], input, limits)
    }

    /// `part` is what an error calls the part of the model that serves this request.
    fn ask(
        &mut self,
        model: &Program,
        part: &str,
        request: &Request,
        input: &[u8],
    ) -> Result<Reply> {
        reply(part, &self.request(model, request, input, PATIENCE)?)
    }

    fn answer_of(&mut self, reference: &Supplier, input: &[u8]) -> Result<Answer> {
        let limits = Limits::generous(REFERENCE_TIME.max(2 * self.programs.limits.cpu));
        let (name, finished) = match reference {
            Supplier::Outside(program) => {
                (program.name.as_str(), self.run(program, &[], input, limits)?)
            }
            Supplier::Model(model) => {
                ("the model's brute force", self.request(model, &Request::Answer, input, limits)?)
            }
        };
        let quick = finished.outcome.cpu < limits.cpu.mul_f64(QUICK_SHARE);
        let text = match (&finished.outcome.ending, reference) {
            (Ending::Cpu | Ending::Memory, _) => return Ok(Answer::TooSlow(name.into())),
            (_, Supplier::Model(_)) => reply(name, &finished)?.into_text()?,
            (Ending::Exit(0), _) => finished.stdout,
            _ => return Err(fault(name, &finished)),
        };
        Ok(Answer::Given { text, quick })
    }

    fn model_that_generates(&self) -> Option<&'a Program> {
        self.programs.generators.iter().find_map(|supplier| match supplier {
            Supplier::Model(model) => Some(model),
            Supplier::Outside(_) => None,
        })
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
                return Ok(Input {
                    text: text::tidy(&text::read(file)?).into(),
                    origin,
                    is_checked: false,
                });
            }
            None => {}
        }
        let draw = Draw { number: draw.number - fixed.len(), ..draw };
        let seed = draw.own_seed();
        match generators.get(draw.number % generators.len().max(1)) {
            Some(Supplier::Outside(program)) => self.print(
                program,
                &[seed.to_string()],
                format!("{} with seed {seed}", program.name),
            ),
            Some(Supplier::Model(model)) => {
                let origin = format!("the model's generator with seed {seed}");
                let reply =
                    self.ask(model, &origin, &Request::Generate { seed, scale: draw.scale }, b"")?;
                Ok(Input { is_checked: !self.has_outside_validator(), ..reply.into_input(origin)? })
            }
            None => Err(Fault::broken("there is no generator")),
        }
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality> {
        let program = match &self.programs.validator {
            None => return Ok(Legality::Unknown),
            Some(Supplier::Model(model)) => {
                return self
                    .ask(model, "the model's parser", &Request::Validate, input)?
                    .into_legality();
            }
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
        match &self.programs.references[..] {
            [] => Ok(Answer::NotNeeded),
            [only] => self.answer_of(only, input),
            [model, spare, ..] => match self.answer_of(model, input) {
                Err(Fault::NoReference) => self.answer_of(spare, input),
                answer => answer,
            },
        }
    }

    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run> {
        let Programs { solution, limits, grader, .. } = self.programs;
        let file = self.stage(input)?;
        let mut run = grader.run(&mut self.runner, (solution, *limits), &file, answer)?;
        if run.verdict() == Verdict::JE {
            return Err(Fault::broken(run.judgement.reason));
        }
        // With no answer to tell on it, an overflow shows only in the build with checks.
        if run.verdict() == Verdict::AC
            && !self.programs.checks_answers()
            && !self.programs.is_for_cost
        {
            run.panic = self.diagnose(input, run.look())?;
            if run.panic.is_some() {
                let reason = "a panic in the build with checks, which a judge's build passes over in silence";
                run.judgement = Judgement::new(Verdict::RE, reason);
            }
        }
        Ok(run)
    }

    /// A model draws all sizes and the boundaries by itself.
    fn supply(&self) -> Supply {
        Supply {
            fixed: self.programs.fixed.len(),
            has_generator: !self.programs.generators.is_empty(),
            varies: self.programs.validator.is_some() && self.model_that_generates().is_none(),
        }
    }

    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>> {
        let cases = cases::find_if_present(&self.programs.problem.fixtures, Answers::Optional)?;
        let files = cases.iter().map(|case| &case.input);
        let unhandiness = |file: &&PathBuf| {
            let bytes = file.metadata().map_or(0, |it| it.len());
            (bytes > HANDY_BYTES, bytes.abs_diff(HANDY_BYTES))
        };
        let handiest = files.sorted_by_cached_key(unhandiness).take(READ_FIXTURES);
        handiest.map(|file| Ok(text::tidy(&text::read(file)?).into())).collect()
    }

    fn shape(&mut self, recipe: &Recipe) -> Result<Shaped> {
        let Some(model) = self.model_that_generates() else {
            return Ok(Shaped::Lacking);
        };
        let shaped =
            match self.ask(model, "the model's parser", &Request::Shape(recipe.clone()), b"")? {
                Reply::Shaped(shaped) => shaped,
                other => return other.into_text().map(|_| Shaped::Lacking),
            };
        if let Shaped::Made(made) = &shaped
            && self.has_outside_validator()
            && let Legality::Illegal(why) = self.validate(&made.input)?
        {
            return Ok(Shaped::Refused(Refusal::new(Cause::Broken, why)));
        }
        Ok(shaped)
    }

    fn diagnose(&mut self, input: &[u8], look: Look) -> Result<Option<Panic>> {
        let Programs { checked, problem, grader, .. } = self.programs;
        let Some(checked) = checked.get() else {
            return Ok(None);
        };
        let file = self.stage(input)?;
        Ok(grader.diagnose(&mut self.runner, checked, problem, &file, look)?)
    }

    fn is_sluggish(&self) -> bool {
        let Programs { generators, validator, references, solution, .. } = self.programs;
        let mut suppliers = generators.iter().chain(validator).chain(references);
        solution.is_interpreted()
            || suppliers
                .any(|it| matches!(it, Supplier::Outside(program) if program.is_interpreted()))
    }
}
