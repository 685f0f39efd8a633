//! Tries steps, on all cores, and keeps each that is legal and still fails in the same way.

use super::outline::Outline;
use super::step::Step;
use super::{cuts, shake, values};
use crate::run::{cancel, crew};
use crate::search::parts::{self, Finding, Legality, Parts, with_input};
use crate::search::table::Table;
use crate::text;
use anyhow::Result;
use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Instant;

/// How many candidates may be tried. This counts work, not time, so that a seed repeats its finding.
const BUDGET: usize = 20_000;
/// A candidate counts once more for every so many bytes.
const BYTES_A_TRY: usize = 4000;
/// What a run counts that goes on until a limit stops it.
const SLOW_RUN: usize = BUDGET / 8;
/// How many random steps are tried before a finding is left as it is.
const SHAKES: usize = 2500;

type Kind = for<'a> fn(&'a Table, &'a Outline) -> Vec<Step<'a>>;

pub struct Shrinker<'a, P> {
    pub best: Finding,
    /// The first fault of a part. It costs only the input that brought it out.
    pub fault: Option<anyhow::Error>,
    pub workers: &'a mut [P],
    deadline: Option<Instant>,
    /// Hears the length of each smaller finding.
    progress: &'a (dyn Fn(usize) + Sync),
    tried: HashSet<u64>,
    spent: usize,
}

/// Every step that is kept lowers this, so shrinking ends.
fn order(input: &[u8]) -> ((usize, usize), &[u8]) {
    (parts::size(input), input)
}

impl<'a, P: Parts> Shrinker<'a, P> {
    pub fn new(
        workers: &'a mut [P],
        best: Finding,
        deadline: Option<Instant>,
        progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        Shrinker { best, fault: None, workers, deadline, progress, tried: HashSet::new(), spent: 0 }
    }

    pub fn is_cut_short(&self) -> bool {
        is_past(self.deadline)
    }

    pub fn shrink(&mut self) {
        let shakes: Kind = match self.workers[0].is_sluggish() {
            true => |table, outline| shake::shakes(table, outline, SHAKES / 8),
            false => |table, outline| shake::shakes(table, outline, SHAKES),
        };
        let kinds: [Kind; 5] =
            [cuts::counted, cuts::uncounted, values::sweeps, values::nudges, shakes];
        // Any success may open the way for a bolder kind.
        while kinds.into_iter().any(|kind| self.pass(kind)) {}
    }

    /// Goes once through the steps of a kind, and tells whether any worked. After one has, the list
    /// is made anew, and the pass goes on from the same place in it.
    fn pass(&mut self, kind: Kind) -> bool {
        let (mut done, mut has_worked) = (0, false);
        while self.spent < BUDGET && !self.is_cut_short() {
            let Some(table) = Table::new(&self.best.input) else { break };
            let outline = Outline::new(&table);
            let steps = kind(&table, &outline);
            let Some(index) = self.try_steps(steps.get(done..).unwrap_or_default()) else { break };
            (done, has_worked) = (done + index, true);
        }
        has_worked
    }

    /// The index of the first step that works.
    fn try_steps(&mut self, steps: &[Step]) -> Option<usize> {
        let (best, verdict) = (self.best.input.clone(), self.best.run.verdict());
        let (bound, known, deadline) =
            (order(&best), std::mem::take(&mut self.tried), self.deadline);
        // Cores run ahead of the step that works. What they tried there is forgotten, so that the
        // result does not depend on their number.
        let (mut log, mut fresh, mut spent) = (Vec::new(), HashSet::new(), self.spent);
        let steps = steps.iter().enumerate().take_while(|_| !is_past(deadline));
        let candidates = steps.filter_map(|(index, step)| {
            let input = Some(step).filter(|_| spent < BUDGET)?()?.text();
            let hash = text::hash(&input);
            if known.contains(&hash) || !fresh.insert(hash) || order(&input) >= bound {
                return None;
            }
            spent += 1 + input.len() / BYTES_A_TRY;
            log.push((index, hash, spent));
            Some(input)
        });
        let found = self.first(candidates, |worker, input| match worker.validate(&input) {
            Ok(Legality::Legal) => Finding::on(worker, input, verdict),
            Ok(_) => Ok(None),
            Err(fault) => Err(with_input(fault, &input)),
        });
        log.truncate(found.map_or(log.len(), |found| found + 1));
        self.tried = known;
        self.tried.extend(log.iter().map(|&(_, hash, _)| hash));
        self.spent = log.last().map_or(self.spent, |&(_, _, spent)| spent);
        self.spent += if found.is_some() && verdict.is_limit() { SLOW_RUN } else { 0 };
        found.map(|found| log[found].0)
    }

    /// Keeps the finding of the first item that gives one, and gives that item's index.
    pub(in crate::search) fn first<I>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        attempt: impl Fn(&mut P, I) -> Result<Option<Finding>> + Sync,
    ) -> Option<usize> {
        let (fault, deadline) = (Mutex::new(&mut self.fault), self.deadline);
        let note = |error| fault.lock().ok().map(|mut fault| _ = fault.get_or_insert(error));
        let items = items.take_while(|_| !is_past(deadline));
        let (index, finding) = crew::first(self.workers, items, |worker, item| {
            attempt(worker, item).map_err(note).ok()?
        })?;
        (self.progress)(finding.input.len());
        self.best = finding;
        Some(index)
    }
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline) || cancel::requested()
}
