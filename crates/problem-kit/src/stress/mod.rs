//! Searches for an input on which a program and a model's brute force disagree, and shrinks it.

mod candidates;
pub mod protocol;

use crate::Verdict;
use crate::model::{Dice, Model};
use anyhow::{Result, anyhow};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What shrinking may spend. It counts work, not time, so that a seed repeats its finding.
const BUDGET: usize = 6000 * RUN;
/// The budget is in bytes of input made, and a run counts as this many.
const RUN: usize = 50_000;
/// What a run that goes on until a limit stops it takes from that budget.
const SLOW_RUN: usize = 800 * RUN;
/// How many more inputs are generated in search of a smaller start.
const SECOND_LOOK: usize = 3000;

/// The program under test.
pub trait Subject {
    /// Hears of each input before the brute force does, which may never return.
    fn announce(&mut self, _input: &str) -> Result<()> {
        Ok(())
    }

    /// Runs the program on an input, and judges it against the brute force's answer.
    fn judge(&mut self, input: &str, expected: &str) -> Result<Verdict>;
}

/// A function of the model, such as a known mistake, can stand in for a program. It is compared
/// token by token.
impl<M: Model> Subject for fn(&M) -> String {
    fn judge(&mut self, input: &str, expected: &str) -> Result<Verdict> {
        let model = M::read(input)?;
        Ok(match guarded("function", input, || self(&model)) {
            Ok(output) if output.split_whitespace().eq(expected.split_whitespace()) => Verdict::AC,
            Ok(_) => Verdict::WA,
            Err(_) => Verdict::RE,
        })
    }
}

/// An input that the program fails on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The input, as small as it could be made.
    pub input: String,
    /// The brute force's answer.
    pub expected: String,
    /// How the program fails.
    pub verdict: Verdict,
}

/// Tries `runs` inputs, from the smallest size to the largest. An error is a fault of the model.
pub fn search<M: Model>(
    seed: u64,
    runs: usize,
    subject: &mut impl Subject,
) -> Result<Option<Finding>> {
    let mut search =
        Search { subject, seeds: fastrand::Rng::with_seed(seed), tried: HashSet::new(), spent: 0 };
    for run in 1..=runs {
        // Most mistakes show on small inputs, so most runs are small. The last 2% are the largest.
        let dial = (run as f64 / runs as f64 / 0.98).powi(2);
        let (input, model) = search.generate::<M>(dial)?;
        if let Some(finding) = search.attempt(input, &model, false)? {
            return search.minimise::<M>(finding, dial).map(Some);
        }
    }
    Ok(None)
}

/// Runs a part of a model, with a panic as an error that shows the input.
pub(crate) fn guarded<T>(part: &str, input: &str, call: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        fault(format!("the model's {part} panicked: {}", message.unwrap_or("no message")), input)
    })
}

/// A model may leave out its output's last line end.
pub(crate) fn end_line(output: &mut String) {
    if !output.is_empty() && !output.ends_with('\n') {
        output.push('\n');
    }
}

fn fault(what: String, input: &str) -> anyhow::Error {
    if input.is_empty() { anyhow!(what) } else { anyhow!("{what}\ninput:\n{input}") }
}

struct Search<'a, S> {
    subject: &'a mut S,
    seeds: fastrand::Rng,
    /// The hashes of the inputs that shrinking has run.
    tried: HashSet<u64>,
    spent: usize,
}

impl<S: Subject> Search<'_, S> {
    fn generate<M: Model>(&mut self, dial: f64) -> Result<(String, M)> {
        let mut dice = Dice::new(self.seeds.u64(..), dial);
        let input = guarded("generator", "", || M::generate(&mut dice))?;
        match guarded("parser", &input, || M::read(&input))? {
            Ok(model) => Ok((input, model)),
            Err(violation) => {
                Err(fault(format!("the model's generator broke the limits: {violation}"), &input))
            }
        }
    }

    fn attempt<M: Model>(
        &mut self,
        input: String,
        model: &M,
        shrinking: bool,
    ) -> Result<Option<Finding>> {
        self.subject.announce(&input)?;
        let mut expected = guarded("brute force", &input, || model.brute_force())?;
        end_line(&mut expected);
        let verdict = self.subject.judge(&input, &expected)?;
        let slow = matches!(verdict, Verdict::TLE | Verdict::MLE | Verdict::OLE);
        self.spent += usize::from(shrinking) * if slow { SLOW_RUN } else { RUN + 20 * input.len() };
        Ok((verdict != Verdict::AC).then_some(Finding { input, expected, verdict }))
    }

    /// The finding on an input, if it is valid and new, and fails in the same way.
    fn retry<M: Model>(&mut self, input: String, verdict: Verdict) -> Result<Option<Finding>> {
        let Ok(model) = guarded("parser", &input, || M::read(&input))? else {
            return Ok(None);
        };
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        if !self.tried.insert(hasher.finish()) {
            return Ok(None);
        }
        Ok(self.attempt(input, &model, true)?.filter(|finding| finding.verdict == verdict))
    }

    /// Shrinking can end in a corner, so smaller fresh inputs get a second look.
    fn minimise<M: Model>(&mut self, finding: Finding, dial: f64) -> Result<Finding> {
        let size = |input: &str| input.split_ascii_whitespace().count();
        let mut best = self.shrink::<M>(finding)?;
        for run in 0..SECOND_LOOK {
            if self.spent >= BUDGET {
                break;
            }
            let (input, _) = self.generate::<M>(dial.min(0.3) * run as f64 / SECOND_LOOK as f64)?;
            if size(&input) < size(&best.input)
                && let Some(smaller) = self.retry::<M>(input, best.verdict)?
            {
                best = self.shrink::<M>(smaller)?;
            }
        }
        Ok(best)
    }

    /// Goes through each kind of step, staying on one that works, until a whole round changes nothing.
    fn shrink<M: Model>(&mut self, mut best: Finding) -> Result<Finding> {
        loop {
            let before = best.input.clone();
            for kind in candidates::KINDS {
                let mut done = 0;
                'again: loop {
                    let table = candidates::Table::new(&best.input);
                    for (index, step) in kind(&table).into_iter().enumerate().skip(done) {
                        for input in table.after(&step) {
                            self.spent += input.len();
                            if self.spent >= BUDGET {
                                return Ok(best);
                            }
                            if let Some(smaller) = self.retry::<M>(input, best.verdict)? {
                                (best, done) = (smaller, if step.cuts() { 0 } else { index });
                                continue 'again;
                            }
                        }
                    }
                    break;
                }
            }
            if best.input == before {
                return Ok(best);
            }
        }
    }
}
