//! Lets the search ask a hunt's functions, as it would ask programs.

use super::hunt::{Flaw, Hunt, Version};
use super::steps::{self, Failure};
use anyhow::{Result, ensure};
use judge_core::grade::{Run, Verdict};
use judge_core::text;
use judge_search::draw::{Recipe, Shaped};
use judge_search::request::{Reply, Request};
use judge_search::{Answer, Draw, Fault, Input, Legality, Measure, Parts, Supply};
use std::time::Duration;

/// A solution's limit, which stands for a second.
const STEPS: usize = 100_000_000;
pub const TIME_LIMIT: Duration = Duration::from_secs(1);
const BRUTE_FORCE_STEPS: usize = 2_000_000;

/// A [`Hunt`], without its type.
#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub sample: &'static str,
    pub flaw: Flaw,
    pub is_legal: fn(&str) -> bool,
    model: fn(&Request, &[u8]) -> Reply,
    brute_force: fn(&str) -> String,
    solve: fn(&str, Version) -> String,
}

impl Entry {
    pub fn of<H: Hunt>() -> Self {
        Entry {
            name: std::any::type_name::<H>().rsplit("::").next().unwrap_or_default(),
            sample: H::SAMPLE,
            flaw: H::FLAW,
            is_legal: |input| H::read(input).is_ok(),
            model: problem_kit::model::reply::<H>,
            brute_force: |input| H::read(input).unwrap().brute_force(),
            solve: |input, version| H::read(input).unwrap().solve(version),
        }
    }

    /// A hunt is sound if its flaw does not show on the sample, and does on the least input that it names.
    pub fn check(self) -> Result<()> {
        let verdict = |input: &str, version| {
            let input = with_line_ends(input);
            let mut parts = InProcess::new(self, Route::Model, version);
            ensure!(matches!(parts.validate(&input)?, Legality::Legal), "an example is illegal");
            let answer = parts.answer(&input)?;
            Ok(parts.judge(&input, answer.text())?.verdict())
        };
        ensure!(verdict(self.sample, Version::Flawed)? == Verdict::AC, "the sample shows the flaw");
        if let Flaw::Wrong { least } = self.flaw {
            ensure!(verdict(least, Version::Right)? == Verdict::AC, "the right solution is wrong");
            ensure!(verdict(least, Version::Flawed)? != Verdict::AC, "the least input passes");
        }
        Ok(())
    }
}

pub fn with_line_ends(example: &str) -> Vec<u8> {
    (example.replace(" / ", "\n") + "\n").into()
}

/// What the search is given, besides the sample and a brute force.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// It says only yes or no.
    Validator,
    Model,
}

pub struct InProcess {
    entry: Entry,
    route: Route,
    version: Version,
    /// The calls of the validator: so far, and up to the first run that failed.
    validations: usize,
    pub validations_to_finding: Option<usize>,
}

impl InProcess {
    pub fn new(entry: Entry, route: Route, version: Version) -> Self {
        InProcess { entry, route, version, validations: 0, validations_to_finding: None }
    }
}

impl Parts for InProcess {
    fn generate(&mut self, draw: Draw) -> Result<Input, Fault> {
        let request = Request::Generate { seed: draw.own_seed(), scale: draw.scale };
        (self.entry.model)(&request, b"").into_input("the model".into())
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality, Fault> {
        self.validations += 1;
        let is_legal = (self.entry.is_legal)(&text::decode(input));
        Ok(if is_legal { Legality::Legal } else { Legality::Illegal("is refused".into()) })
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer, Fault> {
        if let Flaw::Slow = self.entry.flaw {
            return Ok(Answer::Lacking);
        }
        match steps::limited(BRUTE_FORCE_STEPS, || (self.entry.brute_force)(&text::decode(input))) {
            // A quick answer would only serve to tell a brute force that hangs, and none does.
            Ok((output, _)) => Ok(Answer::Given { text: output.into(), took: TIME_LIMIT }),
            Err(Failure::OutOfSteps) => Ok(Answer::TooSlow("the brute force".into())),
            Err(Failure::Panicked) => Err(Fault::broken("the brute force panicked")),
        }
    }

    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run, Fault> {
        let solve = || (self.entry.solve)(&text::decode(input), self.version);
        let (verdict, steps) = match steps::limited(STEPS, solve) {
            Ok((output, steps)) => {
                let is_right =
                    answer.is_none_or(|it| text::words(it).eq(text::words(output.as_bytes())));
                (if is_right { Verdict::AC } else { Verdict::WA }, steps)
            }
            Err(Failure::OutOfSteps) => (Verdict::TLE, STEPS),
            Err(Failure::Panicked) => (Verdict::RE, 0),
        };
        if verdict != Verdict::AC {
            self.validations_to_finding.get_or_insert(self.validations);
        }
        let mut run = Run::unrun(verdict, "");
        run.outcome.cpu = TIME_LIMIT.mul_f64(steps as f64 / STEPS as f64);
        Ok(run)
    }

    fn supply(&self) -> Supply {
        let has_model = self.route == Route::Model;
        let has_reference = !matches!(self.entry.flaw, Flaw::Slow);
        Supply { fixed: 0, has_generator: has_model, varies: !has_model, has_reference }
    }

    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>, Fault> {
        Ok(vec![with_line_ends(self.entry.sample)])
    }

    fn measure(&mut self, input: &[u8]) -> Result<Vec<Measure>, Fault> {
        match (self.route, (self.entry.model)(&Request::Measure, input)) {
            (Route::Model, Reply::Measures(measures)) => Ok(measures),
            _ => Ok(Vec::new()),
        }
    }

    fn shape(&mut self, recipe: &Recipe) -> Result<Shaped, Fault> {
        if self.route == Route::Validator {
            return Ok(Shaped::Lacking);
        }
        match (self.entry.model)(&Request::Shape(recipe.clone()), b"") {
            Reply::Shaped(shaped) => Ok(shaped),
            _ => Err(Fault::broken("the model has failed")),
        }
    }
}
