//! Generates inputs until the solution fails on one, and then makes that one small.

use super::coverage::{Coverage, Sample};
use super::pace::{Bulk, Pace};
use super::parts::{
    self, Answer, Draw, Finding, Input, Legality, NoReference, Parts, Standing, with_input,
};
use super::shrink::Shrinker;
use crate::grade::Verdict;
use crate::run::{cancel, crew};
use crate::text;
use anyhow::{Result, anyhow, bail};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The validator sees this many inputs at the start, every eighth after them, and any that fails.
const VALIDATED: usize = 100;
/// How many more inputs are generated in search of a smaller failure.
const SECOND_LOOK: usize = 1500;
/// A finding of more bytes than this gets its second look first: a fresh small one is far cheaper
/// than shrinking.
const BULKY: usize = 2000;
/// How often a finding has to fail again.
const REPEATS: usize = 2;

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
    /// A part that broke after the finding was made.
    pub fault: Option<anyhow::Error>,
}

/// The dial sweeps from the smallest size to the largest again and again, more slowly each time. So
/// a search that is cut short has seen all sizes. Most mistakes show on small inputs, so most are small.
fn dial(number: usize, runs: usize) -> f64 {
    let (mut start, mut length) = (0, 100);
    while start + length <= number {
        (start, length) = (start + length, (2 * length).min(600));
    }
    ((number - start + 1) as f64 / length.min(runs) as f64 / 0.98).powi(2).min(1.0)
}

/// An error is a fault of one of the parts. Being cancelled is none: the report has what was found.
pub fn hunt<P: Parts>(
    workers: &mut [P],
    plan: &Plan,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    let hunt = Hunt { plan, pace: Mutex::default(), samples: Mutex::default(), progress };
    let deadline = plan.search_time.map(|time| Instant::now() + time);
    let mut report = Report::default();
    let numbers = (0..plan.runs).take_while(|_| {
        report.is_cut_short = deadline.is_some_and(|end| Instant::now() >= end);
        !report.is_cut_short
    });
    let found =
        crew::first(workers, numbers, |worker, number| hunt.trial(worker, number).transpose());

    let last = found.as_ref().map_or(usize::MAX, |&(number, _)| number);
    for (_, sample) in lock(&hunt.samples).drain(..).filter(|&(number, _)| number <= last) {
        report.coverage.add(sample);
    }
    report.ceiling = lock(&hunt.pace).ceiling();
    match found {
        Some((_, Err(_))) if cancel::requested() => {}
        Some((_, Err(fault))) => return Err(fault),
        Some((number, Ok(finding))) => hunt.minimise(workers, number, finding, &mut report),
        None if report.coverage.runs == 0 => {
            let slow = lock(&hunt.pace).never_answered();
            return Err(slow.unwrap_or(anyhow!("there was no input to try")));
        }
        None => {}
    }
    Ok(report)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a worker panicked")
}

