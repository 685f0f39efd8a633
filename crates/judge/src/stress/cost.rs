//! `stress --max`: the search for the input that costs most, and its report.

use super::keep::Session;
use crate::status::Status;
use crate::ui;
use anyhow::Result;
use itertools::Itertools;
use judge_core::problem::cases::LIMITS_ONLY;
use judge_core::search::worst::{self, Cost, Plan, Report};
use judge_core::search::{Finding, Programs, Worker};
use judge_core::text;
use serde_json::json;
use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

const RUNS: usize = 400;
/// This leaves some of the half minute for measuring how time grows.
const TIME: Duration = Duration::from_secs(24);
/// How many shapes the table shows.
const SHOWN: usize = 6;

pub fn run(session: &Session, programs: &Programs) -> Result<Status> {
    let (checked, asked) = (session.checked()?, session.arguments.runs.map(usize::from));
    let plan = Plan {
        problem: session.problem,
        seed: session.seed,
        runs: asked.unwrap_or(RUNS),
        time: if asked.is_some() { Duration::from_secs(u32::MAX.into()) } else { TIME },
        checked: checked.as_ref(),
    };
    let spinner = ui::spinner("generating");
    let report = worst::worst(&mut Worker::crew(programs, 1)[0], &plan, &|shape| {
        spinner.set_message(text::escape(shape))
    })?;
    drop(spinner);

    let file = report.finding.as_ref().map(|(_, finding)| write(session, finding)).transpose()?;
    match (&report.finding, &file) {
        _ if session.arguments.json => json(session, &report, file.as_deref()),
        (Some((shape, finding)), Some(file)) => found(session, shape, finding, file),
        _ => table(session, &report, programs),
    }
    let Some((_, finding)) = &report.finding else {
        let peak = report.costs.iter().map(|cost| cost.memory_kib).max().unwrap_or(0);
        ui::warn_of_allowance(session.problem, peak, &programs.limits);
        report
            .refusal
            .iter()
            .for_each(|why| ui::note(format!("some shapes were left out, as {why}")));
        return Ok(Status::Passed);
    };
    session.save(finding).map(|()| Status::Failed)
}

/// A finding is too large for the screen.
fn write(session: &Session, finding: &Finding) -> Result<PathBuf> {
    let folder = session.workspace.own_folder().join("findings");
    let file = folder.join(format!("{}.in", session.problem.name));
    std::fs::create_dir_all(folder)?;
    std::fs::write(&file, &finding.input)?;
    Ok(file)
}

fn found(session: &Session, shape: &str, Finding { input, run, .. }: &Finding, file: &Path) {
    let (name, path) = (&session.problem.name, ui::path(file));
    ui::print(format!("{} {name} on {}", ui::verdict(run.verdict()), text::escape(shape)));
    ui::print(format!("  input: {} ({})", text::escape(&path), ui::size(input.len())));
    ui::print(ui::reason(run));
    if session.arguments.save.is_none() {
        let case = format!("NAME{LIMITS_ONLY}");
        let words = ["add", name, "--name", &case, "--input", &path].map(OsStr::new);
        ui::print(format!("  keep it: {}", ui::command_line("cargo judge", &words, &[])));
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

fn table(session: &Session, report: &Report, Programs { limits, .. }: &Programs) {
    let tried = ui::count(report.costs.len(), "input");
    let cut = if report.is_incomplete {
        ", but the clock stopped it before every shape had its turn; --runs N lifts that limit"
    } else {
        ""
    };
    ui::print(format!(
        "{}: within the limits on {tried} (seed {}){cut}\n",
        session.problem.name, session.seed
    ));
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

fn json(session: &Session, report: &Report, file: Option<&Path>) {
    let counterexample = report.finding.as_ref().map(|(shape, Finding { run, .. })| {
        json!({"shape": shape, "file": file, "verdict": run.verdict(), "reason": run.judgement.reason, "panic": run.panic})
    });
    let shapes = costliest(report).into_iter().map(|cost| {
        json!({"shape": cost.shape, "input_bytes": cost.bytes, "cpu_ms": cost.cpu.as_millis(), "memory_kib": cost.memory_kib})
    });
    ui::json(&json!({
        "runs": report.costs.len(),
        "seed": session.seed,
        "counterexample": counterexample,
        "shapes": shapes.collect_vec(),
        "growth": report.growth,
        "cut_short": report.is_incomplete,
    }));
}
