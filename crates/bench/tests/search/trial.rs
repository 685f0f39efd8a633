//! One search of a hunt, in which a test may put its own generator, rule or failure in place of the hunt's.

use bench::hunts::hunt::{Hunt, Version};
use bench::hunts::parts::{Entry, InProcess, Route, TIME_LIMIT, with_line_ends};
use bench::hunts::size;
use fastrand::Rng;
use judge_core::grade::{Run, Verdict};
use judge_core::text;
use judge_search::draw::{Recipe, Shaped};
use judge_search::{
    Answer, Draw, Input, Legality, Measure, Parts, Plan, Report, Result, Supply, large,
};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const BULKY: usize = 40;

/// The numbers of each line that is not blank. Any other word is -1.
pub fn numbers(input: &str) -> Vec<Vec<i64>> {
    let number = |word: &str| word.parse().unwrap_or(-1);
    let lines = input.lines().filter(|line| !line.is_empty());
    lines.map(|line| line.split_whitespace().map(number).collect()).collect()
}

pub fn first(input: &str) -> usize {
    input.split_whitespace().next().unwrap().parse().unwrap()
}

#[derive(Clone, Copy)]
pub enum Validator {
    /// The hunt's parser.
    Strict,
    AcceptsAll,
    Absent,
}

#[derive(Clone, Copy)]
pub enum Solution {
    /// The hunt's own, with its mistake.
    Flawed,
    /// It is wrong on just the inputs that this holds for.
    FailsIf(fn(&str) -> bool),
    /// It is right, and takes so many microseconds. Its limit is a second.
    Costs(fn(&str) -> usize),
}

#[derive(Clone, Copy)]
pub enum Generator {
    Absent,
    /// Those of the hunt's model's inputs that have over [`BULKY`] numbers and letters.
    Bulky,
    /// The hunt's model, which also draws the large inputs.
    Model,
    Own(fn(&mut Rng) -> String),
}

#[derive(Clone, Copy)]
pub struct Trial {
    pub hunt: Entry,
    /// The fixture that the search may make inputs of its own from. Lines are joined by ` / `.
    pub sample: Option<&'static str>,
    pub generator: Generator,
    pub validator: Validator,
    /// Limits for the numbers of the first line, below the hunt's own, which keep a test quick.
    pub limits: &'static [i64],
    /// One more rule, for an input that the hunt's parser accepts.
    pub rule: fn(&str) -> bool,
    pub solution: Solution,
    pub runs: usize,
    pub large_runs: usize,
    pub reference_is_too_slow: fn(&str) -> bool,
}

impl Trial {
    /// A right solution, with the hunt's sample and validator and no generator.
    pub fn of<H: Hunt>(limits: &'static [i64]) -> Self {
        Trial {
            hunt: Entry::of::<H>(),
            sample: Some(H::SAMPLE),
            generator: Generator::Absent,
            validator: Validator::Strict,
            limits,
            rule: |_| true,
            solution: Solution::Costs(|_| 0),
            runs: 2000,
            large_runs: 0,
            reference_is_too_slow: |_| false,
        }
    }

    pub fn sample(self, sample: &'static str) -> Self {
        Trial { sample: Some(sample), ..self }
    }

    /// In place of the sample.
    pub fn generator(self, generate: fn(&mut Rng) -> String) -> Self {
        Trial { generator: Generator::Own(generate), sample: None, ..self }
    }

    pub fn by_model(self) -> Self {
        Trial { generator: Generator::Model, ..self }
    }

    pub fn to_the_limits(self) -> Self {
        Trial { runs: 60, large_runs: 40, ..self }
    }

    pub fn rule(self, rule: fn(&str) -> bool) -> Self {
        Trial { rule, ..self }
    }

    pub fn fails_if(self, fails: fn(&str) -> bool) -> Self {
        Trial { solution: Solution::FailsIf(fails), ..self }
    }

    pub fn costs(self, cost: fn(&str) -> usize) -> Self {
        Trial { solution: Solution::Costs(cost), ..self }
    }

    pub fn is_legal(&self, input: &str) -> bool {
        let head = numbers(input.lines().next().unwrap_or_default()).concat();
        head.iter().zip(self.limits).all(|(number, limit)| number <= limit)
            && (self.hunt.is_legal)(input)
            && (self.rule)(input)
    }

    pub fn worst(self, runs: usize) -> large::Report {
        let plan = large::Plan { seed: 1, runs, search_time: None, cut_time: None };
        large::worst(&mut Worker::new(self, &AtomicUsize::new(0)), &plan, &|_| {}).unwrap()
    }

