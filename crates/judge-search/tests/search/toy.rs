//! A problem made of functions, which stands in for the programs of a search.

use fastrand::Rng;
use judge_core::grade::{Run, Verdict};
use judge_core::run::Limits;
use judge_search::Result;
use judge_search::{Answer, Draw, Input, Legality, Parts, Plan, Report, Supply, worst};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The numbers of each line.
pub type Lines = Vec<Vec<i64>>;

pub fn numbers(input: &str) -> Lines {
    input
        .lines()
        .map(|line| line.split_whitespace().map(|word| word.parse().unwrap_or(-1)).collect())
        .collect()
}

/// Whether there are just so many values, each from 1 to `most`.
pub fn within(values: &[i64], count: i64, most: i64) -> bool {
    values.len() as i64 == count && values.iter().all(|value| (1..=most).contains(value))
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
    /// A fixture, from which the search may make inputs of its own. Lines are joined by ` / `.
    pub sample: Option<&'static str>,
    pub has_generator: bool,
    /// The solution's time, in microseconds. Its limit is a second.
    pub cost: fn(&str) -> usize,
}

impl Toy {
    pub fn new(
        generate: fn(&mut Rng) -> String,
        is_legal: fn(&str) -> bool,
        fails: fn(&str) -> bool,
    ) -> Self {
        Toy {
            generate,
            is_legal: Some(is_legal),
            fails,
            is_too_slow: |_| false,
            sample: None,
            has_generator: true,
            cost: |_| 0,
        }
    }

    /// A problem with a validator and one fixture, and no generator.
    pub fn with_sample(sample: &'static str, is_legal: fn(&str) -> bool) -> Self {
        Toy {
            sample: Some(sample),
            has_generator: false,
            ..Toy::new(|_| String::new(), is_legal, |_| false)
        }
    }

    pub fn worst(self, runs: usize) -> worst::Report {
        let limits = Limits::generous(TIME_LIMIT);
        let plan = worst::Plan { seed: 1, runs, time: Duration::from_secs(3600), limits };
        worst::worst(&mut Worker { toy: self, asked: &AtomicUsize::new(0) }, &plan, &|_| {})
            .unwrap()
    }

    /// The report, and how often the validator was asked.
    pub fn hunt(self, seed: u64, cores: usize) -> Result<(Report, usize)> {
        let plan = Plan { seed, runs: 2000, search_time: None, shrink_time: None };
        let asked = AtomicUsize::new(0);
        let report = judge_search::hunt(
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
        let input = str::from_utf8(input).unwrap();
        Ok(match self.toy.is_legal.map(|is_legal| is_legal(input)) {
            None => Legality::Unknown,
            Some(true) => Legality::Legal,
            Some(false) => Legality::Illegal("is refused".into()),
        })
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        Ok(match (self.toy.is_too_slow)(str::from_utf8(input).unwrap()) {
            true => Answer::TooSlow("the reference".into()),
            false => Answer::Given { text: Vec::new(), quick: true },
        })
    }

    fn judge(&mut self, input: &[u8], _: Option<&[u8]>) -> Result<Run> {
        let input = str::from_utf8(input).unwrap();
        assert!(
            self.toy.is_legal.is_none_or(|is_legal| is_legal(input)),
            "an illegal input was judged:\n{input}"
        );
        let cpu = Duration::from_micros((self.toy.cost)(input) as u64);
        let verdict = match (self.toy.fails)(input) {
            true => Verdict::WA,
            false if cpu > TIME_LIMIT => Verdict::TLE,
            false => Verdict::AC,
        };
        let mut run = Run::unrun(verdict, "");
        run.outcome.cpu = cpu;
        Ok(run)
    }

    fn supply(&self) -> Supply {
        Supply {
            fixed: 0,
            has_generator: self.toy.has_generator,
            varies: self.toy.sample.is_some(),
        }
    }

    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>> {
        Ok(Vec::from_iter(
            self.toy.sample.map(|sample| (sample.replace(" / ", "\n") + "\n").into()),
        ))
    }
}
