//! Looks for the input that costs a solution most. It needs no answers.
//!
//! One program runs at a time, so that times are taken on an uncrowded core.

use super::hunt::insist;
use super::parts::{self, Draw, Finding, Legality, Parts};
use super::programs::Supplier;
use super::request::{Recipe, Reply, Request};
use super::reshape::reshaped;
use super::worker::Worker;
use crate::grade::{Run, Verdict};
use crate::problem::Problem;
use crate::program::Program;
use crate::run::cancel;
use crate::text;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Below this, the start of a process drowns out how time grows.
const MEASURABLE: Duration = Duration::from_millis(20);
/// How many of its largest inputs a model's own generator gives.
const OWN_INPUTS: usize = 8;

pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    /// The most inputs to try.
    pub runs: usize,
    pub time: Duration,
    /// The solution's build with overflow checks, if it has one.
    pub checked: Option<&'a Program>,
}

/// What one input cost.
#[derive(Clone)]
pub struct Cost {
    pub shape: String,
    pub bytes: usize,
    pub cpu: Duration,
    pub memory_kib: u64,
    words: usize,
    recipe: Option<Recipe>,
}

#[derive(Default)]
pub struct Report {
    /// In the order in which they were tried.
    pub costs: Vec<Cost>,
    /// The shape on which the solution fails. An overflow alone is RE.
    pub finding: Option<(String, Finding)>,
    /// By what factor the costliest shape's time grows when the input doubles.
    pub growth: Option<f64>,
    /// Why a model could not make some of its shapes.
    pub refusal: Option<String>,
    /// Whether time ran out before each shape had had its turn.
    pub is_incomplete: bool,
}

/// An error is a fault of one of the parts. `progress` hears each shape's name.
pub fn worst(worker: &mut Worker, plan: &Plan, progress: &dyn Fn(&str)) -> Result<Report> {
    let (start, report) = (Instant::now(), Report::default());
    let mut search = Search { worker, plan, progress, start, report, seen: HashSet::new() };
    match search.run() {
        Err(fault) if !cancel::requested() => Err(fault),
        _ => Ok(search.report),
    }
}

struct Search<'a, 'b> {
    worker: &'a mut Worker<'b>,
    plan: &'a Plan<'a>,
    progress: &'a dyn Fn(&str),
    start: Instant,
    report: Report,
    seen: HashSet<u64>,
}

enum Shaped {
    Made(String, Vec<u8>),
    Impossible,
    NoMore,
}

impl Search<'_, '_> {
    fn run(&mut self) -> Result<()> {
        let programs = self.worker.programs;
        let first_draw = programs.fixed.len();
        self.draw(0..first_draw, 0.5)?;
        let model = programs.generators.iter().find_map(|supplier| match supplier {
            Supplier::Model(model) => Some(model),
            Supplier::Outside(_) => None,
        });
        if let Some(model) = model {
            self.shapes(model)?;
            self.vary(model, first_draw)?;
        } else if self.worker.can_generate() {
            let largest = self.draw(first_draw..first_draw + self.plan.runs.div_ceil(2), 0.4)?;
            self.bend(&largest)?;
            self.draw(first_draw + self.plan.runs.div_ceil(2)..first_draw + self.plan.runs, 1.0)?;
        }
        if self.report.costs.is_empty() && self.report.finding.is_none() {
            bail!(self.report.refusal.take().unwrap_or("there was no input to try".into()));
        }
        if self.report.finding.is_none() {
            self.report.growth = self.growth(model)?;
        }
        Ok(())
    }

    /// `share` is the part of the whole time by which this stage has to end.
    fn goes_on(&self, share: f64) -> bool {
        self.report.finding.is_none()
            && self.report.costs.len() < self.plan.runs
            && self.start.elapsed() < self.plan.time.mul_f64(share)
    }

    /// Tries fixed and generated inputs, and gives the largest.
    fn draw(&mut self, numbers: std::ops::Range<usize>, share: f64) -> Result<Vec<u8>> {
        let mut largest = Vec::new();
        for number in numbers {
            if !self.goes_on(share) {
                break;
            }
            let mut input =
                self.worker.generate(Draw { seed: self.plan.seed, number, dial: 1.0 })?;
            insist(self.worker, &mut input)?;
            self.measure(input.origin.trim_end_matches(','), &input.text, None)?;
            largest = std::cmp::max_by_key(largest, input.text, Vec::len);
        }
        Ok(largest)
    }

    fn bend(&mut self, input: &[u8]) -> Result<()> {
        for (shape, input) in reshaped(input) {
            if self.goes_on(1.0) && matches!(self.worker.validate(&input)?, Legality::Legal) {
                self.measure(
                    &format!("the largest generated input, with {shape} values"),
                    &input,
                    None,
                )?;
            }
        }
        Ok(())
    }

    fn shape(&mut self, model: &Program, recipe: &Recipe) -> Result<Shaped> {
        Ok(
            match self.worker.ask(
                model,
                "the model's parser",
                &Request::Shape(recipe.clone()),
                b"",
            )? {
                Reply::Given(mut text) => {
                    let input =
                        text.split_off(text.iter().take_while(|&&byte| byte != b'\n').count() + 1);
                    // An outside validator may know of rules that the parser does not.
                    let is_outside =
                        matches!(self.worker.programs.validator, Some(Supplier::Outside(_)));
                    if is_outside && !matches!(self.worker.validate(&input)?, Legality::Legal) {
                        return Ok(Shaped::Impossible);
                    }
                    Shaped::Made(text::decode(&text).trim_end().into(), input)
                }
                Reply::Refused(why) => {
                    self.report.refusal.get_or_insert(why);
                    Shaped::Impossible
                }
                Reply::Lacking => Shaped::NoMore,
            },
        )
    }

