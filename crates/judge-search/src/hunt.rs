//! Draws inputs until the solution fails on one, and then has that one made small.
//!
//! Tiny inputs come first, since most mistakes show on them. Then `large` goes up to the limits, and any runs
//! and time that it leaves go to more tiny ones.

use crate::coverage::{Coverage, Record};
use crate::deadline::Deadline;
use crate::fault::{Fault, Result};
use crate::large;
use crate::narrow::{TINY_LOOKS, narrow, narrow_large};
use crate::pace::{Bulk, Pace};
use crate::parts::{
    self, Answer, Draw, Finding, Input, Legality, Parts, Progress, Standing, Supply,
};
use crate::samples::{self, require_legal};
use crate::shrink::Shrinker;
use crate::vary::Varier;
use itertools::Itertools;
use judge_core::grade::Verdict;
use judge_core::run::cancel;
use judge_core::run::crew::{self, lock};
use judge_core::text;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

/// Of a generator's inputs the validator sees the first so many, one in so many after them, and any that fails.
const FIRST_VALIDATED: usize = 100;
const VALIDATED_ONE_IN: usize = 8;
/// Beside a generator, one input in so many is made from the samples, once the generator has had a start.
const VARIED_ONE_IN: usize = 4;
const GENERATOR_HEAD_START: usize = 40;
/// An input may be passed over, so there are up to so many draws for each run.
const DRAWS_A_RUN: usize = 3;
/// If so many draws give nothing but the samples, no later one will.
const BARREN_DRAWS: usize = 100;
/// The share of the time by which the form has to be learnt.
const LEARNING_SHARE: f64 = 0.7;

/// The large inputs start by this share of the time, or by the later one if there have been only a few tiny ones.
const TINY_SHARE: f64 = 0.4;
const LATEST_TINY_SHARE: f64 = 0.7;
const FEW_DRAWS: usize = 50;
/// The share of the time for shrinking that a large finding's sizes may take.
const CUT_SHARE: f64 = 0.5;

/// The scale's first sweep takes this many runs, and each later one twice as many, up to a point.
const FIRST_SWEEP: usize = 100;
const LONGEST_SWEEP: usize = 600;
/// The share of a sweep after which the scale stays at its top.
const RISE: f64 = 0.98;

pub struct Plan {
    pub seed: u64,
    pub runs: usize,
    /// How many of those may be large inputs.
    pub large_runs: usize,
    /// When to stop generating, and when to stop shrinking, from the start of each.
    pub search_time: Option<Duration>,
    pub shrink_time: Option<Duration>,
}

#[derive(Default)]
pub struct Report {
    pub coverage: Coverage,
    /// Whether the time was up before all of the runs were made.
    pub is_cut_short: bool,
    /// How many draws gave no legal input, or one that the reference could not answer.
    pub passed_over: usize,
    /// How far the sizes got, and the first legal input that the reference broke on.
    pub large: large::Report,
    /// Whether some list of our own inputs had mostly the samples' values.
    pub has_unknown_rule: bool,
    /// Whether our own inputs were only edits of the samples, as no form reads those.
    pub is_formless: bool,
    /// The reference's name, and the length of input that it is too slow for.
    pub ceiling: Option<(String, usize)>,
    pub finding: Option<(Finding, Standing)>,
    /// The shape and the sizes of a large finding, unless shrinking has changed those.
    pub shape: Option<String>,
    /// The length of the first input that failed.
    pub first_length: usize,
    /// Whether the finding is another input than that.
    pub is_smaller: bool,
    /// Whether the validator accepts even an empty input, although no sample is one.
    pub has_lax_validator: bool,
    /// A part that broke after the finding was made.
    pub fault: Option<Fault>,
}

/// The scale sweeps from the smallest size to the largest again and again, more slowly each time. So
/// a search that is cut short has seen all sizes. Most mistakes show on small inputs, so it is squared.
fn scale(number: usize, runs: usize) -> f64 {
    let mut position = number;
    let mut length = FIRST_SWEEP;
    while position >= length {
        position -= length;
        length = (2 * length).min(LONGEST_SWEEP);
    }
    let share = (position + 1) as f64 / length.min(runs) as f64;
    (share / RISE).powi(2).min(1.0)
}

/// An error is a fault of one of the parts. Being cancelled is none: the report has what was found.
pub fn hunt(
    workers: &mut [impl Parts],
    plan: &Plan,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    // Nothing after this is generic, so the search is not compiled again, unoptimised, into each model.
    search(workers.iter_mut().map(|worker| worker as &mut dyn Parts).collect(), plan, progress)
}

