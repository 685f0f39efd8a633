//! Looks for the input that costs a solution most. It needs no answers.
//!
//! 1. The fixed inputs.
//! 2. The shapes, each at several levels of its sizes. A model's parser makes them if it can, and
//!    otherwise they are grown from a sample.
//! 3. A few inputs from the generator, or many if there are no shapes.
//! 4. Changes of whichever shape has cost most.
//!
//! One program runs at a time, so that times are taken on an uncrowded core.

mod growth;
mod recipes;

use super::grow::Shaper;
use super::parts::{self, Draw, Finding, Parts};
use super::samples::{self, require_legal};
use super::shape::{Made, Recipe, Shaped};
use crate::fault::{Fault, Result};
use fastrand::Rng;
use itertools::Itertools;
use judge_core::grade::{Judgement, Panic, Verdict};
use judge_core::run::{Limits, cancel};
use judge_core::text;
use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

/// How many of a generator's inputs are tried beside the shapes.
const DRAWS: usize = 24;
/// The share of the time by which the fixed inputs, the shapes and those draws have to end.
const FIXED_SHARE: f64 = 0.3;
const SHAPES_SHARE: f64 = 0.8;
const DRAWS_SHARE: f64 = 0.9;
/// A parser that cannot make any of its first so many shapes is given up on.
const PARSER_ATTEMPTS: usize = 3;
/// Memory below this share of its limit is mostly the process's own, and says nothing about an input.
const TELLING_MEMORY: f64 = 0.25;

pub struct Plan {
    pub seed: u64,
    /// The most inputs to try.
    pub runs: usize,
    pub time: Duration,
    pub limits: Limits,
}

/// What one input cost.
#[derive(Clone)]
pub struct Cost {
    pub shape: String,
    pub bytes: usize,
    pub cpu: Duration,
    pub memory_kib: u64,
    words: usize,
    /// `None` for a fixed or a generated input.
    recipe: Option<Recipe>,
}

#[derive(Default)]
pub struct Report {
    /// In the order in which they were tried.
    pub costs: Vec<Cost>,
    /// The shape on which the solution fails. An overflow alone is RE.
    pub finding: Option<(String, Finding)>,
    /// The greatest value that each size has had.
    pub sizes: Vec<(String, i128)>,
    /// Whether some input had everything at the limits.
    pub has_reached_limits: bool,
    /// By what factor the costliest shape's time grows when the input doubles.
    pub growth: Option<f64>,
    /// Why some shapes could not be made.
    pub refusal: Option<String>,
    /// Whether the time ran out before each shape had had its turn.
    pub is_cut_short: bool,
    /// The first fault of the generator. The search has gone on without it.
    pub fault: Option<Fault>,
}

/// An error is a fault of one of the parts. `progress` hears each shape's name.
pub fn worst(parts: &mut impl Parts, plan: &Plan, progress: &dyn Fn(&str)) -> Result<Report> {
    let report = Report::default();
    let mut search = Search {
        parts,
        plan,
        progress,
        start: Instant::now(),
        report,
        seen: HashSet::new(),
        shaper: None,
    };
    match search.run() {
        Err(fault) if !cancel::requested() => Err(fault),
        _ => Ok(search.report),
    }
}

struct Search<'a, P> {
    parts: &'a mut P,
    plan: &'a Plan,
    progress: &'a dyn Fn(&str),
    start: Instant,
    report: Report,
    /// Hashes of the inputs so far.
    seen: HashSet<u64>,
    /// Makes the shapes, if the parts cannot.
    shaper: Option<Shaper>,
}

