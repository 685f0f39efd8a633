//! How well the search works: on small problems with a known flaw, by each route to it.
//!
//! The programs are functions and time is counted in steps, so the figures are the same on every machine.

mod hunt;
mod parts;
mod problems;
mod steps;

use anyhow::{Context, Result, ensure};
use hunt::{Flaw, Version};
use itertools::Itertools;
use judge_core::run::{Limits, crew};
use judge_search::{Plan, worst};
use judge_core::text;
use parts::{Entry, InProcess, MODEL_VARIABLE, Route, TIME_LIMIT, with_line_ends};
use std::process::ExitCode;
use std::time::Duration;

const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];

/// The most runs of a search for a wrong answer, and of one for the greatest cost.
#[derive(Clone, Copy)]
struct Effort {
    plain: usize,
    costly: usize,
}

/// As in `stress`, where the clock leaves `--max` about so many large inputs.
const ON_A_FLAW: Effort = Effort { plain: 2000, costly: 30 };
/// A search of a right solution goes on to its end, so it is kept shorter.
const ON_A_RIGHT_ONE: Effort = Effort { plain: 300, costly: 8 };

/// The exit status, if this process was started as a hunt's model.
pub fn serve_if_asked() -> Option<ExitCode> {
    let name = std::env::var(MODEL_VARIABLE).ok()?;
    let entry = problems::tuned_on().into_iter().find(|entry| entry.name == name)?;
    Some((entry.serve_as_model)())
}

struct Found {
    runs: usize,
    /// The size of a wrong answer's input, over the least possible.
    excess: Option<f64>,
}

#[derive(Default)]
struct Score {
    searches: usize,
    found: Vec<Found>,
    false_alarms: usize,
}

pub fn measure() -> Result<()> {
    // A flawed solution may panic.
    std::panic::set_hook(Box::new(|_| {}));
    let mut entries = problems::tuned_on();
    if let Ok(kind) = std::env::var("KIND") { entries.retain(|it| matches!(it.flaw, Flaw::Slow) == (kind == "slow")); }
    if let Ok(only) = std::env::var("ONLY") { entries.retain(|it| only.split(',').any(|name| name == it.name)); }
    println!("\n| Hunt | Route | Found | Median runs | Size over the least | False alarms |");
    println!("|---|---|---|---|---|---|");
    for (route, name) in [(Route::Validator, "sample and validator"), (Route::Model, "model")] {
        let scores = crew::all(&mut vec![(); crew::cores()], &entries, |(), &entry| {
            { let t = std::time::Instant::now(); let s = score(entry, route).context(entry.name); if let Ok(s) = &s { print_row(entry.name, &format!("~ {:.0?}", t.elapsed()), &[s]); } s }
        })?;
        for (entry, score) in entries.iter().zip(&scores) {
            print_row(entry.name, name, &[score]);
        }
        print_row("**All**", name, &scores.iter().collect_vec());
    }
    Ok(())
}

fn score(entry: Entry, route: Route) -> Result<Score> {
    entry.check()?;
    let mut score = Score { searches: SEEDS.len(), ..Score::default() };
    for seed in SEEDS {
        score.found.extend(search(InProcess { entry, route, version: Version::Flawed }, seed)?);
        if std::env::var_os("QUICK").is_some() { continue; }
        let alarm = search(InProcess { entry, route, version: Version::Right }, seed)?;
        score.false_alarms += usize::from(alarm.is_some());
    }
    Ok(score)
}

/// A search that ends with an error has found nothing.
fn search(mut parts: InProcess, seed: u64) -> Result<Option<Found>> {
    let effort = if parts.version == Version::Right { ON_A_RIGHT_ONE } else { ON_A_FLAW };
    let Flaw::Wrong { least } = parts.entry.flaw else {
        let limits = Limits::generous(TIME_LIMIT);
        let time = Duration::from_secs(u32::MAX.into());
        let plan = worst::Plan { seed, runs: effort.costly, time, limits };
        let report = worst::worst(&mut parts, &plan, &|_| {}).unwrap_or_default();
        return Ok(report.finding.map(|_| Found { runs: report.costs.len(), excess: None }));
    };
    let plan = Plan { seed, runs: effort.plain, search_time: None, shrink_time: std::env::var_os("NOSHRINK").map(|_| Duration::ZERO) };
    let report = judge_search::hunt(&mut [parts], &plan, &|_| {}).unwrap_or_default();
    let Some((finding, _)) = report.finding else {
        return Ok(None);
    };
    let excess = size(&finding.input) as f64 / size(&with_line_ends(least)) as f64;
    ensure!(excess >= 1.0, "this is less than the least:\n{}", text::decode(&finding.input));
    Ok(Some(Found { runs: report.coverage.runs, excess: Some(excess) }))
}

/// Numbers count one each, and other words by their letters.
fn size(input: &[u8]) -> usize {
    let is_number = |word| text::decode(word).parse::<f64>().is_ok();
    text::words(input).map(|word| if is_number(word) { 1 } else { word.len() }).sum()
}

fn print_row(hunt: &str, route: &str, scores: &[&Score]) {
    let found = scores.iter().flat_map(|score| &score.found).collect_vec();
    let searches: usize = scores.iter().map(|score| score.searches).sum();
    let false_alarms: usize = scores.iter().map(|score| score.false_alarms).sum();
    let runs = found.iter().map(|found| found.runs).sorted().nth(found.len() / 2);
    let runs = runs.map_or(String::new(), |median| median.to_string());
    let excesses = found.iter().filter_map(|found| found.excess).collect_vec();
    let excess = match excesses.iter().copied().reduce(f64::max) {
        Some(worst) => {
            let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
            format!("{mean:.2}, at worst {worst:.2}")
        }
        None => String::new(),
    };
    println!("| {hunt} | {route} | {} of {searches} | {runs} | {excess} | {false_alarms} |", found.len());
}
