//! Draws inputs until the solution fails on one, and then has that one made small.

use crate::coverage::{Coverage, Sample};
use crate::fault::{Fault, Result};
use crate::grow::{Ambition, Varier};
use crate::narrow::narrow;
use crate::pace::{Bulk, Pace};
use crate::parts::{Answer, Draw, Finding, Input, Parts, Standing};
use crate::samples::{self, require_legal};
use crate::shrink::Shrinker;
use judge_core::grade::Verdict;
use judge_core::run::cancel;
use judge_core::run::crew::{self, lock};
use judge_core::text;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// Of a generator's inputs the validator sees the first so many, one in so many after them, and any that fails.
const FIRST_VALIDATED: usize = 100;
const VALIDATED_ONE_IN: usize = 8;
/// Beside a generator, one input in so many is made from the samples, once the generator has had a start.
const VARIED_ONE_IN: usize = 4;
const GENERATOR_S_START: usize = 40;
/// One input in so many has the greatest sizes. It has to be among those.
const LARGEST_ONE_IN: usize = 25 * VARIED_ONE_IN;

/// The dial's first sweep takes this many runs, and each later one twice as many, up to a point.
const FIRST_SWEEP: usize = 100;
const LONGEST_SWEEP: usize = 600;
/// The share of a sweep after which the dial stays at its top.
const RISE: f64 = 0.98;

pub struct Plan {
    pub seed: u64,
    pub runs: usize,
    /// When to stop generating, and when to stop shrinking, from the start of each.
    pub search_time: Option<Duration>,
    pub shrink_time: Option<Duration>,
}

pub enum Progress {
    Ran,
    /// A failure has been found. The smallest so far has this many bytes.
    Shrinking(usize),
}

#[derive(Default)]
pub struct Report {
    pub coverage: Coverage,
    /// Whether the time was up before all of the runs were made.
    pub is_cut_short: bool,
    /// The reference's name, and the length of input that it is too slow for.
    pub ceiling: Option<(String, usize)>,
    pub finding: Option<(Finding, Standing)>,
    /// The length of the first input that failed.
    pub first_length: usize,
    /// Whether the finding is another input than that.
    pub is_smaller: bool,
    /// A part that broke after the finding was made.
    pub fault: Option<Fault>,
    /// A part that broke on a legal input of our own making, which was then passed over.
    pub mishap: Option<Fault>,
}

/// The dial sweeps from the smallest size to the largest again and again, more slowly each time. So
/// a search that is cut short has seen all sizes. Most mistakes show on small inputs, so it is squared.
fn dial(number: usize, runs: usize) -> f64 {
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
pub fn hunt<P: Parts>(
    workers: &mut [P],
    plan: &Plan,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    let hunt = Hunt {
        plan,
        progress,
        pace: Mutex::default(),
        samples: Mutex::default(),
        varier: OnceLock::new(),
        ambition: Mutex::new(Ambition::FULL),
        mishap: Mutex::default(),
    };
    let supply = workers[0].supply();
    let runs = if supply.has_generator || supply.varies { plan.runs } else { supply.fixed };
    let deadline = plan.search_time.map(|time| Instant::now() + time);
    let mut report = Report::default();
    let numbers = (0..runs).take_while(|_| {
        report.is_cut_short = deadline.is_some_and(|end| Instant::now() >= end);
        !report.is_cut_short
    });
    let found =
        crew::first(workers, numbers, |worker, number| hunt.trial(worker, number).transpose());

    // Other cores have run ahead of the finding. That work does not count.
    let last = found.as_ref().map_or(usize::MAX, |&(number, _)| number);
    for (_, sample) in lock(&hunt.samples).drain(..).filter(|&(number, _)| number <= last) {
        report.coverage.add(sample);
    }
    report.ceiling = lock(&hunt.pace).ceiling();
    report.mishap = lock(&hunt.mishap).take();
    match found {
        Some((_, Err(_))) if cancel::requested() => {}
        Some((_, Err(fault))) => return Err(fault),
        Some((number, Ok(finding))) => hunt.minimise(workers, number, finding, &mut report),
        None if report.coverage.runs == 0 => {
            let cause = lock(&hunt.pace).never_answered().or(report.mishap);
            return Err(cause.map_or_else(
                || samples::gather(&mut workers[0], plan.seed).map(|it| it.lack()),
                Ok,
            )?);
        }
        None => {}
    }
    Ok(report)
}

struct Hunt<'a> {
    plan: &'a Plan,
    progress: &'a (dyn Fn(Progress) + Sync),
    pace: Mutex<Pace>,
    /// Each run, with its number.
    samples: Mutex<Vec<(usize, Sample)>>,
    /// Learnt when it is first needed.
    varier: OnceLock<Result<Option<Varier>>>,
    ambition: Mutex<Ambition>,
    mishap: Mutex<Option<Fault>>,
}

