//! A problem made of functions, which stands in for the programs of a search.

use anyhow::Result;
use fastrand::Rng;
use judge_core::grade::{Run, Verdict};
use judge_core::search::{self, Answer, Draw, Input, Legality, Parts, Plan, Report};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The numbers of each line.
pub type Lines = Vec<Vec<i64>>;

pub fn numbers(input: &str) -> Lines {
    input
        .lines()
        .map(|line| line.split_whitespace().map(|word| word.parse().unwrap_or(-1)).collect())
        .collect()
}

pub fn text(lines: Lines) -> String {
    lines
        .iter()
        .map(|line| Vec::from_iter(line.iter().map(i64::to_string)).join(" ") + "\n")
        .collect()
}

#[derive(Clone, Copy)]
pub struct Toy {
    pub generate: fn(&mut Rng) -> String,
    pub is_legal: Option<fn(&str) -> bool>,
    /// Whether the solution is wrong on a legal input.
    pub fails: fn(&str) -> bool,
    pub is_too_slow: fn(&str) -> bool,
}

impl Toy {
    pub fn new(
        generate: fn(&mut Rng) -> String,
        is_legal: fn(&str) -> bool,
        fails: fn(&str) -> bool,
    ) -> Self {
        Toy { generate, is_legal: Some(is_legal), fails, is_too_slow: |_| false }
    }

    /// The report, and how often the validator was asked.
    pub fn hunt(self, seed: u64, cores: usize) -> Result<(Report, usize)> {
        let (plan, asked) =
            (Plan { seed, runs: 2000, search_time: None, shrink_time: None }, AtomicUsize::new(0));
        let report = search::hunt(
            &mut Vec::from_iter((0..cores).map(|_| Worker { toy: self, asked: &asked })),
            &plan,
            &|_| {},
        )?;
        Ok((report, asked.into_inner()))
    }
}

struct Worker<'a> {
    toy: Toy,
    asked: &'a AtomicUsize,
}

impl Parts for Worker<'_> {
    fn generate(&mut self, draw: Draw) -> Result<Input> {
        let text = (self.toy.generate)(&mut Rng::with_seed(draw.own_seed())).into();
        Ok(Input { text, origin: "the toy".into(), is_checked: false })
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality> {
        self.asked.fetch_add(1, Relaxed);
        let input = str::from_utf8(input)?;
        Ok(match self.toy.is_legal.map(|is_legal| is_legal(input)) {
            None => Legality::Unknown,
            Some(true) => Legality::Legal,
            Some(false) => Legality::Illegal("is refused".into()),
        })
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        Ok(match (self.toy.is_too_slow)(str::from_utf8(input)?) {
            true => Answer::TooSlow("the reference".into()),
            false => Answer::Given { text: Vec::new(), quick: true },
        })
    }

    fn judge(&mut self, input: &[u8], _: Option<&[u8]>) -> Result<Run> {
        Ok(Run::unrun(
            if (self.toy.fails)(str::from_utf8(input)?) { Verdict::WA } else { Verdict::AC },
            "",
        ))
    }
}