impl<P: Parts> Search<'_, P> {
    fn run(&mut self) -> Result<()> {
        let supply = self.parts.supply();
        self.draw(0..supply.fixed, FIXED_SHARE)?;
        let first = self.first_shape()?;
        let draws =
            if supply.has_generator { supply.fixed..supply.fixed + self.plan.runs } else { 0..0 };
        if let Some(sizes) = first {
            self.shapes(sizes)?;
            self.draw(draws.start..draws.end.min(draws.start + DRAWS), DRAWS_SHARE)?;
            self.climb()?;
        } else {
            self.draw(draws, 1.0)?;
        }
        if self.report.costs.is_empty() {
            let cause = self.report.fault.take().or(self.report.refusal.take().map(Fault::broken));
            return Err(cause.map_or_else(
                || samples::gather(self.parts, self.plan.seed).map(|it| it.lack()),
                Ok,
            )?);
        }
        if self.report.finding.is_none() {
            self.report.growth = self.growth()?;
        }
        Ok(())
    }

    /// `share` is the part of the whole time by which this stage has to end.
    fn goes_on(&self, share: f64) -> bool {
        self.report.finding.is_none()
            && self.report.costs.len() < self.plan.runs
            && self.has_time(share)
    }

    fn has_time(&self, share: f64) -> bool {
        self.start.elapsed() < self.plan.time.mul_f64(share)
    }

    fn draw(&mut self, numbers: Range<usize>, share: f64) -> Result<()> {
        for number in numbers {
            if !self.goes_on(share) {
                break;
            }
            let drawn = self.parts.generate(Draw { seed: self.plan.seed, number, dial: 1.0 });
            match drawn.and_then(|mut input| require_legal(self.parts, &mut input).map(|()| input))
            {
                Ok(input) => self.measure(&input.origin, &input.text, None)?,
                Err(Fault::CannotGenerate(_)) if self.shaper.is_some() => break,
                Err(fault) => {
                    cancel::check()?;
                    self.report.fault.get_or_insert(fault);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Finds out who makes the shapes, and gives the number of sizes that they have.
    fn first_shape(&mut self) -> Result<Option<usize>> {
        if self.report.finding.is_some() {
            return Ok(None);
        }
        let recipes = (0..PARSER_ATTEMPTS).map(|shape| Recipe {
            shape,
            seed: self.plan.seed,
            ..Recipe::default()
        });
        let recipes = recipes.collect_vec();
        let sizes = |search: &mut Self| {
            recipes.iter().find_map(|it| search.try_shape(it).transpose()).transpose()
        };
        if let Some(count) = sizes(self)? {
            return Ok(Some(count));
        }
        (self.progress)("learning the limits");
        self.shaper =
            Shaper::learn(&samples::gather(self.parts, self.plan.seed)?.legal, self.parts)?;
        if self.shaper.is_some() {
            self.report.refusal = None;
        }
        sizes(self)
    }

    fn make(&mut self, recipe: &Recipe) -> Result<Shaped> {
        match &mut self.shaper {
            Some(shaper) => shaper.shape(recipe, self.parts),
            None => self.parts.shape(recipe),
        }
    }

    /// Gives the input's number of sizes, if it could be made.
    fn try_shape(&mut self, recipe: &Recipe) -> Result<Option<usize>> {
        let Made { mut contents, sizes, is_whole, input } = match self.make(recipe)? {
            Shaped::Made(made) => made,
            Shaped::Impossible(why) => {
                // Not every level or change makes sense for every problem.
                if recipe.levels.is_empty() && recipe.changes.is_empty() {
                    self.report.refusal.get_or_insert(why);
                }
                return Ok(None);
            }
            Shaped::Lacking => return Ok(None),
        };
        self.report.has_reached_limits |= is_whole;
        for (name, value) in &sizes {
            contents.push(format!("{name} = {value}"));
            match self.report.sizes.iter_mut().find(|(known, _)| known == name) {
                Some((_, greatest)) => *greatest = *value.max(greatest),
                None => self.report.sizes.push((name.clone(), *value)),
            }
        }
        contents.extend((!recipe.changes.is_empty()).then(|| "varied".into()));
        self.measure(&contents.join(", "), &input, Some(recipe.clone()))?;
        Ok(Some(sizes.len()))
    }

    fn shapes(&mut self, sizes: usize) -> Result<()> {
        // The first has been tried.
        for recipe in recipes::in_order(sizes, self.plan.seed).iter().skip(1) {
            if !self.goes_on(SHAPES_SHARE) {
                self.report.is_cut_short = !self.has_time(SHAPES_SHARE);
                break;
            }
            self.try_shape(recipe)?;
        }
        Ok(())
    }

    fn climb(&mut self) -> Result<()> {
        let mut rng = Rng::with_seed(self.plan.seed);
        for _ in 0..self.plan.runs {
            let Some(mut recipe) = self.costliest_recipe().filter(|_| self.goes_on(1.0)) else {
                break;
            };
            recipe.changes.push(rng.u64(..));
            self.try_shape(&recipe)?;
        }
        Ok(())
    }

    /// The one whose input comes nearest to either limit.
    fn costliest_recipe(&self) -> Option<Recipe> {
        let limits = self.plan.limits;
        let share = |cost: &Cost| {
            let memory = (cost.memory_kib * 1024) as f64 / limits.memory as f64;
            cost.cpu.div_duration_f64(limits.cpu).max(if memory > TELLING_MEMORY {
                memory
            } else {
                0.0
            })
        };
        let shaped = self.report.costs.iter().filter(|cost| cost.recipe.is_some());
        shaped.max_by(|a, b| share(a).total_cmp(&share(b)))?.recipe.clone()
    }

    fn measure(&mut self, shape: &str, input: &[u8], recipe: Option<Recipe>) -> Result<()> {
        if !self.seen.insert(text::hash(input)) {
            return Ok(());
        }
        (self.progress)(shape);
        let mut run = self.parts.judge(input, None)?;
        if run.verdict() == Verdict::AC {
            run.panic = self.parts.diagnose(input, run.look())?;
            if run.panic.as_ref().is_some_and(Panic::is_overflow) {
                let reason = "an arithmetic overflow, which a judge's build passes over in silence";
                run.judgement = Judgement::new(Verdict::RE, reason);
            }
        }
        let (words, bytes) = parts::size(input);
        let (cpu, memory_kib) = (run.outcome.cpu, run.outcome.memory_kib);
        self.report.costs.push(Cost { shape: shape.into(), bytes, cpu, memory_kib, words, recipe });
        if run.verdict() != Verdict::AC {
            self.report.finding =
                Some((shape.into(), Finding { input: input.into(), expected: None, run }));
        }
        Ok(())
    }
}
