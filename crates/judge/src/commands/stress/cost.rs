//! `stress --max`: the search for the input that costs most, and its report.

use super::session::{Kept, Outcome, Session};
use crate::terminal::ui;
use anyhow::Result;
use itertools::Itertools;
use judge_core::run::cancel;
use judge_core::text;
use judge_search::worst::{self, Cost, Plan, Report};
use judge_search::{Finding, Programs, Stop, Worker};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::time::Duration;

const RUNS: usize = 400;
/// This leaves some of the half minute for measuring how time grows.
const TIME: Duration = Duration::from_secs(24);
/// How many shapes the table shows.
const SHOWN: usize = 6;
/// An input of fewer bytes is small, unless the problem's limits allow no more.
const SMALL_INPUT: usize = 100_000;

pub fn run(session: &Session, programs: &Programs) -> Result<Outcome> {
    session.build_with_checks(programs)?;
    let asked = session.options.runs.map(usize::from);
    let plan = Plan {
        seed: session.seed,
        runs: asked.unwrap_or(RUNS),
        time: if asked.is_some() { Duration::from_secs(u32::MAX.into()) } else { TIME },
        limits: programs.limits,
    };
    let worker = &mut Worker::crew(programs, 1)[0];
    let spinner = ui::spinner("generating");
    let mut report =
        worst::worst(worker, &plan, &|shape| spinner.set_message(text::escape(shape)))?;
    drop(spinner);

    let Some((shape, mut finding)) = report.finding.take() else {
        if session.options.json {
            json(session, &report, Value::Null);
        } else {
            table(session, &report, programs);
        }
        let peak = report.costs.iter().map(|cost| cost.memory_kib).max().unwrap_or(0);
        ui::warn_of_allowance(session.problem, peak, &programs.limits);
        report
            .refusal
            .iter()
            .for_each(|why| ui::note(format!("some shapes were left out, as {why}")));
        return report.fault.map_or(Ok(Outcome::Clear), |fault| Err(fault.into()));
    };
    let kept = session.write(&finding)?;
    if !session.options.json {
        found(session, &shape, &finding, &kept);
    }
    session.diagnose(programs, worker, &mut finding)?;
    if session.options.json {
        let run = &finding.run;
        let file = kept.input.display().to_string();
        let counterexample = json!({"shape": shape, "file": file, "verdict": run.verdict(), "reason": run.judgement.reason, "panic": run.panic});
        json(session, &report, counterexample);
    }
    report.fault.iter().for_each(|fault| ui::warning(format!("{fault:#}")));
    session.offer(&kept).map(|()| Outcome::Found(kept))
}

fn found(session: &Session, shape: &str, Finding { input, run, .. }: &Finding, kept: &Kept) {
    let name = &session.problem.name;
    ui::print(format!("{} {name} on {}", ui::verdict(run.verdict()), text::escape(shape)));
    ui::print(format!(
        "  input: {} ({})",
        text::escape(ui::path(&kept.input)),
        ui::size(input.len())
    ));
    ui::print(ui::reason(run));
}

/// Claims no more than was tried.
fn headline(session: &Session, report: &Report, programs: &Programs) -> String {
    let inputs = ui::count(report.costs.len(), "input");
    let largest = report.costs.iter().map(|cost| cost.bytes).max().unwrap_or(0);
    let start = format!("{}: ", session.problem.name);
    let seed = session.seed;
    if !report.has_sought_limits {
        let size = ui::size(largest);
        let scope = match largest < SMALL_INPUT {
            true => format!("only small inputs were tried, the largest of {size}"),
            false => format!("the largest, of {size}, may be well below the limits"),
        };
        let advice = match programs.validator {
            None => "with --validator FILE, a sample is grown to the largest legal input",
            Some(_) => {
                "no sample could be grown to its limits: write a generator for large inputs, or a model"
            }
        };
        return format!("{start}{inputs} passed, but {scope} (seed {seed})\n  {advice}");
    }
    if let Some(first) = report.shortfalls.first() {
        let stayed = report.shortfalls.iter().map(|it| {
            format!("{} stayed at {}{}", text::escape(&it.name), it.greatest, cause(it.stop))
        });
        let advice = match first.stop {
            Stop::Clock => "--runs N gives it the time for N inputs",
            _ => "for larger inputs, name a generator, or write a model that has `generate`",
        };
        return format!(
            "{start}{inputs} passed, but {} (seed {seed})\n  {advice}",
            stayed.format(", and ")
        );
    }
    let cut = if cancel::requested() {
        ", but it was interrupted"
    } else if report.is_cut_short {
        ", but the clock stopped it before every shape had its turn; --runs N lifts that limit"
    } else {
        ""
    };
    format!("{start}within the limits on the {inputs} tried (seed {seed}){cut}")
}

