//! A search's own inputs, made from the samples: most by their form, and some by a small edit of one.
//!
//! A validator may be slow, so the form is learnt in stages, each when it is first needed. Most mistakes
//! are found before the second.

use crate::deadline::Deadline;
use crate::draw::Recipe;
use crate::fault::{Fault, Result};
use crate::form::{Confirmed, Oracle};
use crate::input::{Structure, Table};
use crate::parts::Parts;
use crate::samples;
use crate::shrink::mutate;
use fastrand::Rng;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// So many inputs have only the ranges of the samples.
const ROUGH_DRAWS: usize = 12;
/// The most words in an input while the limits are learnt for small ones.
const SMALL_WORDS: usize = 20_000;
/// One draw in so many is an edit. Only a sample of up to this many bytes is edited.
const EDITS_ONE_IN: u8 = 5;
const LARGEST_EDITED: usize = 600;
const EDIT_ATTEMPTS: usize = 4;

/// What has been learnt at one stage. There is nothing if no form reads the samples.
type Stage = OnceLock<Result<Option<Confirmed>>>;

pub struct Varier {
    /// Legal inputs.
    samples: Vec<Vec<u8>>,
    /// The cuts of each, which are slow to make.
    cuts: Vec<OnceLock<Vec<Table>>>,
    /// When learning has to end.
    deadline: Deadline,
    was_late: AtomicBool,
    rough: Stage,
    exact: Stage,
}

fn learnt(
    stage: &Stage,
    learn: impl FnOnce() -> Result<Option<Confirmed>>,
) -> Result<Option<&Confirmed>> {
    stage.get_or_init(learn).as_ref().map(Option::as_ref).map_err(Fault::clone)
}

impl Varier {
    pub fn new(parts: &mut dyn Parts, seed: u64, deadline: Deadline) -> Result<Self> {
        let samples = samples::gather(parts, seed)?.legal;
        Ok(Varier {
            cuts: vec![OnceLock::new(); samples.len()],
            samples,
            deadline,
            was_late: AtomicBool::new(false),
            rough: Stage::new(),
            exact: Stage::new(),
        })
    }

    pub fn is_sample(&self, input: &[u8]) -> bool {
        self.samples.iter().any(|sample| sample.trim_ascii_end() == input.trim_ascii_end())
    }

    fn rough(&self, parts: &mut dyn Parts) -> Result<Option<&Confirmed>> {
        learnt(&self.rough, || {
            let form = Confirmed::new(&self.samples, &mut Oracle::new(parts, self.deadline))?;
            Ok(form.map(|form| self.without_late_doubts(form)))
        })
    }

    /// The form with its ranges and constraints. `None` if no form reads the samples.
    pub fn exact(&self, parts: &mut dyn Parts) -> Result<Option<&Confirmed>> {
        learnt(&self.exact, || {
            let Some(rough) = self.rough(parts)? else { return Ok(None) };
            let oracle = &mut Oracle::new(parts, self.deadline);
            let mut form = rough.clone().refine(oracle)?;
            let base = Recipe { most_words: SMALL_WORDS, ..Recipe::new(1) };
            form.find_limits(&base, oracle)?;
            Ok(Some(self.without_late_doubts(form)))
        })
    }

    /// Past the deadline the oracle refuses everything, so what looks stuck may not be.
    fn without_late_doubts(&self, mut form: Confirmed) -> Confirmed {
        if self.deadline.is_past() {
            self.was_late.store(true, Relaxed);
            form.stuck.clear();
        }
        form
    }

    /// Whether the clock has cut learning short.
    pub fn was_late(&self) -> bool {
        self.was_late.load(Relaxed)
    }

    /// Whether some list keeps a rule that has not been learnt, so that its values are mostly the samples'.
    pub fn has_unknown_rule(&self) -> bool {
        !self.was_late()
            && matches!(self.exact.get(), Some(Ok(Some(form))) if form.has_unknown_rule)
    }

    /// A small legal input. `turn` counts our own draws.
    pub fn small(
        &self,
        turn: usize,
        seed: u64,
        scale: f64,
        parts: &mut dyn Parts,
    ) -> Result<Option<Vec<u8>>> {
        let mut rng = Rng::with_seed(seed);
        let learnt = if turn < ROUGH_DRAWS { self.rough(parts)? } else { self.exact(parts)? };
        let oracle = &mut Oracle::new(parts, Deadline::never());
        if let Some(form) = learnt
            && rng.u8(..EDITS_ONE_IN) > 0
            && let Some(input) = form.small(scale, &mut rng, oracle)?
        {
            return Ok(Some(input));
        }
        for _ in 0..EDIT_ATTEMPTS {
            if let Some(table) = self.edited(&mut rng)
                && oracle.allows(&table.text())?
            {
                return Ok(Some(table.text()));
            }
        }
        Ok(None)
    }

    /// A legal input whose sizes are 1 or 2 if they can be, by what has been learnt so far.
    pub fn tiny(&self, turn: usize, seed: u64, parts: &mut dyn Parts) -> Result<Option<Vec<u8>>> {
        let Some(Ok(Some(form))) = self.exact.get().or(self.rough.get()) else {
            return Ok(None);
        };
        let form = form.with_sizes_up_to(if turn == 0 { 1 } else { 2 });
        form.small(0.0, &mut Rng::with_seed(seed), &mut Oracle::new(parts, Deadline::never()))
    }

    /// Whether it has turned out that no form reads the samples, so that they were only edited.
    pub fn is_formless(&self) -> bool {
        matches!(self.rough.get(), Some(Ok(None)))
    }

    /// A sample, perhaps cut or with a line doubled, with a few words like their neighbours.
    fn edited(&self, rng: &mut Rng) -> Option<Table> {
        let (sample, cuts) = rng.choice(self.samples.iter().zip(&self.cuts))?;
        let sample =
            Some(sample).filter(|it| it.len() <= LARGEST_EDITED).and_then(|it| Table::new(it))?;
        let cut = || mutate::smaller_tables(&sample, &Structure::new(&sample));
        let mut table = sample.clone();
        match rng.u8(..4) {
            0 => table = rng.choice(cuts.get_or_init(cut))?.clone(),
            1 => {
                let [from, to] = [(); 2].map(|()| rng.choice(0..table.lines.len()));
                table.lines[to?] = table.lines[from?].clone();
            }
            _ => {}
        }
        let free = Structure::new(&table).free_places(&table);
        for _ in 0..rng.usize(1..=3) {
            let place = *rng.choice(&free)?;
            table.set(place, mutate::redraw(&table, &sample, place, rng)?);
        }
        Some(table)
    }
}
