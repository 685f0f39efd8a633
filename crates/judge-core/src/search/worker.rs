//! One core's runs of the programs of a search.

use super::parts::{Answer, Draw, Input, Legality, NoReference, Parts};
use super::programs::{Fixed, Programs, Supplier};
use super::request::{self, Reply, Request};
use crate::grade::{Look, Panic, Run, Verdict};
use crate::problem::Problem;
use crate::program::Program;
use crate::run::{Ending, Finished, Limits, Runner};
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::PathBuf;
use std::time::Duration;

/// How long a generator or a validator may take.
const PATIENCE: Limits = Limits::generous(Duration::from_secs(10));
/// A reference gets twice the solution's time, and at least this.
const REFERENCE_TIME: Duration = Duration::from_secs(3);

/// One core's share of a search.
pub struct Worker<'a> {
    pub(super) programs: &'a Programs,
    runner: Runner,
}

impl<'a> Worker<'a> {
    pub fn crew(programs: &'a Programs, count: usize) -> Vec<Self> {
        Runner::crew(count).into_iter().map(|runner| Worker { programs, runner }).collect()
    }
}

/// That a part did not end well, with what it said.
fn fault(name: &str, finished: &Finished) -> anyhow::Error {
    let what = match finished.outcome.ending {
        Ending::Cpu | Ending::Wall => format!("hangs: no end after {:.0?}", finished.outcome.wall),
        ref ending => format!("failed: {ending}"),
    };
    anyhow!("{name} {what}\n{}", text::tail(finished.stderr.trim_ascii()))
}

impl Worker<'_> {
    /// Where a build with checks panics on an input, if it does.
    pub fn diagnose(
        &mut self,
        checked: &Program,
        problem: &Problem,
        input: &[u8],
        look: Look,
    ) -> Result<Option<Panic>> {
        let file = self.stage(input)?;
        self.programs.grader.diagnose(&mut self.runner, checked, problem, &file, look)
    }

    /// The file that holds the input under trial.
    fn stage(&mut self, input: &[u8]) -> Result<PathBuf> {
        self.runner.file("case", input)
    }

    fn run(
        &mut self,
        program: &Program,
        words: &[String],
        input: &[u8],
        limits: Limits,
    ) -> Result<Finished> {
        let launch = program.launch(limits).args(words).input(&self.stage(input)?);
        self.runner.run(launch).with_context(|| program.name.clone())
    }

    /// What an outside program prints. It has to end well.
    fn print(&mut self, program: &Program, words: &[String], origin: String) -> Result<Input> {
        let finished =
            self.runner.run(program.launch(PATIENCE).args(words)).context(origin.clone())?;
        ensure!(finished.outcome.ending == Ending::Exit(0), fault(&origin, &finished));
        Ok(Input { text: text::tidy(&finished.stdout).into(), origin, is_checked: false })
    }

    fn request(
        &mut self,
        model: &Program,
        request: &Request,
        input: &[u8],
        limits: Limits,
    ) -> Result<Finished> {
        self.run(model, &[request::ARGUMENT.into(), serde_json::to_string(request)?], input, limits)
    }

    /// `part` is what an error calls the part of the model that serves this request.
    pub(super) fn ask(
        &mut self,
        model: &Program,
        part: &str,
        request: &Request,
        input: &[u8],
    ) -> Result<Reply> {
        reply(part, &self.request(model, request, input, PATIENCE)?)
    }
}

fn reply(part: &str, finished: &Finished) -> Result<Reply> {
    Reply::decode(&finished.stdout).ok_or_else(|| fault(part, finished))
}

