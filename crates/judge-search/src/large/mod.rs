//! Tries inputs up to the limits. Both goals of a search go through here:
//!
//! | Goal | Tries |
//! |---|---|
//! | A failure | Each shape at the greatest sizes, after steps up to those for as far as a reference may follow |
//! | The greatest cost | The fixed inputs, each shape at those sizes and with one size lower, and then variations |
//!
//! A few of the generator's inputs come after the shapes, or many if there are no shapes. The clock decides
//! where a stage ends and whether an answer is asked for, but never which input is next. One program runs at
//! a time, so that times are taken on an uncrowded core.

mod cut_down;
mod growth;
mod maker;
mod reach;
mod recipes;
mod report;
mod trials;

pub use report::{Cost, Reach, Report};

use crate::deadline::Deadline;
use crate::draw::{Recipe, Shape, Shaped, Strategy};
use crate::fault::{Fault, Result};
use crate::pace::Pace;
use crate::parts::{Draw, Parts};
use crate::samples::{self, require_legal};
use crate::vary::Varier;
use judge_core::run::cancel;
use judge_core::text;
use maker::Maker;
use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

/// How many of a generator's inputs are tried beside the shapes.
const DRAWS: usize = 24;
/// The share of the time by which each stage has to end: the fixed inputs, the shapes, and those draws.
const FIXED_SHARE: f64 = 0.3;
const SHAPES_SHARE: f64 = 0.9;
const DRAWS_SHARE: f64 = 0.95;
/// The share of the time that learning the limits may take.
const LEARNING_SHARE: f64 = 0.6;
/// The tiny inputs of a search for a failure have had every pattern below this size.
const LEAST_LATER_STEP: usize = 100;

pub struct Plan {
    pub seed: u64,
    /// The most inputs to try.
    pub runs: usize,
    /// When to stop trying inputs, and when to stop cutting a finding down, from the start of each.
    pub search_time: Option<Duration>,
    pub cut_time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Failure,
    Cost,
}

/// Looks for the input that costs most. An error is a fault of a part. `progress` hears each shape's name.
pub fn worst(parts: &mut dyn Parts, plan: &Plan, progress: &dyn Fn(&str)) -> Result<Report> {
    let mut search = Search::new(parts, plan, Goal::Cost, Pace::without_doubts(), progress);
    let ended = search.for_cost();
    search.into_report(ended)
}

/// Looks for a failure that tiny inputs did not show. `pace` and `varier` are what those have taught.
pub(crate) fn failure(
    parts: &mut dyn Parts,
    plan: &Plan,
    (pace, varier): (Pace, Option<&Varier>),
    progress: &dyn Fn(&str),
) -> Result<Report> {
    let mut search = Search::new(parts, plan, Goal::Failure, pace, progress);
    let ended = search.for_failure(varier);
    search.into_report(ended)
}

struct Search<'a> {
    parts: &'a mut dyn Parts,
    plan: &'a Plan,
    goal: Goal,
    progress: &'a dyn Fn(&str),
    deadline: Deadline,
    maker: Maker,
    report: Report,
    /// Hashes of the inputs so far.
    seen: HashSet<u64>,
    pace: Pace,
    /// The time that has gone on the reference's slow answers.
    waited: Duration,
    /// The last small input on which the solution's output was right.
    last_right: Option<Vec<u8>>,
}

impl<'a> Search<'a> {
    fn new(
        parts: &'a mut dyn Parts,
        plan: &'a Plan,
        goal: Goal,
        pace: Pace,
        progress: &'a dyn Fn(&str),
    ) -> Self {
        Search {
            parts,
            plan,
            goal,
            progress,
            deadline: Deadline::after(plan.search_time),
            maker: Maker::default(),
            report: Report::default(),
            seen: HashSet::new(),
            pace,
            waited: Duration::ZERO,
            last_right: None,
        }
    }

    fn for_failure(&mut self, varier: Option<&Varier>) -> Result<()> {
        self.learn(varier)?;
        self.shapes(&recipes::at_the_limits(&self.maker.limits))?;
        // A model's `generate` may keep the rule that holds its parser back.
        if self.report.shortfalls().next().is_some() {
            self.generated(DRAWS, 1.0)?;
        }
        Ok(())
    }

    fn for_cost(&mut self) -> Result<()> {
        let supply = self.parts.supply();
        self.draw(0..supply.fixed, FIXED_SHARE)?;
        if self.report.finding.is_none() {
            self.learn(None)?;
        }
        let was_late = !self.has_time(LEARNING_SHARE);
        if self.maker.limits.tops.is_empty() {
            self.generated(self.plan.runs, 1.0)?;
        } else {
            let recipes = recipes::at_and_below_the_limits(&self.maker.limits);
            self.shapes(&recipes)?;
            self.generated(DRAWS, DRAWS_SHARE)?;
            for recipe in recipes::variations(&recipes, self.plan.seed).take(self.plan.runs) {
                if self.goes_on(1.0) {
                    self.try_at(&recipe, &recipe)?;
                }
            }
        }
        let has_only_a_form =
            !supply.has_generator && supply.fixed == 0 && self.maker.form.is_some();
        if self.report.coverage.runs == 0 || has_only_a_form && self.has_only_fixtures()? {
            return Err(match self.report.fault.take() {
                Some(cause) => cause,
                None if was_late => Fault::broken(
                    "no large input was tried, since time ran out before the form of the fixtures \
                     was learnt: --runs N lifts that limit",
                ),
                None => samples::gather(self.parts, self.plan.seed)?.lack(),
            });
        }
        if self.report.finding.is_none() {
            self.report.growth = self.growth()?;
        }
        Ok(())
    }