fn search<'a>(
    mut workers: Vec<&'a mut dyn Parts>,
    plan: &'a Plan,
    progress: &'a (dyn Fn(Progress) + Sync),
) -> Result<Report> {
    let hunt = Hunt {
        plan,
        progress,
        deadline: Deadline::after(plan.search_time),
        pace: Mutex::default(),
        own_pace: Mutex::new(Pace::without_doubts()),
        records: Mutex::default(),
        varier: OnceLock::new(),
        has_varied: AtomicBool::new(false),
        mishap: Mutex::default(),
    };
    let supply = workers[0].supply();
    let is_endless = supply.has_generator || supply.varies;
    let draws = if is_endless { plan.runs.saturating_mul(DRAWS_A_RUN) } else { supply.fixed };
    let mut report = Report::default();
    let mut numbers = 0..draws;
    let mut found = hunt.tiny(&mut workers, &mut numbers, |number| {
        let has_had_few = number < supply.fixed + FEW_DRAWS;
        let share = if has_had_few { LATEST_TINY_SHARE } else { TINY_SHARE };
        let is_early = !hunt.deadline.at_share(share).is_past();
        !is_endless || number < plan.runs - plan.large_runs && is_early
    });
    let goes_on = !hunt.deadline.is_past() && !cancel::requested() && !hunt.is_barren(supply);
    if found.is_none() && is_endless && plan.large_runs > 0 && goes_on {
        report.large = hunt.large(workers[0])?;
    }
    let tiny_runs = plan.runs.saturating_sub(report.large.coverage.runs);
    if found.is_none() && report.large.finding.is_none() {
        found = hunt.tiny(&mut workers, &mut numbers, |_| lock(&hunt.records).len() < tiny_runs);
    }
    report.is_cut_short =
        hunt.deadline.is_past() && lock(&hunt.records).len() < tiny_runs && !numbers.is_empty();

    // Other cores have run ahead of the finding, or of the last run. That work does not count.
    let mut records = std::mem::take(&mut *lock(&hunt.records));
    report.passed_over = numbers.start.saturating_sub(records.len());
    records.sort_by_key(|&(number, _)| number);
    match &found {
        Some((last, _)) => records.retain(|(number, _)| number <= last),
        None if is_endless => records.truncate(tiny_runs),
        None => {}
    }
    report.coverage = std::mem::take(&mut report.large.coverage);
    records.into_iter().for_each(|(_, record)| report.coverage.add(record));
    report.ceiling = lock(&hunt.pace).ceiling().or(lock(&hunt.own_pace).ceiling());
    report.large.mishap = lock(&hunt.mishap).take().or(report.large.mishap.take());
    match found {
        Some((_, Err(_))) if cancel::requested() => {}
        Some((_, Err(fault))) => return Err(fault),
        Some((number, Ok(finding))) => hunt.minimise(workers, number, finding, &mut report),
        None if report.large.finding.is_some() => hunt.minimise_large(workers, &mut report),
        None if report.coverage.runs == 0 || hunt.is_barren(supply) && !cancel::requested() => {
            return Err(match lock(&hunt.pace).never_answered().or(report.large.mishap) {
                Some(cause) => cause,
                None => samples::gather(workers[0], plan.seed)?.lack(),
            });
        }
        None => {
            if let Some(Ok(varier)) = hunt.varier.get()
                && !supply.has_generator
            {
                report.is_cut_short |= varier.was_late();
                report.has_unknown_rule = varier.has_unknown_rule();
                report.is_formless = varier.is_formless();
            }
        }
    }
    Ok(report)
}

struct Hunt<'a> {
    plan: &'a Plan,
    progress: &'a (dyn Fn(Progress) + Sync),
    deadline: Deadline,
    /// How the reference keeps up: with the generator's inputs, and with our own.
    pace: Mutex<Pace>,
    own_pace: Mutex<Pace>,
    /// Each with its run's number.
    records: Mutex<Vec<(usize, Record)>>,
    /// Made when it is first needed.
    varier: OnceLock<Result<Varier>>,
    /// Whether an input of our own has been judged that is no sample.
    has_varied: AtomicBool,
    mishap: Mutex<Option<Fault>>,
}

impl<'a> Hunt<'a> {
    /// Whether nothing but the samples has been tried.
    fn is_barren(&self, supply: Supply) -> bool {
        !supply.has_generator && supply.fixed == 0 && !self.has_varied.load(Relaxed)
    }

