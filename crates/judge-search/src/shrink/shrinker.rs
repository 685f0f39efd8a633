//! Tries steps, on all cores, and keeps each that is legal and still fails in the same way.

use super::derived::Derived;
use super::step::{Pass, Step, step};
use super::{cuts, loose_cuts, mutate, values};
use crate::deadline::Deadline;
use crate::fault::{Fault, Result};
use crate::input::{Structure, Table};
use crate::parts::{self, Finding, Legality, Parts, Progress};
use judge_core::run::{cancel, crew};
use judge_core::text;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

/// How many candidates may be tried. This counts work, not time, so that a seed repeats its finding.
const BUDGET: usize = 20_000;
/// A candidate counts once more for every so many bytes.
const BYTES_A_TRY: usize = 30_000;
/// What a run counts that goes on until a limit stops it.
const SLOW_RUN: usize = BUDGET / 8;
/// How many random steps are tried before a finding is left as it is: with quick parts, and with slow ones.
const MUTATIONS: usize = 2500;
const SLUGGISH_MUTATIONS: usize = 300;

pub struct Shrinker<'a> {
    pub first_input: Vec<u8>,
    pub best: Finding,
    /// The findings before that, if they are past a limit.
    earlier: Vec<Finding>,
    /// The first fault of a part. It costs only the input that brought it out.
    pub fault: Option<Fault>,
    pub workers: Vec<&'a mut dyn Parts>,
    /// When the phase that is going has to end.
    pub deadline: Deadline,
    progress: &'a (dyn Fn(Progress) + Sync),
    /// Hashes of the candidates so far.
    tried: HashSet<u64>,
    spent: usize,
}

/// A candidate that has been handed to a core.
struct Attempt {
    step: usize,
    hash: u64,
    /// The budget that is spent, with this one.
    spent: usize,
}

/// Every step that is kept lowers this.
fn order(input: &[u8]) -> ((usize, usize), &[u8]) {
    (parts::size(input), input)
}

impl<'a> Shrinker<'a> {
    pub fn new(
        workers: Vec<&'a mut dyn Parts>,
        best: Finding,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        progress(Progress::Shrinking(best.input.len()));
        Shrinker {
            first_input: best.input.clone(),
            best,
            earlier: Vec::new(),
            fault: None,
            workers,
            deadline: Deadline::never(),
            progress,
            tried: HashSet::new(),
            spent: 0,
        }
    }

    /// Tells whether it has come to an end by itself, and was not stopped by the clock or the budget.
    pub fn shrink(&mut self) -> bool {
        let mutations: Pass = match self.workers[0].is_sluggish() {
            true => |table, structure| mutate::mutations(table, structure, SLUGGISH_MUTATIONS),
            false => |table, structure| mutate::mutations(table, structure, MUTATIONS),
        };
        loop {
            // Mutations are a bonus, so an input that only they were left for counts as shrunk.
            let is_done = self.shrink_by_passes();
            if !self.run(mutations) {
                return is_done;
            }
        }
    }

    /// The same without mutations.
    pub fn shrink_by_passes(&mut self) -> bool {
        let passes: [Pass; 6] = [
            cuts::likely,
            cuts::counted,
            loose_cuts::uncounted,
            values::sweeps,
            values::nudges,
            values::small_runs,
        ];
        // Any success may open the way for a bolder pass.
        while passes.into_iter().any(|pass| self.run(pass)) {}
        self.can_go_on()
    }

    fn can_go_on(&self) -> bool {
        self.spent < BUDGET && !is_past(self.deadline)
    }

    /// Goes once through the steps of a pass, and tells whether any worked. After one has, the list
    /// is made anew, and the pass goes on from the same place in it.
    fn run(&mut self, pass: Pass) -> bool {
        let mut done = 0;
        let mut has_worked = false;
        while self.can_go_on() {
            let Some(table) = Table::new(&self.best.input) else { break };
            let structure = Structure::new(&table);
            let steps = with_derived(pass(&table, &structure).into_iter().skip(done), &table);
            let Some(index) = self.try_steps(&steps) else { break };
            done += index;
            has_worked = true;
        }
        has_worked
    }

    /// Gives the number of the first step that works.
    fn try_steps(&mut self, steps: &[(usize, Step)]) -> Option<usize> {
        let best = self.best.input.clone();
        let bound = order(&best);
        let failure = self.best.failure();
        let mut tried = std::mem::take(&mut self.tried);
        let mut attempts: Vec<Attempt> = Vec::new();
        let mut spent = self.spent;
        let deadline = self.deadline;
        let steps = steps.iter().take_while(|_| !is_past(deadline));
        let candidates = steps.filter_map(|(number, make)| {
            if spent >= BUDGET {
                return None;
            }
            let input = make()?.text();
            let hash = text::hash(&input);
            if order(&input) >= bound || !tried.insert(hash) {
                return None;
            }
            spent += 1 + input.len() / BYTES_A_TRY;
            attempts.push(Attempt { step: *number, hash, spent });
            Some(input)
        });
        let found = self.first(candidates, |worker, input| match worker.validate(&input) {
            Ok(Legality::Legal) => failure.on(worker, input),
            Ok(_) => Ok(None),
            Err(fault) => Err(fault.with_input(&input)),
        });
        // Cores run ahead of the step that works. What they tried there is forgotten, so that the
        // result does not depend on their number.
        for ahead in attempts.drain(found.map_or(attempts.len(), |found| found + 1)..) {
            tried.remove(&ahead.hash);
        }
        self.tried = tried;
        self.spent = attempts.last().map_or(self.spent, |last| last.spent);
        if found.is_some() && failure.verdict.is_limit() {
            self.spent += SLOW_RUN;
        }
        found.map(|found| attempts[found].step)
    }

    /// Keeps the finding of the first item that gives one, and gives that item's index.
    pub(crate) fn first<I>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        attempt: impl Fn(&mut dyn Parts, I) -> Result<Option<Finding>> + Sync,
    ) -> Option<usize> {
        let deadline = self.deadline;
        let first_fault = Mutex::new(&mut self.fault);
        let items = items.take_while(|_| !is_past(deadline));
        let (index, finding) = crew::first(&mut self.workers, items, |worker, item| {
            attempt(*worker, item).unwrap_or_else(|fault| {
                crew::lock(&first_fault).get_or_insert(fault);
                None
            })
        })?;
        (self.progress)(Progress::Shrinking(finding.input.len()));
        let before = std::mem::replace(&mut self.best, finding);
        self.earlier.extend(before.run.verdict().is_limit().then_some(before));
        Some(index)
    }

    /// Undoes the last step of an input that is past a limit, and tells whether there was one.
    pub fn step_back(&mut self) -> bool {
        self.earlier.pop().map(|before| self.best = before).is_some()
    }
}

/// Numbers the steps. If the input has a derived number, each step comes first with that restored.
fn with_derived<'a>(
    steps: impl Iterator<Item = Step<'a>>,
    table: &Table,
) -> Vec<(usize, Step<'a>)> {
    let Some(derived) = Derived::find(table) else {
        return steps.enumerate().collect();
    };
    let both = |(number, make): (usize, Step<'a>)| {
        let plain = Arc::new(make);
        let shared = plain.clone();
        [(number, step(move || derived.restore(shared()?))), (number, step(move || plain()))]
    };
    steps.enumerate().flat_map(both).collect()
}

fn is_past(deadline: Deadline) -> bool {
    deadline.is_past() || cancel::requested()
}
