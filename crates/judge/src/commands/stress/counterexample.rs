//! `stress` without `--max`: the search for the smallest input that fails, and its report.

use super::session::{Kept, Outcome, Session};
use crate::terminal::ui;
use anyhow::{Result, bail};
use judge_core::grade::Verdict;
use judge_core::run::{cancel, crew};
use judge_core::text;
use judge_search::{Finding, Plan, Programs, Progress, Report, Standing, Worker};
use serde_json::json;
use std::sync::OnceLock;
use std::time::Duration;

const RUNS: usize = 2000;
/// Together these make the half minute within which a search with no flags ends.
const SEARCH_TIME: Duration = Duration::from_secs(20);
const SHRINK_TIME: Duration = Duration::from_secs(12);
/// With `--runs`, there is no hurry.
const LONG_SHRINK_TIME: Duration = Duration::from_secs(120);
/// An answer of one line up to this long needs no diff.
const SHORT_LINE: usize = 80;

pub fn run(session: &Session, programs: &Programs) -> Result<Outcome> {
    let asked = session.options.runs.map(usize::from);
    let plan = Plan {
        seed: session.seed,
        runs: asked.unwrap_or(RUNS),
        search_time: asked.is_none().then_some(SEARCH_TIME),
        shrink_time: Some(if asked.is_some() { LONG_SHRINK_TIME } else { SHRINK_TIME }),
    };
    if !programs.checks_answers() {
        session.build_with_checks(programs)?;
    }
    let mut workers = Worker::crew(programs, crew::cores());
    let mut report = hunt(&mut workers, &plan).map_err(|fault| session.advise(fault))?;
    let Some((mut finding, standing)) = report.finding.take() else {
        if session.options.json {
            json(session, &report, programs, serde_json::Value::Null);
        } else {
            all_clear(session, &report, programs, plan.runs);
        }
        caveats(session, &report, programs);
        return Ok(match session.failed_fixture {
            Some(_) => Outcome::FailsAFixture,
            None if programs.checks_answers() => Outcome::Clear,
            None => Outcome::Unchecked,
        });
    };

    let kept = session.write(&finding)?;
    if !session.options.json {
        found(session, &report, &finding, standing, &kept);
    }
    session.diagnose(programs, &mut workers[0], &mut finding)?;
    if session.options.json {
        json(session, &report, programs, finding_as_json(&report, &finding, standing, &kept));
    }
    session.offer(&kept)?;
    if let Some(fault) = report.fault {
        bail!("while shrinking: {fault}");
    }
    Ok(Outcome::Found(kept))
}

fn hunt(workers: &mut [Worker], plan: &Plan) -> judge_search::Result<Report> {
    let bar = ui::progress("testing", plan.runs);
    let spinner = OnceLock::new();
    judge_search::hunt(workers, plan, &|progress| match progress {
        Progress::Ran => bar.inc(1),
        Progress::Shrinking(bytes) => {
            bar.finish_and_clear();
            let message = format!("found one; shrinking, {} so far", ui::size(bytes));
            spinner.get_or_init(|| ui::spinner("")).set_message(message);
        }
    })
}

fn finding_as_json(
    report: &Report,
    finding: &Finding,
    standing: Standing,
    kept: &Kept,
) -> serde_json::Value {
    let Finding { input, expected, run } = finding;
    json!({
        "input": text::decode(input),
        "expected": text::decode(expected.as_deref().unwrap_or_default()),
        "actual": text::decode(&run.stdout),
        "verdict": run.verdict(),
        "reason": run.judgement.reason,
        "panic": run.panic,
        "shrunk": report.is_smaller && matches!(standing, Standing::Shrunk | Standing::CutShort),
        "shrinking_cut_short": standing == Standing::CutShort,
        "flaky": standing == Standing::Flaky,
        "first_input_bytes": report.first_length,
        "file": kept.input.display().to_string(),
    })
}

fn json(
    session: &Session,
    report: &Report,
    programs: &Programs,
    counterexample: serde_json::Value,
) {
    let coverage = &report.coverage;
    ui::json(&json!({
        "runs": coverage.runs,
        "seed": session.seed,
        "counterexample": counterexample,
        "cut_short": report.is_cut_short,
        "checked_answers": programs.checks_answers(),
        "failed_fixture": session.failed_fixture.as_ref().map(|case| &case.name),
        "stayed_small": Vec::from_iter(report.stuck.iter().map(|(name, _)| name)),
        "distinct_inputs": coverage.distinct(),
        "largest_input_bytes": coverage.largest,
        "cpu_ms": coverage.worst_cpu.as_millis(),
        "memory_kib": coverage.worst_memory_kib,
    }));
}

