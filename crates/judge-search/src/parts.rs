//! What a search needs, and what it finds.

use crate::draw::{Recipe, Shaped};
use crate::fault::Result;
use judge_core::grade::{Judgement, Look, Panic, Run, Verdict};
use judge_core::text;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// An input of more bytes than this is bulky.
const BULKY: usize = 2000;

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

#[derive(Clone)]
pub enum Answer {
    /// With the reference's CPU time.
    Given { text: Vec<u8>, took: Duration },
    /// The reference, of this name, ran out of time or memory.
    TooSlow(String),
    /// An interactor or a checker judges the output without one.
    NotNeeded,
    /// Nothing judges the output.
    Lacking,
}

impl Answer {
    pub fn text(&self) -> Option<&[u8]> {
        if let Answer::Given { text, .. } = self { Some(text) } else { None }
    }

    pub fn judges_output(&self) -> bool {
        matches!(self, Answer::Given { .. } | Answer::NotNeeded)
    }
}

/// What a model has read under one name: values, or the lengths of words.
#[derive(Deserialize, Serialize)]
pub struct Measure {
    pub name: String,
    /// Where the first of them starts in the input.
    pub offset: usize,
    pub greatest: usize,
    /// Whether one of them is at the top of its range.
    pub is_at_limit: bool,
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
    pub has_reference: bool,
}

/// One core's access to the generator, the validator, the reference and the solution. An error is
/// a fault of one of the first three, or of the checker, and says which.
pub trait Parts: Send {
    fn generate(&mut self, draw: Draw) -> Result<Input>;
    fn validate(&mut self, input: &[u8]) -> Result<Legality>;
    fn answer(&mut self, input: &[u8]) -> Result<Answer>;
    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run>;

    fn supply(&self) -> Supply {
        Supply { fixed: 0, has_generator: true, varies: false, has_reference: true }
    }

    /// The inputs of the problem's smallest fixtures.
    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>> {
        Ok(Vec::new())
    }

    /// A costly input, from a part that knows the limits.
    fn shape(&mut self, _recipe: &Recipe) -> Result<Shaped> {
        Ok(Shaped::Lacking)
    }

    /// What a model reads in a legal input, if there is a model.
    fn measure(&mut self, _input: &[u8]) -> Result<Vec<Measure>> {
        Ok(Vec::new())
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

/// What a search is doing.
pub enum Progress<'a> {
    Ran,
    /// What is being done among the large inputs.
    Large(&'a str),
    /// A failure has been found. The smallest so far has this many bytes.
    Shrinking(usize),
}

/// An input that the solution fails on.
#[derive(Clone)]
pub struct Finding {
    pub input: Vec<u8>,
    pub answer: Answer,
    pub run: Run,
}

/// Runs the solution on a legal input. Where nothing judges its output, an overflow shows only in the build
/// with checks.
pub fn trial(parts: &mut dyn Parts, input: &[u8], answer: &Answer) -> Result<Run> {
    let mut run = parts.judge(input, answer.text()).map_err(|fault| fault.with_input(input))?;
    if run.verdict() == Verdict::AC && !answer.judges_output() {
        run.panic = parts.diagnose(input, run.look())?;
        if run.panic.is_some() {
            let reason =
                "a panic in the build with checks, which a judge's build passes over in silence";
            run.judgement = Judgement::new(Verdict::RE, reason);
        }
    }
    Ok(run)
}

/// The way in which a finding fails, which a smaller one has to keep.
#[derive(Clone, Copy)]
pub struct Failure {
    pub verdict: Verdict,
    /// A failure that showed without an answer needs none, and the reference may be too slow to give it.
    needs_answer: bool,
}

impl Failure {
    /// The finding on a legal input, if the solution fails there in this way.
    pub fn on(self, parts: &mut dyn Parts, input: Vec<u8>) -> Result<Option<Finding>> {
        let answer = match self.needs_answer {
            true => parts.answer(&input).map_err(|fault| fault.with_input(&input))?,
            false => Answer::Lacking,
        };
        if let Answer::TooSlow(_) = answer {
            return Ok(None);
        }
        let run = trial(parts, &input, &answer)?;
        Ok((run.verdict() == self.verdict).then_some(Finding { input, answer, run }))
    }
}

impl Finding {
    pub fn failure(&self) -> Failure {
        Failure { verdict: self.run.verdict(), needs_answer: self.answer.judges_output() }
    }

    /// Whether it is too large to read.
    pub fn is_bulky(&self) -> bool {
        self.input.len() > BULKY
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
    /// It stays bulky, since the solution fails only on large inputs.
    Large,
    /// The solution does not always fail on it.
    Flaky,
}

/// Orders inputs: by words, then by bytes.
pub fn size(input: &[u8]) -> (usize, usize) {
    (text::words(input).count(), input.len())
}
