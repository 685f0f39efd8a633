//! Looks for the input that costs a solution most. It needs no answers.
//!
//! 1. The fixed inputs.
//! 2. The shapes, at the greatest sizes and then with one size lower. A model's parser makes them if it
//!    can, and otherwise the form of the samples does.
//! 3. A few inputs from the generator, or many if there are no shapes.
//! 4. Changes of whichever shape has cost most.
//!
//! One program runs at a time, so that times are taken on an uncrowded core.

mod growth;
mod recipes;
mod report;

pub use report::{Cost, Report, Shortfall};

use crate::draw::{Made, Recipe, Shape, Shaped, Strategy};
use crate::fault::{Fault, Result};
use crate::form::{Confirmed, Oracle};
use crate::limits::{self, Stop};
use crate::parts::{self, Draw, Finding, Parts};
use crate::samples::{self, require_legal};
use fastrand::Rng;
use itertools::Itertools;
use judge_core::grade::{Judgement, Panic, Verdict};
use judge_core::run::{Limits, Outcome, cancel};
use judge_core::text;
use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

/// How many of a generator's inputs are tried beside the shapes.
const DRAWS: usize = 24;
/// The share of the time by which each stage has to end: the fixed inputs, learning a model's limits and
/// then a form's, the shapes, and those draws.
const FIXED_SHARE: f64 = 0.3;
const MODEL_SHARE: f64 = 0.35;
const LEARNING_SHARE: f64 = 0.6;
const SHAPES_SHARE: f64 = 0.8;
const DRAWS_SHARE: f64 = 0.9;
/// The entries of a list that a model neither counts nor limits.
const UNSTATED_LIMIT: usize = 50_000;
/// Memory below this share of its limit is mostly the process's own, and says nothing about an input.
const TELLING_MEMORY: f64 = 0.25;

pub struct Plan {
    pub seed: u64,
    /// The most inputs to try.
    pub runs: usize,
    pub time: Duration,
    pub limits: Limits,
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
        form: None,
        limits: limits::Limits::default(),
    };
    match search.run() {
        Err(fault) if !cancel::requested() => Err(fault),
        _ => Ok(search.into_report()),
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
    form: Option<Confirmed>,
    limits: limits::Limits,
}

