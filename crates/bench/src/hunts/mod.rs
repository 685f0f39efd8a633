//! How well the search works: on small problems with a known flaw, by each route to it.
//!
//! The programs are functions and time is counted in steps, so the figures are the same on every machine.

pub mod hunt;
pub mod parts;
pub mod problems;
mod steps;

use anyhow::{Context, Result, ensure};
use hunt::{Flaw, Version};
use itertools::Itertools;
use judge_core::run::crew;
use judge_core::text;
use judge_search::{Plan, large};
use parts::{Entry, InProcess, Route, with_line_ends};
use std::time::Duration;

const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];

/// The most runs of a search for a wrong answer, and of one for the greatest cost.
#[derive(Clone, Copy)]
struct Effort {
    plain: usize,
    /// How many of the former may be large inputs.
    large: usize,
    costly: usize,
}

/// As in `stress`, where the clock leaves `--max` about so many large inputs.
const ON_A_FLAW: Effort = Effort { plain: 2000, large: 300, costly: 60 };
/// A search of a right solution goes on to its end, so it is kept shorter.
const ON_A_RIGHT_ONE: Effort = Effort { plain: 300, large: 16, costly: 8 };

enum Ending {
    Clear,
    Found(Found),
    /// The search gave up, and blamed a part.
    Fault,
}

struct Found {
    runs: usize,
    validations: usize,
    /// The size of a wrong answer's input, over the least possible.
    excess: Option<f64>,
}

#[derive(Default)]
struct Score {
    searches: usize,
    found: Vec<Found>,
    /// The searches of the right solution that gave no all-clear.
    false_alarms: usize,
}

pub fn measure() -> Result<()> {
    // A flawed solution may panic.
    std::panic::set_hook(Box::new(|_| {}));
    println!(
        "\n| Hunt | Route | Found | Runs | Validations | Size over the least | False alarms |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (route, name) in [(Route::Validator, "sample and validator"), (Route::Model, "model")] {
        let tuned_on = score_each(&problems::tuned_on(), route, name)?;
        let held_out = score_each(&problems::held_out(), route, name)?;
        print_row("**Tuned on**", name, &tuned_on.iter().collect_vec());
        print_row("**Held out**", name, &held_out.iter().collect_vec());
        print_row("**All**", name, &tuned_on.iter().chain(&held_out).collect_vec());
    }
    Ok(())
}

fn score_each(entries: &[Entry], route: Route, route_name: &str) -> Result<Vec<Score>> {
    crew::all(&mut vec![(); crew::cores()], entries, |(), &entry| {
        let score = score(entry, route).context(entry.name)?;
        print_row(entry.name, route_name, &[&score]);
        Ok(score)
    })
}

fn score(entry: Entry, route: Route) -> Result<Score> {
    entry.check()?;
    let mut score = Score { searches: SEEDS.len(), ..Score::default() };
    for seed in SEEDS {
        if let Ending::Found(found) = search(entry, route, Version::Flawed, seed)? {
            score.found.push(found);
        }
        let is_clear = matches!(search(entry, route, Version::Right, seed)?, Ending::Clear);
        score.false_alarms += usize::from(!is_clear);
    }
    Ok(score)
}

fn search(entry: Entry, route: Route, version: Version, seed: u64) -> Result<Ending> {
    let effort = if version == Version::Right { ON_A_RIGHT_ONE } else { ON_A_FLAW };
    let mut workers = [InProcess::new(entry, route, version)];
    let (runs, input) = if let Flaw::Slow = entry.flaw {
        let plan = large::Plan { seed, runs: effort.costly, search_time: None, cut_time: None };
        let Ok(report) = large::worst(&mut workers[0], &plan, &|_| {}) else {
            return Ok(Ending::Fault);
        };
        (report.costs.len(), report.finding.map(|(_, finding)| finding.input))
    } else {
        let shrink_time = matches!(entry.flaw, Flaw::WrongWhenLarge).then_some(Duration::ZERO);
        let plan = Plan {
            seed,
            runs: effort.plain,
            large_runs: effort.large,
            search_time: None,
            shrink_time,
        };
        let Ok(report) = judge_search::hunt(&mut workers, &plan, &|_| {}) else {
            return Ok(Ending::Fault);
        };
        (report.coverage.runs, report.finding.map(|(finding, _)| finding.input))
    };
    let Some(input) = input else { return Ok(Ending::Clear) };
    let validations = workers[0].validations_to_finding.unwrap_or(0);
    let Flaw::Wrong { least } = entry.flaw else {
        return Ok(Ending::Found(Found { runs, validations, excess: None }));
    };
    let excess = size(&input) as f64 / size(&with_line_ends(least)) as f64;
    ensure!(excess >= 1.0, "this is less than the least:\n{}", text::decode(&input));
    Ok(Ending::Found(Found { runs, validations, excess: Some(excess) }))
}

/// Numbers count one each, and other words by their letters.
pub fn size(input: &[u8]) -> usize {
    let is_number = |word| text::decode(word).parse::<f64>().is_ok();
    text::words(input).map(|word| if is_number(word) { 1 } else { word.len() }).sum()
}

fn print_row(hunt: &str, route: &str, scores: &[&Score]) {
    let found = scores.iter().flat_map(|score| &score.found).collect_vec();
    let searches: usize = scores.iter().map(|score| score.searches).sum();
    let false_alarms: usize = scores.iter().map(|score| score.false_alarms).sum();
    let runs = median(found.iter().map(|found| found.runs));
    let validations = median(found.iter().map(|found| found.validations));
    let excesses = found.iter().filter_map(|found| found.excess).collect_vec();
    let excess = match excesses.iter().copied().reduce(f64::max) {
        Some(worst) => {
            let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
            format!("{mean:.2}, at worst {worst:.2}")
        }
        None => String::new(),
    };
    println!(
        "| {hunt} | {route} | {} of {searches} | {runs} | {validations} | {excess} | {false_alarms} |",
        found.len()
    );
}

fn median(counts: impl Iterator<Item = usize>) -> String {
    let counts = counts.sorted().collect_vec();
    counts.get(counts.len() / 2).map_or(String::new(), usize::to_string)
}