impl Parts for Worker<'_> {
    fn generate(&mut self, draw: Draw) -> Result<Input> {
        let Programs { fixed, generators, validator, .. } = self.programs;
        match fixed.get(draw.number) {
            Some(Fixed::PrintedBy(program)) => {
                return self.print(program, &[], program.name.clone());
            }
            Some(Fixed::File(file)) => {
                let origin =
                    format!("the input {}", file.file_name().unwrap_or_default().display());
                let text = text::tidy(&text::read(file)?).into();
                return Ok(Input { text, origin, is_checked: false });
            }
            None => {}
        }
        let draw = Draw { number: draw.number - fixed.len(), ..draw };
        let seed = draw.own_seed();
        let model = match generators.get(draw.number % generators.len().max(1)) {
            Some(Supplier::Model(model)) => model,
            Some(Supplier::Outside(program)) => {
                let origin = format!("{}, with seed {seed},", program.name);
                return self.print(program, &[seed.to_string()], origin);
            }
            None => bail!("there is no generator"),
        };
        let origin = format!("the model's generator, with seed {seed},");
        match self.ask(model, &origin, &Request::Generate { seed, dial: draw.dial }, b"")? {
            Reply::Given(text) => Ok(Input {
                text,
                origin,
                is_checked: matches!(validator, Some(Supplier::Model(_))),
            }),
            Reply::Refused(why) => bail!(why),
            Reply::Lacking => bail!("{origin} gave nothing"),
        }
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality> {
        match &self.programs.validator {
            None => Ok(Legality::Unknown),
            Some(Supplier::Model(model)) => {
                let part = "the model's parser";
                Ok(match self.ask(model, part, &Request::Validate, input)? {
                    Reply::Refused(why) => Legality::Illegal(format!("{part} refuses: {why}")),
                    _ => Legality::Legal,
                })
            }
            Some(Supplier::Outside(program)) => {
                let finished = self.run(program, &[], input, PATIENCE)?;
                match finished.outcome.ending {
                    Ending::Exit(0 | 42) => Ok(Legality::Legal),
                    // A failed assertion is how many a validator refuses.
                    ref ending @ (Ending::Exit(_) | Ending::Signal(_)) => {
                        let said = text::tail(&finished.stderr);
                        Ok(Legality::Illegal(format!(
                            "{} refuses ({ending}):\n{said}",
                            program.name
                        )))
                    }
                    _ => Err(fault(&program.name, &finished)),
                }
            }
        }
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        let limits = Limits::generous(REFERENCE_TIME.max(2 * self.programs.limits.cpu));
        let (name, mut finished) = match &self.programs.reference {
            None => return Ok(Answer::NotNeeded),
            Some(Supplier::Outside(program)) => {
                (&program.name[..], self.run(program, &[], input, limits)?)
            }
            Some(Supplier::Model(model)) => {
                ("the model's brute force", self.request(model, &Request::Answer, input, limits)?)
            }
        };
        let quick = finished.outcome.cpu < limits.cpu / 20;
        let text = match (&finished.outcome.ending, &self.programs.reference) {
            (Ending::Cpu | Ending::Memory, _) => return Ok(Answer::TooSlow(name.into())),
            (_, Some(Supplier::Model(_))) => match reply(name, &finished)? {
                Reply::Given(text) => text,
                Reply::Refused(why) => bail!("the model's parser refuses an input: {why}"),
                Reply::Lacking => bail!(NoReference),
            },
            (Ending::Exit(0), _) => std::mem::take(&mut finished.stdout),
            _ => return Err(fault(name, &finished)),
        };
        Ok(Answer::Given { text, quick })
    }

    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run> {
        let Programs { solution, limits, grader, .. } = self.programs;
        let file = self.stage(input)?;
        let run = grader.run(&mut self.runner, (solution, *limits), &file, answer)?;
        ensure!(run.verdict() != Verdict::JE, run.judgement.reason);
        Ok(run)
    }

    fn can_generate(&self) -> bool {
        !self.programs.generators.is_empty()
    }

    fn is_sluggish(&self) -> bool {
        let Programs { generators, validator, reference, solution, .. } = self.programs;
        let mut suppliers = generators.iter().chain(validator).chain(reference);
        solution.is_interpreted()
            || suppliers
                .any(|it| matches!(it, Supplier::Outside(program) if program.is_interpreted()))
    }
}