fn cause(stop: Stop) -> &'static str {
    match stop {
        Stop::Limit => "",
        Stop::Rule => ", where a rule of the input may hold it",
        Stop::Cap => ", where this tool's cap on an input stopped it",
        Stop::Clock => ", where the search ended",
    }
}

/// The slowest first, but the one that takes most memory is always among those shown.
fn costliest(report: &Report) -> Vec<&Cost> {
    let mut costs = report
        .costs
        .iter()
        .sorted_by_key(|cost| Reverse(cost.cpu))
        .unique_by(|cost| &cost.shape)
        .take(SHOWN)
        .collect_vec();
    let largest = report.costs.iter().max_by_key(|cost| cost.memory_kib);
    let shown = costs.iter().map(|cost| cost.memory_kib).max().unwrap_or(0);
    costs.extend(largest.filter(|cost| cost.memory_kib > shown + shown / 10));
    costs
}

fn table(session: &Session, report: &Report, programs: &Programs) {
    let limits = &programs.limits;
    ui::print(headline(session, report, programs));
    if !report.sizes.is_empty() {
        let sizes = report.sizes.iter().map(|(name, value)| format!("{name} = {value}"));
        ui::print(format!("  greatest sizes: {}", text::escape(sizes.format(", ").to_string())));
    }
    ui::print("");
    let row = |cost: &Cost| {
        let [time, memory] = ui::usage(cost.cpu, cost.memory_kib, limits);
        vec![text::escape(&cost.shape), ui::size(cost.bytes), time, memory]
    };
    let heading = ["shape", "input", "time", "memory"].map(String::from).to_vec();
    ui::print(ui::table(
        &[heading].into_iter().chain(costliest(report).into_iter().map(row)).collect_vec(),
        &[1, 2, 3],
    ));
    if let Some(factor) = report.growth {
        let order = match factor {
            ..1.4 => "hardly at all",
            ..2.6 => "about linear",
            ..3.3 => "between linear and quadratic",
            ..5.6 => "about quadratic",
            ..11.0 => "about cubic",
            _ => "faster than cubic",
        };
        ui::print(format!("\nwhen the input doubles, time grows {factor:.1} times: {order}"));
    }
}

fn json(session: &Session, report: &Report, counterexample: Value) {
    let sizes =
        report.sizes.iter().map(|(name, value)| json!({"name": name, "greatest": *value as u64}));
    let shapes = costliest(report).into_iter().map(|cost| {
        json!({"shape": cost.shape, "input_bytes": cost.bytes, "cpu_ms": cost.cpu.as_millis(), "memory_kib": cost.memory_kib})
    });
    ui::json(&json!({
        "runs": report.costs.len(),
        "seed": session.seed,
        "counterexample": counterexample,
        "shapes": shapes.collect_vec(),
        "growth": report.growth,
        "cut_short": report.is_cut_short,
        "sizes": sizes.collect_vec(),
        "reached_limits": report.has_reached_limits(),
        "stayed_small": Vec::from_iter(report.shortfalls.iter().map(|it| &it.name)),
        "failed_fixture": session.failed_fixture.as_ref().map(|case| &case.name),
    }));
}