/// What an all-clear's first line has to own up to.
fn gaps(session: &Session, report: &Report, programs: &Programs, planned: usize) -> Vec<String> {
    let mut gaps = Vec::new();
    if !programs.checks_answers() {
        gaps.push(format!("answers were not checked ({})", way_to_answers(session)));
    }
    if report.is_formless {
        gaps.push(
            "the inputs were only small edits of the fixtures, whose form is not known".into(),
        );
    }
    if report.has_unknown_rule {
        gaps.push(
            "a list keeps a rule that was not learnt, so it had few values but the fixtures'"
                .into(),
        );
    }
    gaps.extend(report.stuck.iter().map(|(name, value)| format!("{name} stayed at {value}")));
    if cancel::requested() {
        gaps.push("it was interrupted".into());
    } else if report.is_cut_short {
        gaps.push(format!("the clock stopped it; --runs {planned} tries them all"));
    } else if report.coverage.runs < planned && report.passed_over > 0 {
        let draws = ui::count(report.passed_over, "other draw");
        gaps.push(format!("{draws} gave no legal input that the reference could answer"));
    }
    gaps
}

fn all_clear(session: &Session, report: &Report, programs: &Programs, planned: usize) {
    let coverage = &report.coverage;
    let gaps = gaps(session, report, programs, planned);
    let but =
        if gaps.is_empty() { String::new() } else { format!(", but {}", gaps.join(", and ")) };
    let runs = ui::count(coverage.runs, "run");
    let other = if session.failed_fixture.is_some() { "other " } else { "" };
    let name = &session.problem.name;
    let sought =
        if programs.checks_answers() { "counter-example" } else { "crash or broken limit" };
    ui::print(format!("{name}: no {other}{sought} in {runs} (seed {}){but}", session.seed));
    let distinct = ui::count(coverage.distinct(), "distinct input");
    ui::print(format!("  {distinct}, the largest of {}", ui::size(coverage.largest)));
    let [time, memory] = ui::usage(coverage.worst_cpu, coverage.worst_memory_kib, &programs.limits);
    ui::print(format!("  at worst {time}, and {memory}"));
    ui::print("  with --max, this looks for the input that costs most");
}

fn way_to_answers(session: &Session) -> String {
    match session.problem.model() {
        Some(model) => format!("write `brute_force` in {}", ui::path(model.src_path.as_std_path())),
        None => "name a brute force with --reference FILE".into(),
    }
}

/// What an all-clear does not cover.
fn caveats(session: &Session, report: &Report, programs: &Programs) {
    let coverage = &report.coverage;
    if let Some((reference, bytes)) = &report.ceiling {
        let size = ui::size(*bytes);
        ui::note(format!(
            "{reference} is too slow for an input of {size}, so the search stayed below that"
        ));
    }
    if let Some(mishap) = &report.mishap {
        ui::warning(format!("a legal input was passed over, as {mishap:#}"));
    }
    ui::warn_of_allowance(session.problem, coverage.worst_memory_kib, &programs.limits);
    if coverage.is_repetitive() && !programs.generators.is_empty() {
        let distinct = ui::count(coverage.distinct(), "distinct input");
        ui::warning(format!(
            "only {distinct} in {} runs: does the generator use its seed?",
            coverage.runs
        ));
    }
}

fn found(session: &Session, report: &Report, finding: &Finding, standing: Standing, kept: &Kept) {
    let Finding { input, expected, run } = finding;
    let from = ui::size(report.first_length);
    let how = match standing {
        Standing::Shrunk if report.is_smaller => format!("shrunk from {from} to:"),
        Standing::Shrunk => "which no edit made smaller:".into(),
        Standing::CutShort => format!("shrinking from {from} was cut short at:"),
        Standing::AsGenerated => "the smallest that was generated:".into(),
        Standing::Flaky => "flaky: it passed when run again on the same input:".into(),
    };
    let verdict = ui::verdict(run.verdict());
    let name = &session.problem.name;
    let runs = report.coverage.runs;
    ui::print(format!("{verdict} {name} on run {runs} (seed {}), {how}", session.seed));
    ui::print(ui::section("input:", &text::excerpt(input)));
    if let Some(expected) = expected {
        ui::print(ui::section("expected:", &text::excerpt(expected)));
        ui::print(ui::section("actual:", &text::excerpt(&run.stdout)));
    }
    let is_one_line = expected
        .as_ref()
        .is_some_and(|it| it.len() <= SHORT_LINE && !it.trim_ascii().contains(&b'\n'));
    if is_one_line && run.verdict() == Verdict::WA && run.judgement.is_only_a_diff {
        ui::stderr(run).into_iter().for_each(ui::print);
    } else {
        ui::print(ui::reason(run));
    }
    if expected.is_some() && matches!(run.verdict(), Verdict::WA | Verdict::PE) {
        ui::print("  the reference could be the wrong one: check this answer by hand");
    }
    if report.has_lax_validator {
        ui::print(
            "  the validator accepted that, but it accepts even an empty input: does it check every rule?",
        );
    }
    match standing {
        Standing::AsGenerated => ui::print(
            "  a validator would shrink it: --validator FILE, which exits with 0 on a legal input",
        ),
        Standing::Flaky => ui::print(
            "  look for chance: a hash map's order, a random seed, the clock, or time near the limit",
        ),
        Standing::CutShort => ui::print(format!("  go on from there: {}", session.go_on(kept))),
        Standing::Shrunk => {}
    }
}