impl Hunt<'_> {
    fn draw(&self, number: usize, dial: f64) -> Draw {
        let top = lock(&self.pace).top_dial.unwrap_or(1.0);
        Draw { seed: self.plan.seed, number, dial: dial * top }
    }

    fn trial(&self, worker: &mut impl Parts, number: usize) -> Result<Option<Finding>> {
        (self.progress)(Progress::Ran);
        let supply = worker.supply();
        let Some(turn) = number.checked_sub(supply.fixed) else {
            return self.generated(worker, number);
        };
        let is_our_turn = turn >= GENERATOR_S_START && (turn + 1).is_multiple_of(VARIED_ONE_IN);
        if supply.varies && (is_our_turn || !supply.has_generator) {
            let at_the_limits = (turn + 1).is_multiple_of(LARGEST_ONE_IN);
            let most = *lock(&self.ambition);
            if let Some((input, ambition)) = self.vary(worker, number, most, at_the_limits)? {
                return self.varied(worker, number, input, ambition);
            }
        }
        if supply.has_generator { self.generated(worker, number) } else { Ok(None) }
    }

    fn vary(
        &self,
        worker: &mut impl Parts,
        number: usize,
        most: Ambition,
        at_the_limits: bool,
    ) -> Result<Option<(Vec<u8>, Ambition)>> {
        let varier = self
            .varier
            .get_or_init(|| Varier::learn(&samples::gather(worker, self.plan.seed)?.legal, worker));
        match varier {
            Ok(Some(varier)) => {
                varier.draw(text::hash((self.plan.seed, number)), most, at_the_limits, worker)
            }
            Ok(None) => Ok(None),
            Err(fault) => Err(Fault::broken(fault)),
        }
    }

    /// Tries a legal input of our own. No author of a reference has promised anything about those.
    fn varied(
        &self,
        worker: &mut impl Parts,
        number: usize,
        input: Vec<u8>,
        ambition: Ambition,
    ) -> Result<Option<Finding>> {
        let expected = match worker.answer(&input) {
            Ok(Answer::Given { text, .. }) => Some(text),
            Ok(Answer::NotNeeded) => None,
            Ok(Answer::TooSlow(name)) => {
                lock(&self.pace).note_ceiling(name, input.len());
                let mut most = lock(&self.ambition);
                *most = most.below(ambition);
                return Ok(None);
            }
            Err(Fault::NoReference) => return Err(Fault::NoReference),
            Err(fault) if cancel::requested() => return Err(fault),
            Err(fault) => {
                lock(&self.mishap).get_or_insert_with(|| fault.with_input(&input));
                return Ok(None);
            }
        };
        self.judge(worker, number, input, expected)
    }

    fn generated(&self, worker: &mut impl Parts, number: usize) -> Result<Option<Finding>> {
        let draw = self.draw(number, dial(number, self.plan.runs));
        let mut input = worker.generate(draw)?;
        if number < FIRST_VALIDATED || number.is_multiple_of(VALIDATED_ONE_IN) {
            require_legal(worker, &mut input)?;
        }
        let mut tried = self.attempt(worker, &input, draw);
        if !matches!(tried, Ok(None)) && !input.is_checked {
            // Whatever went wrong may be the input's fault.
            let unmended = input.text.clone();
            require_legal(worker, &mut input)?;
            if input.text != unmended {
                tried = self.attempt(worker, &input, draw);
            }
        }
        tried.map_err(|fault| fault.with_note(format!("the last input came from {}", input.origin)))
    }

    fn attempt(
        &self,
        worker: &mut impl Parts,
        input: &Input,
        draw: Draw,
    ) -> Result<Option<Finding>> {
        let input = &input.text;
        let bulk = Bulk::of(input);
        if !lock(&self.pace).admits(bulk) {
            return Ok(None);
        }
        let expected = match worker.answer(input).map_err(|error| error.with_input(input))? {
            Answer::TooSlow(name) => {
                return lock(&self.pace).was_slow(name, input, draw.dial).map(|()| None);
            }
            Answer::NotNeeded => None,
            Answer::Given { text, quick } => {
                if quick {
                    lock(&self.pace).was_quick(bulk)?;
                }
                Some(text)
            }
        };
        self.judge(worker, draw.number, input.clone(), expected)
    }

    fn judge(
        &self,
        worker: &mut impl Parts,
        number: usize,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
    ) -> Result<Option<Finding>> {
        let run =
            worker.judge(&input, expected.as_deref()).map_err(|error| error.with_input(&input))?;
        lock(&self.samples).push((number, Sample::new(&input, &run)));
        Ok((run.verdict() != Verdict::AC).then_some(Finding { input, expected, run }))
    }

    fn minimise<P: Parts>(
        &self,
        workers: &mut [P],
        number: usize,
        first: Finding,
        report: &mut Report,
    ) {
        report.first_length = first.input.len();
        let first_hash = text::hash(&first.input);
        let smaller = |length| (self.progress)(Progress::Shrinking(length));
        smaller(first.input.len());
        let supply = workers[0].supply();
        // These go on from the numbers of the search, but past its fixed inputs.
        let fresh = |worker: &mut P, look: usize, dial: f64| {
            let number = number.max(supply.fixed) + 1 + look;
            if supply.has_generator {
                return worker.generate(self.draw(number, dial)).map(Some);
            }
            let most = Ambition { reach: Ambition::TINY.reach, ..*lock(&self.ambition) };
            let varied = if supply.varies { self.vary(worker, number, most, false)? } else { None };
            Ok(varied.map(|(text, _)| Input {
                text,
                origin: "the search".into(),
                is_checked: true,
            }))
        };
        let mut shrinker = Shrinker::new(workers, first, &smaller);
        let standing = narrow(&mut shrinker, self.plan.shrink_time, &fresh);
        report.is_smaller = text::hash(&shrinker.best.input) != first_hash;
        report.fault = shrinker.fault.take().filter(|_| !cancel::requested());
        report.finding = Some((shrinker.best, standing));
    }
}