    /// Uses up the first of these numbers, for as long as `is_wanted` holds for the next. Gives the first that
    /// leads to a finding or a fault.
    fn tiny(
        &self,
        workers: &mut [&mut dyn Parts],
        numbers: &mut Range<usize>,
        is_wanted: impl Fn(usize) -> bool + Sync,
    ) -> Option<(usize, Result<Finding>)> {
        let (first, supply) = (numbers.start, workers[0].supply());
        let wanted = numbers.take_while_ref(|&number| {
            let is_hopeless = number >= BARREN_DRAWS && self.is_barren(supply);
            is_wanted(number) && !is_hopeless && !self.deadline.is_past()
        });
        let found =
            crew::first(workers, wanted, |worker, number| self.trial(*worker, number).transpose());
        found.map(|(index, found)| (first + index, found))
    }

    fn large(&self, worker: &mut dyn Parts) -> Result<large::Report> {
        let plan = large::Plan {
            seed: self.plan.seed,
            runs: self.plan.large_runs,
            search_time: self.deadline.left(),
            cut_time: self.plan.shrink_time.map(|time| time.mul_f64(CUT_SHARE)),
        };
        let pace = lock(&self.pace).joined_with(&lock(&self.own_pace));
        let varier = self.varier.get().and_then(|varier| varier.as_ref().ok());
        large::failure(worker, &plan, (pace, varier), &|it| (self.progress)(Progress::Large(it)))
    }

    fn draw(&self, number: usize, scale: f64) -> Draw {
        let top = lock(&self.pace).top_scale.unwrap_or(1.0);
        Draw { seed: self.plan.seed, number, scale: scale * top }
    }

    fn trial(&self, worker: &mut dyn Parts, number: usize) -> Result<Option<Finding>> {
        let supply = worker.supply();
        let Some(turn) = number.checked_sub(supply.fixed) else {
            return self.generated(worker, number);
        };
        if !supply.has_generator {
            return self.varied(worker, number, turn);
        }
        match turn.checked_sub(GENERATOR_HEAD_START) {
            Some(turn) if supply.varies && (turn + 1).is_multiple_of(VARIED_ONE_IN) => {
                self.varied(worker, number, turn / VARIED_ONE_IN)
            }
            _ => self.generated(worker, number),
        }
    }

    fn varier(&self, worker: &mut dyn Parts) -> Result<&Varier> {
        let learn = || Varier::new(worker, self.plan.seed, self.deadline.at_share(LEARNING_SHARE));
        self.varier.get_or_init(learn).as_ref().map_err(Fault::clone)
    }

    /// Tries a legal input of our own. No author of a reference has promised anything about those.
    fn varied(
        &self,
        worker: &mut dyn Parts,
        number: usize,
        turn: usize,
    ) -> Result<Option<Finding>> {
        let varier = self.varier(worker)?;
        let seed = text::hash((self.plan.seed, number));
        let scale = scale(turn, self.plan.runs) * lock(&self.own_pace).top_scale.unwrap_or(1.0);
        let input = varier.small(turn, seed, scale, worker)?;
        let Some(input) = input.filter(|input| lock(&self.own_pace).admits(Bulk::of(input))) else {
            return Ok(None);
        };
        let answer = match worker.answer(&input) {
            Ok(Answer::TooSlow(name)) => {
                return lock(&self.own_pace).was_slow(name, &input, scale).map(|()| None);
            }
            Ok(answer) => answer,
            Err(Fault::NoReference) => return Err(Fault::NoReference),
            Err(fault) if cancel::requested() => return Err(fault),
            Err(fault) => {
                lock(&self.mishap).get_or_insert_with(|| fault.with_input(&input));
                return Ok(None);
            }
        };
        self.has_varied.fetch_or(!varier.is_sample(&input), Relaxed);
        self.judge(worker, number, input, answer)
    }

    fn generated(&self, worker: &mut dyn Parts, number: usize) -> Result<Option<Finding>> {
        let draw = self.draw(number, scale(number, self.plan.runs));
        let mut input = worker.generate(draw)?;
        if number < FIRST_VALIDATED || number.is_multiple_of(VALIDATED_ONE_IN) {
            require_legal(worker, &mut input)?;
        }
        let mut tried = self.attempt(worker, &input.text, draw);
        if !matches!(tried, Ok(None)) && !input.is_checked {
            // Whatever went wrong may be the input's fault.
            let unmended = input.text.clone();
            require_legal(worker, &mut input)?;
            if input.text != unmended {
                tried = self.attempt(worker, &input.text, draw);
            }
        }
        tried.map_err(|fault| fault.with_note(format!("the last input came from {}", input.origin)))
    }