impl<P: Parts> Search<'_, P> {
    fn run(&mut self) -> Result<()> {
        let supply = self.parts.supply();
        self.draw(0..supply.fixed, FIXED_SHARE)?;
        if self.report.finding.is_none() {
            self.find_limits()?;
        }
        let draws =
            if supply.has_generator { supply.fixed..supply.fixed + self.plan.runs } else { 0..0 };
        if !self.limits.tops.is_empty() {
            self.shapes()?;
            self.draw(draws.start..draws.end.min(draws.start + DRAWS), DRAWS_SHARE)?;
            self.climb()?;
        } else {
            self.draw(draws, 1.0)?;
        }
        let has_other_inputs = supply.has_generator || supply.fixed > 0 || self.form.is_none();
        if self.report.costs.is_empty() || !has_other_inputs && self.has_only_fixtures()? {
            let refusal = if self.form.is_none() { self.report.refusal.take() } else { None };
            return Err(match self.report.fault.take().or(refusal.map(Fault::broken)) {
                Some(cause) => cause,
                None => samples::gather(self.parts, self.plan.seed)?.lack(),
            });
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
            let drawn = self.parts.generate(Draw { seed: self.plan.seed, number, scale: 1.0 });
            match drawn.and_then(|mut input| require_legal(self.parts, &mut input).map(|()| input))
            {
                Ok(input) => self.measure(&input.origin, &input.text, None)?,
                Err(Fault::CannotGenerate(_)) if self.form.is_some() => break,
                Err(fault) => {
                    cancel::check()?;
                    self.report.fault.get_or_insert(fault);
                    break;
                }
            }
        }
        Ok(())
    }

    fn has_only_fixtures(&mut self) -> Result<bool> {
        let fixtures = samples::gather(self.parts, self.plan.seed)?.legal;
        let hashes: HashSet<u64> =
            fixtures.iter().map(|input| text::hash(input.trim_ascii_end())).collect();
        let has_runs_left = self.report.costs.len() < self.plan.runs;
        Ok(self.report.finding.is_none() && has_runs_left && self.seen.is_subset(&hashes))
    }

    /// A model's parser goes first. If it cannot generate, or keeps some rule only by chance, it serves as
    /// the validator of a form.
    fn find_limits(&mut self) -> Result<()> {
        (self.progress)("learning the limits");
        let [model_deadline, deadline] = [MODEL_SHARE, LEARNING_SHARE]
            .map(|share| self.start.checked_add(self.plan.time.mul_f64(share)));
        let base = Recipe::new(self.plan.seed);
        let of_model = limits::find(
            &mut |recipe| self.make(recipe),
            &base,
            None,
            UNSTATED_LIMIT,
            model_deadline,
        )?;
        let held_back = |limits: &limits::Limits| {
            limits
                .greatest
                .iter()
                .filter(|(_, stop)| matches!(stop, Stop::Rule | Stop::Clock))
                .count()
        };
        self.limits = of_model.unwrap_or_default();
        let has_no_model = self.limits.tops.is_empty();
        let held_in_model = held_back(&self.limits);
        if has_no_model || held_in_model > 0 {
            let samples = samples::gather(self.parts, self.plan.seed)?.legal;
            let oracle = &mut Oracle::new(self.parts, deadline);
            if let Some(form) = Confirmed::new(&samples, oracle)? {
                let mut form = form.refine(oracle)?;
                let limits = form.find_limits(&base, oracle, deadline)?;
                let reaches_further = !limits.tops.is_empty()
                    && held_back(&limits) + form.stuck.len() < held_in_model;
                if has_no_model || reaches_further {
                    self.limits = limits;
                    self.form = Some(form);
                }
            }
        }
        if !self.limits.tops.is_empty() {
            self.report.has_sought_limits = true;
            self.report.refusal = None;
        }
        Ok(())
    }

    fn make(&mut self, recipe: &Recipe) -> Result<Shaped> {
        let shaped = match &self.form {
            Some(form) => form.large(recipe, &mut Oracle::new(self.parts, None))?,
            None => self.parts.shape(recipe)?,
        };
        if let Shaped::Refused(refusal) = &shaped
            && self.limits.tops.is_empty()
        {
            self.report.refusal.get_or_insert_with(|| refusal.message.clone());
        }
        Ok(shaped)
    }

    /// Tells whether the input could be made. Each refusal leaves more as the sample has it.
    fn try_shape(&mut self, recipe: &Recipe) -> Result<bool> {
        for strategy in [Strategy::DrawAll, Strategy::Learnt, Strategy::CopyLone] {
            if self.try_recipe(Recipe { strategy, ..recipe.clone() })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_recipe(&mut self, recipe: Recipe) -> Result<bool> {
        let Shaped::Made(Made { mut contents, sizes, input, .. }) = self.make(&recipe)? else {
            return Ok(false);
        };
        for size in sizes {
            contents.push(format!("{} = {}", size.name, size.value));
            match self.report.sizes.iter_mut().find(|(known, _)| *known == size.name) {
                Some((_, greatest)) => *greatest = (size.value as i128).max(*greatest),
                None => self.report.sizes.push((size.name, size.value as i128)),
            }
        }
        if !recipe.changes.is_empty() {
            contents.push("varied".into());
        }
        self.measure(&contents.join(", "), &input, Some(recipe))?;
        Ok(true)
    }

    fn shapes(&mut self) -> Result<()> {
        let tops = self.limits.tops.clone();
        for recipe in recipes::in_order(&tops, &self.limits.suits) {
            // Learning may have taken most of the time, but one shape is always worth the wait.
            if !self.goes_on(SHAPES_SHARE) && self.costliest_recipe().is_some()
                || self.report.finding.is_some()
            {
                self.report.is_cut_short = !self.has_time(SHAPES_SHARE);
                break;
            }
            // Where the first shape breaks a rule, the input that showed these sizes to be legal stands in.
            if !self.try_shape(&recipe)?
                && recipe.shape == Shape::Equal
                && let Some(top) = tops.iter().find(|top| top.ceilings == recipe.ceilings)
            {
                self.try_recipe(top.clone())?;
                self.report.refusal = Some("they break a rule of the input".into());
            }
        }
        Ok(())
    }

    /// Adds the sizes that have not been tried at a limit.
    fn into_report(mut self) -> Report {
        let mut stuck = Vec::new();
        if let Some(form) = &self.form {
            stuck.clone_from(&form.stuck);
            let mut recipes = self.report.costs.iter().flat_map(|cost| &cost.recipe);
            if !recipes.any(|recipe| recipe.strategy == Strategy::DrawAll) {
                stuck.extend(form.copied_values());
            }
        }
        let stuck = stuck.into_iter().unique().map(|(name, greatest)| Shortfall {
            name,
            greatest,
            stop: Stop::Rule,
        });
        self.report.shortfalls.extend(stuck);
        for (size, stop) in self.limits.greatest {
            let tried = self.report.sizes.iter().find(|(name, _)| *name == size.name);
            let greatest = tried.map_or(0, |&(_, greatest)| greatest);
            let stop = if greatest < size.value as i128 { Stop::Clock } else { stop };
            if stop != Stop::Limit {
                self.report.shortfalls.push(Shortfall { name: size.name, greatest, stop });
            }
        }
        self.report
    }

    fn climb(&mut self) -> Result<()> {
        let mut rng = Rng::with_seed(self.plan.seed);
        for _ in 0..self.plan.runs {
            if !self.goes_on(1.0) {
                break;
            }
            let Some(mut recipe) = self.costliest_recipe() else { break };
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
            let time = cost.cpu.div_duration_f64(limits.cpu);
            if memory > TELLING_MEMORY { time.max(memory) } else { time }
        };
        let shaped = self.report.costs.iter().filter(|cost| cost.recipe.is_some());
        shaped.max_by(|a, b| share(a).total_cmp(&share(b)))?.recipe.clone()
    }

    fn measure(&mut self, shape: &str, input: &[u8], recipe: Option<Recipe>) -> Result<()> {
        if !self.seen.insert(text::hash(input.trim_ascii_end())) {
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
        let Outcome { cpu, memory_kib, .. } = run.outcome;
        self.report.costs.push(Cost { shape: shape.into(), bytes, cpu, memory_kib, words, recipe });
        if run.verdict() != Verdict::AC {
            self.report.finding =
                Some((shape.into(), Finding { input: input.into(), expected: None, run }));
        }
        Ok(())
    }
}
