//! What a search needs, and what it finds.

use crate::draw::{Recipe, Shaped};
use crate::fault::{Fault, Result};
use judge_core::grade::{Look, Panic, Run, Verdict};
use judge_core::text;

/// Which input to make. The same draw gives the same input.
#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u64,
    /// Counts from 0. Generators take turns by it.
    pub number: usize,
    /// From 0 for the smallest input to 1 for the largest. Only a model has a use for it.
    pub scale: f64,
}

impl Draw {
    /// A seed of its own, which fits an `int`. With the seed 1 these are 1, 2, 3 and so on.
    pub fn own_seed(self) -> u64 {
        // A prime above any number of runs, so that two searches share no seeds.
        const STRIDE: u64 = 1_000_003;
        let start = self.seed.wrapping_sub(1).wrapping_mul(STRIDE);
        1 + start.wrapping_add(self.number as u64) % (i32::MAX as u64 - 1)
    }
}

pub struct Input {
    pub text: Vec<u8>,
    /// Who made it, and from what.
    pub origin: String,
    /// Whether it has passed the validator already.
    pub is_checked: bool,
}

pub enum Legality {
    Legal,
    /// With who says so, and why.
    Illegal(String),
    /// There is no validator.
    Unknown,
}

pub enum Answer {
    /// `quick` if it took only a small part of the time allowed.
    Given { text: Vec<u8>, quick: bool },
    /// The reference, of this name, ran out of time or memory.
    TooSlow(String),
    /// The problem is interactive.
    NotNeeded,
}

/// Where a search's inputs come from.
#[derive(Clone, Copy, PartialEq)]
pub struct Supply {
    /// The first draws are this many fixed inputs.
    pub fixed: usize,
    /// Whether there are any after those.
    pub has_generator: bool,
    /// Whether the search is to make inputs of its own from samples too. That takes a validator.
    pub varies: bool,
}

/// One core's access to the generator, the validator, the reference and the solution. An error is
/// a fault of one of the first three, or of the checker, and says which.
pub trait Parts: Send {
    fn generate(&mut self, draw: Draw) -> Result<Input>;
    fn validate(&mut self, input: &[u8]) -> Result<Legality>;
    fn answer(&mut self, input: &[u8]) -> Result<Answer>;
    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run>;

    fn supply(&self) -> Supply {
        Supply { fixed: 0, has_generator: true, varies: false }
    }

    /// The inputs of the problem's smallest fixtures.
    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>> {
        Ok(Vec::new())
    }

    /// A costly input, from a part that knows the limits.
    fn shape(&mut self, _recipe: &Recipe) -> Result<Shaped> {
        Ok(Shaped::Lacking)
    }

    /// Where the solution's build with checks panics on an input, if there is one and it does.
    fn diagnose(&mut self, _input: &[u8], _look: Look) -> Result<Option<Panic>> {
        Ok(None)
    }

    /// Whether a run costs many times what one of compiled programs does.
    fn is_sluggish(&self) -> bool {
        false
    }
}

/// An input that the solution fails on.
#[derive(Clone)]
pub struct Finding {
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub run: Run,
}

impl Finding {
    /// The finding on a legal input, if the solution fails there with this verdict.
    pub fn on(parts: &mut impl Parts, input: Vec<u8>, verdict: Verdict) -> Result<Option<Self>> {
        let blame = |fault: Fault| fault.with_input(&input);
        let expected = match parts.answer(&input).map_err(blame)? {
            Answer::Given { text, .. } => Some(text),
            Answer::NotNeeded => None,
            Answer::TooSlow(_) => return Ok(None),
        };
        let run = parts.judge(&input, expected.as_deref()).map_err(blame)?;
        Ok((run.verdict() == verdict).then_some(Finding { input, expected, run }))
    }
}

/// How far a finding has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Shrunk,
    /// Shrinking ran out of time, or was interrupted.
    CutShort,
    /// With no validator it could not be edited, so it is the smallest that was generated.
    AsGenerated,
    /// The solution does not always fail on it.
    Flaky,
}

/// Orders inputs: by words, then by bytes.
pub fn size(input: &[u8]) -> (usize, usize) {
    (text::words(input).count(), input.len())
}