    /// The report, and how often the validator was asked.
    pub fn hunt(self, seed: u64, cores: usize) -> Result<(Report, usize)> {
        let plan = Plan {
            seed,
            runs: self.runs,
            large_runs: self.large_runs,
            search_time: None,
            shrink_time: None,
        };
        let asked = AtomicUsize::new(0);
        let mut workers = Vec::from_iter((0..cores).map(|_| Worker::new(self, &asked)));
        let report = judge_search::hunt(&mut workers, &plan, &|_| {})?;
        Ok((report, asked.load(Relaxed)))
    }

    pub fn report(self) -> Report {
        self.hunt(1, 1).unwrap().0
    }

    /// With ` / ` for each line end.
    pub fn finding(self) -> String {
        let (finding, _) = self.report().finding.expect("nothing fails");
        text::decode(&finding.input).trim_end().replace('\n', " / ")
    }
}

struct Worker<'a> {
    trial: Trial,
    hunt: InProcess,
    asked: &'a AtomicUsize,
}

impl<'a> Worker<'a> {
    fn new(trial: Trial, asked: &'a AtomicUsize) -> Self {
        Worker { trial, hunt: InProcess::new(trial.hunt, Route::Model, Version::Flawed), asked }
    }

    fn has_model(&self) -> bool {
        matches!(self.trial.generator, Generator::Model)
    }
}

impl Parts for Worker<'_> {
    fn generate(&mut self, draw: Draw) -> Result<Input> {
        match self.trial.generator {
            Generator::Absent => panic!("there is no generator to ask"),
            Generator::Model => self.hunt.generate(draw),
            Generator::Bulky => {
                let seeds = (0..).map(|attempt: u64| text::hash((draw.seed, attempt)));
                let mut inputs =
                    seeds.map(|seed| self.hunt.generate(Draw { seed, scale: 0.55, ..draw }));
                inputs.find(|it| it.as_ref().map_or(true, |it| size(&it.text) > BULKY)).unwrap()
            }
            Generator::Own(generate) => {
                let text = generate(&mut Rng::with_seed(draw.own_seed())).into();
                Ok(Input { text, origin: "the generator".into(), is_checked: false })
            }
        }
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality> {
        self.asked.fetch_add(1, Relaxed);
        Ok(match self.trial.validator {
            Validator::Absent => Legality::Unknown,
            Validator::Strict if !self.trial.is_legal(&text::decode(input)) => {
                Legality::Illegal("is refused".into())
            }
            Validator::Strict | Validator::AcceptsAll => Legality::Legal,
        })
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        if let Solution::Flawed = self.trial.solution {
            return self.hunt.answer(input);
        }
        Ok(match (self.trial.reference_is_too_slow)(&text::decode(input)) {
            true => Answer::TooSlow("the reference".into()),
            false => Answer::Given { text: Vec::new(), took: Duration::ZERO },
        })
    }

    fn judge(&mut self, bytes: &[u8], answer: Option<&[u8]>) -> Result<Run> {
        let input = &text::decode(bytes);
        if let Validator::Strict = self.trial.validator {
            assert!(self.trial.is_legal(input), "an illegal input was judged:\n{input}");
        }
        match self.trial.solution {
            Solution::Flawed => self.hunt.judge(bytes, answer),
            Solution::FailsIf(fails) => {
                Ok(Run::unrun(if fails(input) { Verdict::WA } else { Verdict::AC }, ""))
            }
            Solution::Costs(cost) => {
                let cpu = Duration::from_micros(cost(input) as u64);
                let mut run =
                    Run::unrun(if cpu > TIME_LIMIT { Verdict::TLE } else { Verdict::AC }, "");
                run.outcome.cpu = cpu;
                Ok(run)
            }
        }
    }

    fn supply(&self) -> Supply {
        let has_generator = !matches!(self.trial.generator, Generator::Absent);
        Supply {
            fixed: 0,
            has_generator,
            varies: self.trial.sample.is_some() && !self.has_model(),
            has_reference: !matches!(self.trial.solution, Solution::Costs(_)),
        }
    }

    fn shape(&mut self, recipe: &Recipe) -> Result<Shaped> {
        if self.has_model() { self.hunt.shape(recipe) } else { Ok(Shaped::Lacking) }
    }

    fn measure(&mut self, input: &[u8]) -> Result<Vec<Measure>> {
        if self.has_model() { self.hunt.measure(input) } else { Ok(Vec::new()) }
    }

    fn fixtures(&mut self) -> Result<Vec<Vec<u8>>> {
        Ok(Vec::from_iter(self.trial.sample.map(with_line_ends)))
    }
}