struct Hunt<'a> {
    plan: &'a Plan,
    pace: Mutex<Pace>,
    samples: Mutex<Vec<(usize, Sample)>>,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Hunt<'_> {
    fn draw(&self, number: usize, dial: f64) -> Draw {
        let top = lock(&self.pace).top_dial.unwrap_or(1.0);
        Draw { seed: self.plan.seed, number, dial: dial * top }
    }

    fn trial(&self, worker: &mut impl Parts, number: usize) -> Result<Option<Finding>> {
        let draw = self.draw(number, dial(number, self.plan.runs));
        let mut input = worker.generate(draw)?;
        (self.progress)(Progress::Ran);
        if number < VALIDATED || number.is_multiple_of(8) {
            insist(worker, &mut input)?;
        }
        let mut tried = self.attempt(worker, &input, draw);
        if !matches!(tried, Ok(None)) && !input.is_checked {
            // Whatever went wrong may be the input's fault.
            let raw = input.text.clone();
            insist(worker, &mut input)?;
            if input.text != raw {
                tried = self.attempt(worker, &input, draw);
            }
        }
        tried.map_err(|fault| match fault.is::<NoReference>() {
            true => fault,
            false => anyhow!(
                "{fault:#}\nthe last input came from {}",
                input.origin.trim_end_matches(',')
            ),
        })
    }

    fn attempt(
        &self,
        worker: &mut impl Parts,
        input: &Input,
        draw: Draw,
    ) -> Result<Option<Finding>> {
        let (text, bulk) = (&input.text, Bulk::of(&input.text));
        if !lock(&self.pace).admits(bulk) {
            return Ok(None);
        }
        let expected = match worker.answer(text).map_err(|error| with_input(error, text))? {
            Answer::TooSlow(name) => {
                return lock(&self.pace).was_slow(name, text, draw.dial).map(|()| None);
            }
            Answer::NotNeeded => None,
            Answer::Given { text, quick: false } => Some(text),
            Answer::Given { text, quick: true } => {
                lock(&self.pace).was_quick(bulk).map(|()| Some(text))?
            }
        };
        let run =
            worker.judge(text, expected.as_deref()).map_err(|error| with_input(error, text))?;
        lock(&self.samples).push((draw.number, Sample::new(text, &run)));
        Ok((run.verdict() != Verdict::AC).then(|| Finding { input: text.clone(), expected, run }))
    }

    fn minimise<P: Parts>(
        &self,
        workers: &mut [P],
        number: usize,
        first: Finding,
        report: &mut Report,
    ) {
        report.first_length = first.input.len();
        (self.progress)(Progress::Shrinking(first.input.len()));
        let deadline = self.plan.shrink_time.map(|time| Instant::now() + time);
        let smaller = |length| (self.progress)(Progress::Shrinking(length));
        let mut shrinker = Shrinker::new(workers, first, deadline, &smaller);
        let standing = self.narrow(&mut shrinker, number);
        report.fault = shrinker.fault.take().filter(|_| !cancel::requested());
        report.finding = Some((shrinker.best, standing));
    }

    fn narrow<P: Parts>(&self, shrinker: &mut Shrinker<P>, number: usize) -> Standing {
        if is_flaky(shrinker) {
            return Standing::Flaky;
        }
        let unchecked =
            matches!(shrinker.workers[0].validate(&shrinker.best.input), Ok(Legality::Unknown));
        let looks = if shrinker.workers[0].is_sluggish() { SECOND_LOOK / 5 } else { SECOND_LOOK };
        // Shrinking can end in a corner, so fresh inputs get a look too, the smallest first.
        let draw = |look| self.draw(number + 1 + look, 0.3 * look as f64 / looks as f64);
        let mut draws = (0..looks).map(draw);
        if unchecked {
            while second_look(shrinker, &mut draws) {}
        } else {
            while shrinker.best.input.len() > BULKY
                && second_look(shrinker, &mut draws.clone().take(looks / 5))
            {}
            shrinker.shrink();
            while second_look(shrinker, &mut draws) {
                shrinker.shrink();
            }
        }
        match () {
            () if is_flaky(shrinker) => Standing::Flaky,
            () if unchecked => Standing::AsGenerated,
            () if shrinker.is_cut_short() => Standing::CutShort,
            () => Standing::Shrunk,
        }
    }
}

/// Takes the first of these draws that is smaller than the finding and fails too, if one does. Only
/// the draws up to that one are used up.
fn second_look<P: Parts>(
    shrinker: &mut Shrinker<P>,
    draws: &mut (impl Iterator<Item = Draw> + Clone + Send),
) -> bool {
    let (size, verdict) = (parts::size(&shrinker.best.input), shrinker.best.run.verdict());
    let found = shrinker.first(draws.clone(), |worker, draw| {
        let mut input = match worker.generate(draw) {
            Ok(input) if parts::size(&input.text) < size => input,
            Ok(_) => return Ok(None),
            // A search of fixed inputs alone has nothing more to draw.
            Err(_) if !worker.can_generate() => return Ok(None),
            Err(fault) => return Err(fault),
        };
        insist(worker, &mut input)?;
        Finding::on(worker, input.text, verdict)
    });
    found.and_then(|index| draws.nth(index)).is_some()
}

fn is_flaky<P: Parts>(shrinker: &mut Shrinker<P>) -> bool {
    let Finding { input, expected, run } = &shrinker.best;
    // One more run to a limit is enough to wait for.
    (0..if run.verdict().is_limit() { 1 } else { REPEATS }).any(|_| {
        let again = shrinker.workers[0].judge(input, expected.as_deref());
        again.is_ok_and(|again| again.verdict() == Verdict::AC)
    })
}

/// An input that breaks the limits is its maker's fault. One that only has stray spaces at the ends
/// of its lines, which a strict validator minds, is mended.
pub(super) fn insist(worker: &mut impl Parts, input: &mut Input) -> Result<()> {
    if std::mem::replace(&mut input.is_checked, true) {
        return Ok(());
    }
    let Legality::Illegal(why) =
        worker.validate(&input.text).map_err(|it| with_input(it, &input.text))?
    else {
        return Ok(());
    };
    let lines = text::trimmed_lines(&input.text);
    let trimmed: Vec<u8> = lines.flat_map(|line| [line, b"\n"]).flatten().copied().collect();
    if trimmed != input.text && matches!(worker.validate(&trimmed)?, Legality::Legal) {
        input.text = trimmed;
        return Ok(());
    }
    bail!(with_input(anyhow!("{} made an input that {why}", input.origin), &input.text))
}