    fn shapes(&mut self, model: &Program) -> Result<()> {
        for shape in 0.. {
            let recipe = Recipe { shape, ..Recipe::default() };
            if !self.goes_on(0.9) {
                self.report.is_incomplete = self.report.finding.is_none();
                break;
            }
            match self.shape(model, &recipe)? {
                Shaped::Made(name, input) => self.measure(&name, &input, Some(recipe))?,
                Shaped::Impossible => {}
                Shaped::NoMore => break,
            }
        }
        Ok(())
    }

    /// Changes whichever shape costs most, again and again. Where a parser cannot reach a legal
    /// input of some shape, the model's own generator may.
    fn vary(&mut self, model: &Program, first_draw: usize) -> Result<()> {
        let lacks_shapes = self.report.refusal.is_some();
        let own = if lacks_shapes { self.plan.runs / 2 } else { OWN_INPUTS };
        let drawn = self.draw(first_draw..first_draw + own, 0.6);
        // A generator that is derived from the parser fails for the reason that is known already.
        if !lacks_shapes {
            drawn?;
        }
        let mut rng = fastrand::Rng::with_seed(self.plan.seed);
        for _ in 0..self.plan.runs {
            let costliest = self.costliest().and_then(|cost| cost.recipe.clone());
            let Some(mut recipe) = costliest.filter(|_| self.goes_on(1.0)) else { break };
            recipe.changes.push(rng.u64(..));
            let refusal = self.report.refusal.clone();
            if let Shaped::Made(name, input) = self.shape(model, &recipe)? {
                self.measure(&name, &input, Some(recipe))?;
            }
            self.report.refusal = refusal;
        }
        Ok(())
    }

    /// The input that comes nearest to either limit.
    fn costliest(&self) -> Option<&Cost> {
        let limits = self.worker.programs.limits;
        let share = |cost: &Cost| {
            let memory = (cost.memory_kib << 10) as f64 / limits.memory as f64;
            cost.cpu.div_duration_f64(limits.cpu).max(if memory > 0.25 { memory } else { 0.0 })
        };
        self.report.costs.iter().max_by(|a, b| share(a).total_cmp(&share(b)))
    }

    fn measure(&mut self, shape: &str, input: &[u8], recipe: Option<Recipe>) -> Result<()> {
        if !self.seen.insert(text::hash(input)) {
            return Ok(());
        }
        (self.progress)(shape);
        let mut run = self.worker.judge(input, None)?;
        if let Some(checked) = self.plan.checked {
            run.panic = self.worker.diagnose(checked, self.plan.problem, input, run.look())?;
        }
        if run.verdict() == Verdict::AC
            && run.panic.as_ref().is_some_and(|panic| panic.is_overflow())
        {
            let reason = "an arithmetic overflow, which a judge's build passes over in silence";
            run.judgement = Run::unrun(Verdict::RE, reason).judgement;
        }
        let ((words, bytes), cpu, memory_kib) =
            (parts::size(input), run.outcome.cpu, run.outcome.memory_kib);
        self.report.costs.push(Cost { shape: shape.into(), bytes, cpu, memory_kib, words, recipe });
        if run.verdict() != Verdict::AC {
            self.report.finding =
                Some((shape.into(), Finding { input: input.into(), expected: None, run }));
        }
        Ok(())
    }

    /// Compares the slowest input with one of the same shape and about half the size.
    fn growth(&mut self, model: Option<&Program>) -> Result<Option<f64>> {
        let slowest = self.report.costs.iter().max_by_key(|cost| cost.cpu).cloned();
        let Some(full) = slowest.filter(|cost| cost.cpu >= MEASURABLE) else {
            return Ok(None);
        };
        let ratio = |words: usize, bytes: usize| {
            let by_words = full.words as f64 / words as f64;
            if by_words > 1.2 { by_words } else { full.bytes as f64 / bytes as f64 }
        };
        let (times, ratio) = match model.zip(full.recipe.clone()) {
            Some((model, recipe)) => {
                let half = self.shape(model, &Recipe { halved: true, ..recipe.clone() })?;
                let (Shaped::Made(_, whole), Shaped::Made(_, half)) =
                    (self.shape(model, &recipe)?, half)
                else {
                    return Ok(None);
                };
                let (words, bytes) = parts::size(&half);
                // An input of a few numbers stays as long when they are halved.
                let ratio = Some(ratio(words, bytes)).filter(|_| full.bytes > 100).unwrap_or(2.0);
                ((self.least_time(&whole)?, self.least_time(&half)?), ratio)
            }
            None => {
                let halves = self
                    .report
                    .costs
                    .iter()
                    .filter(|it| (1.7..2.5).contains(&ratio(it.words, it.bytes)));
                let generated = full.shape.contains("seed");
                let Some(half) = halves.max_by_key(|cost| cost.cpu).filter(|_| generated) else {
                    return Ok(None);
                };
                ((full.cpu, half.cpu), ratio(half.words, half.bytes))
            }
        };
        let is_sound = ratio > 1.2 && times.0 >= MEASURABLE;
        Ok(is_sound.then(|| times.0.div_duration_f64(times.1).powf(1.0 / ratio.log2())))
    }

    /// The least of a few runs, or of one that is long enough to trust.
    fn least_time(&mut self, input: &[u8]) -> Result<Duration> {
        let mut least = Duration::MAX;
        for _ in 0..5 {
            least = least.min(self.worker.judge(input, None)?.outcome.cpu);
            if least > 25 * MEASURABLE {
                break;
            }
        }
        Ok(least)
    }
}