    fn attempt(&self, worker: &mut dyn Parts, input: &[u8], draw: Draw) -> Result<Option<Finding>> {
        let bulk = Bulk::of(input);
        if !lock(&self.pace).admits(bulk) {
            return Ok(None);
        }
        let answer = worker.answer(input).map_err(|error| error.with_input(input))?;
        match answer {
            Answer::TooSlow(name) => {
                return lock(&self.pace).was_slow(name, input, draw.scale).map(|()| None);
            }
            Answer::Given { took, .. } => lock(&self.pace).was_answered(bulk, took)?,
            Answer::NotNeeded | Answer::Lacking => {}
        }
        self.judge(worker, draw.number, input.into(), answer)
    }

    fn judge(
        &self,
        worker: &mut dyn Parts,
        number: usize,
        input: Vec<u8>,
        answer: Answer,
    ) -> Result<Option<Finding>> {
        let run = parts::trial(worker, &input, &answer)?;
        (self.progress)(Progress::Ran);
        lock(&self.records).push((number, Record::new(&input, &answer, &run)));
        Ok((run.verdict() != Verdict::AC).then_some(Finding { input, answer, run }))
    }

    fn minimise(
        &self,
        workers: Vec<&'a mut dyn Parts>,
        number: usize,
        first: Finding,
        report: &mut Report,
    ) {
        let supply = workers[0].supply();
        let found_at = number.saturating_sub(supply.fixed);
        // These go on from the numbers of the search, but past its fixed inputs.
        let fresh = |worker: &mut dyn Parts, look: usize, scale: f64| {
            let number = number.max(supply.fixed) + 1 + look;
            if supply.has_generator {
                return worker.generate(self.draw(number, scale)).map(Some);
            }
            if !supply.varies {
                return Ok(None);
            }
            // A finding from the samples' own ranges leaves no time to learn the true ones.
            let seed = text::hash((self.plan.seed, number));
            let varier = self.varier(worker)?;
            let varied = if look < TINY_LOOKS {
                varier.tiny(look, seed, worker)?
            } else {
                varier.small(found_at, seed, scale, worker)?
            };
            Ok(varied.map(|text| Input { text, origin: "the search".into(), is_checked: true }))
        };
        let overtime = self.deadline.left().unwrap_or_default();
        let mut shrinker = Shrinker::new(workers, first, self.progress);
        let standing =
            narrow(&mut shrinker, self.plan.shrink_time, overtime, self.plan.runs, &fresh);
        report.take_finding(shrinker, standing);
    }

    fn minimise_large(&self, workers: Vec<&'a mut dyn Parts>, report: &mut Report) {
        let Some((shape, first)) = report.large.finding.take() else { return };
        let (words, _) = parts::size(&first.input);
        let time = self.plan.shrink_time.map(|time| time.mul_f64(1.0 - CUT_SHARE));
        let mut shrinker = Shrinker::new(workers, first, self.progress);
        let standing = narrow_large(&mut shrinker, time);
        let Shrinker { best, workers, .. } = &mut shrinker;
        report.shape = (best.is_bulky() && parts::size(&best.input).0 == words).then_some(shape);
        // The reference may keep up with it now.
        if !best.is_bulky()
            && !best.answer.judges_output()
            && let Ok(answer @ Answer::Given { .. }) = workers[0].answer(&best.input)
        {
            best.answer = answer;
        }
        report.take_finding(shrinker, standing);
    }
}

impl Report {
    fn take_finding(&mut self, shrinker: Shrinker, standing: Standing) {
        let Shrinker { first_input, best, fault, mut workers, .. } = shrinker;
        self.first_length = first_input.len();
        self.is_smaller = best.input != first_input;
        self.fault = fault.filter(|_| !cancel::requested());
        if best.run.verdict() == Verdict::RE || best.input.trim_ascii().is_empty() {
            let is_empty = |sample: &Vec<u8>| sample.trim_ascii().is_empty();
            self.has_lax_validator = matches!(workers[0].validate(b""), Ok(Legality::Legal))
                && workers[0].fixtures().is_ok_and(|samples| !samples.iter().any(is_empty));
        }
        self.finding = Some((best, standing));
    }
}