    /// Being cancelled is no fault: the report has what was tried.
    fn into_report(self, ended: Result<()>) -> Result<Report> {
        match ended {
            Err(fault) if !cancel::requested() => Err(fault),
            _ => Ok(self.report),
        }
    }

    /// `share` is the part of the whole time by which this stage has to end.
    fn goes_on(&self, share: f64) -> bool {
        self.report.finding.is_none()
            && self.report.costs.len() < self.plan.runs
            && self.has_time(share)
    }

    fn has_time(&self, share: f64) -> bool {
        !self.deadline.at_share(share).is_past()
    }

    fn learn(&mut self, varier: Option<&Varier>) -> Result<()> {
        (self.progress)("learning the limits");
        let deadline = Deadline::after(self.plan.search_time).at_share(LEARNING_SHARE);
        self.maker = Maker::learn(self.parts, varier, self.plan.seed, deadline)?;
        self.list_sizes();
        Ok(())
    }

    /// So many of the generator's largest inputs, if there is a generator.
    fn generated(&mut self, count: usize, share: f64) -> Result<()> {
        let supply = self.parts.supply();
        let count = if supply.has_generator { count } else { 0 };
        self.draw(supply.fixed..supply.fixed + count, share)
    }

    fn draw(&mut self, numbers: Range<usize>, share: f64) -> Result<()> {
        for number in numbers {
            if !self.goes_on(share) {
                break;
            }
            let drawn = self.parts.generate(Draw { seed: self.plan.seed, number, scale: 1.0 });
            match drawn.and_then(|mut input| require_legal(self.parts, &mut input).map(|()| input))
            {
                Ok(input) => self.try_input(input)?,
                Err(Fault::CannotGenerate(_)) if self.maker.form.is_some() => break,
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

    fn shapes(&mut self, recipes: &[Recipe]) -> Result<()> {
        for (index, recipe) in recipes.iter().enumerate() {
            // Learning may have taken most of the time, but one shape is always worth the wait.
            if self.report.finding.is_some() || index > 0 && !self.goes_on(SHAPES_SHARE) {
                self.report.is_cut_short = !self.has_time(SHAPES_SHARE);
                break;
            }
            self.climb(recipe, index == 0)?;
            if self.report.finding.is_some()
                || self.try_at(recipe, recipe)?
                || recipe.shape != Shape::Equal
            {
                continue;
            }
            // Where the first shape breaks a rule, the input that showed these sizes to be legal stands in.
            let tops = &self.maker.limits.tops;
            if let Some(top) = tops.iter().find(|top| top.ceilings == recipe.ceilings).cloned() {
                self.try_at(&top, &top)?;
                self.report.refusal = Some("they break a rule of the input".into());
            }
        }
        Ok(())
    }

    /// Tries the steps up to a recipe's sizes, as a reference may keep up with only those.
    fn climb(&mut self, recipe: &Recipe, is_first: bool) -> Result<()> {
        let least = match self.goal {
            _ if !self.parts.supply().has_reference => return Ok(()),
            _ if is_first => 0,
            Goal::Failure => LEAST_LATER_STEP,
            Goal::Cost => return Ok(()),
        };
        for step in recipes::steps_up_to(recipe, least) {
            // One run is left for the recipe itself.
            if self.goes_on(SHAPES_SHARE) && self.report.costs.len() + 1 < self.plan.runs {
                self.try_at(&step, recipe)?;
            }
        }
        // The steps say nothing about the greatest cost.
        if self.goal == Goal::Cost && self.report.finding.is_none() {
            self.report.costs.retain(|cost| cost.recipe.is_none());
        }
        Ok(())
    }

    /// `step` is `whole` or one of the steps up to it. Tells whether its input could be made. Each refusal
    /// leaves more as the sample has it.
    fn try_at(&mut self, step: &Recipe, whole: &Recipe) -> Result<bool> {
        let boldest = [Strategy::DrawAll, Strategy::Learnt, Strategy::CopyLone];
        let own = Some(step.strategy).filter(|strategy| !boldest.contains(strategy));
        for strategy in boldest.into_iter().chain(own) {
            let step = Recipe { strategy, ..step.clone() };
            if let Shaped::Made(made) = self.maker.make(self.parts, &step)? {
                self.try_made(made, &step)?;
                if self.report.finding.is_some() {
                    self.cut_down(step, whole)?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
