//! `stress` without `--max`: the search for the smallest input that fails, and its report.

use super::keep::Session;
use crate::status::Status;
use crate::ui;
use anyhow::Result;
use judge_core::grade::Verdict;
use judge_core::run::{cancel, crew};
use judge_core::search::{self, Finding, Plan, Programs, Progress, Report, Standing, Worker};
use judge_core::text;
use serde_json::json;
use std::sync::OnceLock;
use std::time::Duration;

const RUNS: usize = 2000;
/// Together these make the half minute within which a search with no flags ends.
const SEARCH_TIME: Duration = Duration::from_secs(20);
const SHRINK_TIME: Duration = Duration::from_secs(12);

pub fn run(session: &Session, programs: &Programs) -> Result<Status> {
    let asked = session.arguments.runs.map(usize::from);
    let runs =
        if programs.generators.is_empty() { programs.fixed.len() } else { asked.unwrap_or(RUNS) };
    let plan = Plan {
        seed: session.seed,
        runs,
        search_time: asked.is_none().then_some(SEARCH_TIME),
        shrink_time: Some(if asked.is_some() { 10 * SHRINK_TIME } else { SHRINK_TIME }),
    };
    let mut workers = Worker::crew(programs, crew::cores());
    let mut report = hunt(&mut workers, &plan)?;
    if !session.arguments.json {
        match &report.finding {
            Some((finding, standing)) => found(session, &report, finding, *standing, runs),
            None => all_clear(session, &report, programs, runs),
        }
    }
    // After Ctrl-C the finding goes without this.
    if let Some((finding, _)) = &mut report.finding
        && let Err(error) = diagnose(session, &mut workers[0], finding)
        && !cancel::requested()
    {
        return Err(error);
    }
    if session.arguments.json {
        json(session, &report);
    } else if let Some(panic) = report.finding.as_ref().and_then(|(it, _)| it.run.panic.as_ref()) {
        ui::print(ui::panic(panic));
    }
    if let Some((reference, bytes)) = &report.ceiling {
        ui::note(format!(
            "{reference} is too slow for an input of {}, so the search stayed below that",
            ui::size(*bytes)
        ));
    }
    let Some((finding, _)) = &report.finding else {
        ui::warn_of_allowance(session.problem, report.coverage.worst_memory_kib, &programs.limits);
        if report.coverage.is_repetitive() {
            let distinct = ui::count(report.coverage.distinct(), "distinct input");
            ui::warning(format!(
                "only {distinct} in {} runs: does the generator use its seed?",
                report.coverage.runs
            ));
        }
        return Ok(Status::Passed);
    };
    session.save(finding)?;
    report.fault.map_or(Ok(Status::Failed), |fault| Err(fault.context("while shrinking")))
}

fn hunt(workers: &mut [Worker], plan: &Plan) -> Result<Report> {
    let (bar, spinner) = (ui::progress("testing", plan.runs), OnceLock::new());
    search::hunt(workers, plan, &|progress| match progress {
        Progress::Ran => bar.inc(1),
        Progress::Shrinking(bytes) => {
            bar.finish_and_clear();
            spinner
                .get_or_init(|| ui::spinner(""))
                .set_message(format!("found one; shrinking, {} so far", ui::size(bytes)));
        }
    })
}

fn diagnose(session: &Session, worker: &mut Worker, finding: &mut Finding) -> Result<()> {
    if let Some(checked) = session.checked()? {
        finding.run.panic =
            worker.diagnose(&checked, session.problem, &finding.input, finding.run.look())?;
    }
    Ok(())
}

fn json(session: &Session, report: &Report) {
    let counterexample =
        report.finding.as_ref().map(|(Finding { input, expected, run }, standing)| {
            json!({
                "input": text::decode(input),
                "expected": text::decode(expected.as_deref().unwrap_or_default()),
                "actual": text::decode(&run.stdout),
                "verdict": run.verdict(),
                "reason": run.judgement.reason,
                "panic": run.panic,
                "shrunk": matches!(standing, Standing::Shrunk | Standing::CutShort),
                "flaky": *standing == Standing::Flaky,
                "first_input_bytes": report.first_length,
            })
        });
    let coverage = &report.coverage;
    ui::json(&json!({
        "runs": coverage.runs,
        "seed": session.seed,
        "counterexample": counterexample,
        "cut_short": report.is_cut_short,
        "distinct_inputs": coverage.distinct(),
        "largest_input_bytes": coverage.largest,
        "cpu_ms": coverage.worst_cpu.as_millis(),
        "memory_kib": coverage.worst_memory_kib,
    }));
}

fn all_clear(session: &Session, report: &Report, programs: &Programs, planned: usize) {
    let (name, limits, coverage) = (&session.problem.name, programs.limits, &report.coverage);
    let cut = if cancel::requested() {
        ", before the interruption".into()
    } else if report.is_cut_short {
        format!(", but the clock stopped it; --runs {planned} tries them all")
    } else {
        String::new()
    };
    let runs = ui::count(coverage.runs, "run");
    ui::print(format!("{name}: no counter-example in {runs} (seed {}){cut}", session.seed));
    ui::print(format!(
        "  {}, the largest of {}",
        ui::count(coverage.distinct(), "distinct input"),
        ui::size(coverage.largest)
    ));
    let [time, memory] = ui::usage(coverage.worst_cpu, coverage.worst_memory_kib, &limits);
    ui::print(format!("  at worst {time}, and {memory}"));
    ui::print("  with --max, this looks for the input that costs most");
}

fn found(session: &Session, report: &Report, finding: &Finding, standing: Standing, runs: usize) {
    let Finding { input, expected, run } = finding;
    let from = ui::size(report.first_length);
    let how = match standing {
        Standing::Shrunk => format!("shrunk from {from} to:"),
        Standing::CutShort => format!("shrinking from {from} was cut short at:"),
        Standing::AsGenerated => "the smallest that was generated:".into(),
        Standing::Flaky => "flaky: it passed when run again on the same input:".into(),
    };
    let (verdict, name) = (ui::verdict(run.verdict()), &session.problem.name);
    ui::print(format!(
        "{verdict} {name} on run {} (seed {}), {how}",
        report.coverage.runs, session.seed
    ));
    ui::print(ui::section("input:", &text::excerpt(input)));
    if let Some(expected) = expected {
        ui::print(ui::section("expected:", &text::excerpt(expected)));
        ui::print(ui::section("actual:", &text::excerpt(&run.stdout)));
    }
    // A diff adds nothing to two outputs of one short line each.
    let is_one_line =
        expected.as_ref().is_some_and(|it| it.len() <= 80 && !it.trim_ascii().contains(&b'\n'));
    let is_plain_diff = run.verdict() == Verdict::WA
        && session.problem.settings.checker.is_none()
        && !run.judgement.reason.contains("would accept it");
    if is_one_line && is_plain_diff {
        ui::stderr(run).into_iter().for_each(ui::print);
    } else {
        ui::print(ui::reason(run));
    }
    match standing {
        Standing::AsGenerated => ui::print(
            "  a validator would shrink it: --validator FILE, which exits with 0 on a legal input",
        ),
        Standing::Flaky => ui::print(
            "  look for chance: a hash map's order, a random seed, the clock, or time near the limit",
        ),
        Standing::Shrunk | Standing::CutShort => {}
    }
    if session.arguments.save.is_none() {
        ui::print(format!("  keep it: {}", session.repeat(runs)));
    }
}
