//! `stress --max`: the search for the input that costs most, and its report.

use super::covered;
use super::session::{Outcome, Session};
use crate::terminal::ui;
use anyhow::Result;
use itertools::Itertools;
use judge_core::run::cancel;
use judge_core::text;
use judge_search::large::{self, Cost, Plan, Report};
use judge_search::{Programs, Worker};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::time::Duration;

const RUNS: usize = 400;
/// This leaves some of the half minute for measuring how time grows.
const TIME: Duration = Duration::from_secs(24);
const CUT_TIME: Duration = Duration::from_secs(6);
/// How many shapes the table shows.
const SHOWN: usize = 6;
/// An input of fewer bytes is called small, unless the problem's limits allow no more.
const LEAST_LARGE_INPUT: usize = 100_000;

pub fn run(session: &Session, programs: &Programs) -> Result<Outcome> {
    let asked = session.options.runs.map(usize::from);
    let plan = Plan {
        seed: session.seed,
        runs: asked.unwrap_or(RUNS),
        search_time: asked.is_none().then_some(TIME),
        cut_time: Some(CUT_TIME),
    };
    let worker = &mut Worker::crew(programs, 1)[0];
    let spinner = ui::spinner("generating");
    let mut report =
        large::worst(worker, &plan, &|shape| spinner.set_message(text::escape(shape)))?;
    drop(spinner);

    let Some((shape, mut finding)) = report.finding.take() else {
        if session.options.json {
            json(session, &report, programs, Value::Null);
        } else {
            table(session, &report, programs);
        }
        ui::warn_of_allowance(session.problem, report.coverage.worst_memory_kib, &programs.limits);
        covered::notes(&report);
        return report.fault.map_or(Ok(Outcome::Clear), |fault| Err(fault.into()));
    };
    let kept = session.write(&finding)?;
    if !session.options.json {
        session.show_large(&format!("on {shape}"), &finding, &kept);
    }
    session.diagnose(worker, &mut finding)?;
    if session.options.json {
        let run = &finding.run;
        let file = kept.input.display().to_string();
        let counterexample = json!({"shape": shape, "file": file, "verdict": run.verdict(), "reason": run.judgement.reason, "panic": run.panic});
        json(session, &report, programs, counterexample);
    }
    report.fault.iter().for_each(|fault| ui::warning(format!("{fault:#}")));
    session.offer(&kept).map(|()| Outcome::Found(kept))
}

/// Claims no more than was tried.
fn headline(session: &Session, report: &Report) -> String {
    let inputs = ui::count(report.costs.len(), "input");
    let (name, seed) = (&session.problem.name, session.seed);
    let mut gaps = covered::shortfalls(report);
    if gaps.is_empty() && !report.has_sought_limits {
        let size = ui::size(report.coverage.largest);
        gaps.push(match report.coverage.largest < LEAST_LARGE_INPUT {
            true => format!("only small inputs were tried, the largest of {size}"),
            false => format!("the largest, of {size}, may be well below the limits"),
        });
    }
    if !gaps.is_empty() {
        return format!("{name}: {inputs} passed, but {} (seed {seed})", gaps.join(", and "));
    }
    let cut = if cancel::requested() {
        ", but it was interrupted"
    } else if report.is_cut_short {
        ", but the clock stopped it before every shape had its turn; --runs N lifts that limit"
    } else {
        ""
    };
    format!("{name}: within the limits on the {inputs} tried (seed {seed}){cut}")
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
    ui::print(text::escape(headline(session, report)));
    ui::print(format!("  {}", text::escape(covered::line(report, &report.coverage, programs))));
    covered::advice(report, programs).iter().for_each(|advice| ui::print(format!("  {advice}")));
    ui::print("");
    let row = |cost: &Cost| {
        let [time, memory] = ui::usage(cost.cpu, cost.memory_kib, limits);
        vec![text::escape(&cost.shape), ui::size(cost.bytes), time, memory]
    };
    let heading = ["shape", "input", "time", "memory"].map(String::from).to_vec();
    let rows = [heading].into_iter().chain(costliest(report).into_iter().map(row)).collect_vec();
    ui::print(ui::table(&rows, &[1, 2, 3]));
    if let Some((factor, order)) = growth(report) {
        ui::print(format!("\nwhen the input doubles, time grows {factor:.1} times: {order}"));
    }
}

/// A factor that lies between two orders may be either, or a cache's doing, so it is left unsaid.
fn growth(report: &Report) -> Option<(f64, &'static str)> {
    let factor = report.growth?;
    let order = match factor {
        1.6..2.5 => "about linear",
        3.4..4.8 => "about quadratic",
        6.8..9.6 => "about cubic",
        _ => return None,
    };
    Some((factor, order))
}

fn json(session: &Session, report: &Report, programs: &Programs, counterexample: Value) {
    let shapes = costliest(report).into_iter().map(|cost| {
        json!({"shape": cost.shape, "input_bytes": cost.bytes, "cpu_ms": cost.cpu.as_millis(), "memory_kib": cost.memory_kib})
    });
    let own = json!({
        "runs": report.costs.len(),
        "counterexample": counterexample,
        "shapes": shapes.collect_vec(),
        "growth": growth(report).map(|(factor, _)| factor),
        "cut_short": report.is_cut_short,
    });
    session.json([own, covered::json(report, programs)]);
}
