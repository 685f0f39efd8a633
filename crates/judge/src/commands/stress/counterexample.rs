//! `stress` without `--max`: the search for the smallest input that fails, and its report.

use super::covered;
use super::session::{Kept, Outcome, Session};
use crate::terminal::ui;
use anyhow::{Result, bail};
use judge_core::grade::Verdict;
use judge_core::run::{cancel, crew};
use judge_core::text;
use judge_search::{Finding, Plan, Programs, Progress, Report, Standing, Worker};
use serde_json::{Value, json};
use std::sync::OnceLock;
use std::time::Duration;

const RUNS: usize = 2000;
/// One run in so many may be a large input, up to a number that is enough for every shape.
const LARGE_ONE_IN: usize = 4;
const MOST_LARGE_RUNS: usize = 300;
/// Together these make the half minute within which a search with no flags ends.
const SEARCH_TIME: Duration = Duration::from_secs(20);
const SHRINK_TIME: Duration = Duration::from_secs(12);
/// With `--runs`, there is no hurry.
const LONG_SHRINK_TIME: Duration = Duration::from_secs(120);
/// An answer of one line up to this long needs no diff.
const SHORT_LINE: usize = 80;

pub fn run(session: &Session, programs: &Programs) -> Result<Outcome> {
    let asked = session.options.runs.map(usize::from);
    let runs = asked.unwrap_or(RUNS);
    let plan = Plan {
        seed: session.seed,
        runs,
        large_runs: MOST_LARGE_RUNS.min(runs / LARGE_ONE_IN),
        search_time: asked.is_none().then_some(SEARCH_TIME),
        shrink_time: Some(if asked.is_some() { LONG_SHRINK_TIME } else { SHRINK_TIME }),
    };
    let mut workers = Worker::crew(programs, crew::cores());
    let mut report = hunt(&mut workers, &plan).map_err(|fault| session.advise(fault))?;
    let Some((mut finding, standing)) = report.finding.take() else {
        if session.options.json {
            json(session, &report, programs, Value::Null);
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
    session.diagnose(&mut workers[0], &mut finding)?;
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
    let tell = |message: String| {
        bar.finish_and_clear();
        spinner.get_or_init(|| ui::spinner("")).set_message(message);
    };
    judge_search::hunt(workers, plan, &|progress| match progress {
        Progress::Ran if spinner.get().is_some() => tell("more small inputs".into()),
        Progress::Ran => bar.inc(1),
        Progress::Large(what) => tell(text::escape(what)),
        Progress::Shrinking(bytes) => {
            tell(format!("found one; shrinking, {} so far", ui::size(bytes)))
        }
    })
}

fn finding_as_json(report: &Report, finding: &Finding, standing: Standing, kept: &Kept) -> Value {
    let Finding { input, answer, run } = finding;
    let expected = answer.text();
    json!({
        "input": text::decode(input),
        "expected": text::decode(expected.unwrap_or_default()),
        "actual": text::decode(&run.stdout),
        "verdict": run.verdict(),
        "reason": run.judgement.reason,
        "panic": run.panic,
        "shrunk": report.is_smaller && matches!(standing, Standing::Shrunk | Standing::CutShort | Standing::Large),
        "shape": report.shape,
        "shrinking_cut_short": standing == Standing::CutShort,
        "flaky": standing == Standing::Flaky,
        "first_input_bytes": report.first_length,
        "file": kept.input.display().to_string(),
    })
}

fn json(session: &Session, report: &Report, programs: &Programs, counterexample: Value) {
    let coverage = &report.coverage;
    let own = json!({
        "runs": coverage.runs,
        "counterexample": counterexample,
        "cut_short": report.is_cut_short || report.large.is_cut_short,
        "distinct_inputs": coverage.distinct(),
        "largest_input_bytes": coverage.largest,
        "cpu_ms": coverage.worst_cpu.as_millis(),
        "memory_kib": coverage.worst_memory_kib,
    });
    session.json([own, covered::json(&report.large, programs)]);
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
    gaps.extend(covered::shortfalls(&report.large));
    if !report.large.has_sought_limits && report.large.stayed_small().is_empty() {
        gaps.push("no input is known to be at the limits".into());
    }
    if cancel::requested() {
        gaps.push("it was interrupted".into());
    } else if report.is_cut_short || report.large.is_cut_short {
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
    let seed = session.seed;
    ui::print(text::escape(format!("{name}: no {other}{sought} in {runs} (seed {seed}){but}")));
    ui::print(format!("  {}", text::escape(covered::line(&report.large, coverage, programs))));
    let distinct = ui::count(coverage.distinct(), "distinct input");
    ui::print(format!("  {distinct}, the largest of {}", ui::size(coverage.largest)));
    let [time, memory] = ui::usage(coverage.worst_cpu, coverage.worst_memory_kib, &programs.limits);
    ui::print(format!("  at worst {time}, and {memory}"));
    let worst_case = "with --max, this looks for the input that costs most";
    ui::print(format!("  {}", covered::advice(&report.large, programs).unwrap_or(worst_case)));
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
        ui::note(format!("{reference} is too slow for an input of {}", ui::size(*bytes)));
    }
    covered::notes(&report.large);
    report.large.fault.iter().for_each(|fault| ui::warning(fault.to_string()));
    ui::warn_of_allowance(session.problem, coverage.worst_memory_kib, &programs.limits);
    if coverage.is_repetitive() && !programs.generators.is_empty() {
        let distinct = ui::count(coverage.distinct(), "distinct input");
        ui::warning(format!(
            "only {distinct} in {} runs: does the generator use its seed?",
            coverage.runs
        ));
    }
}

fn show_whole(session: &Session, heading: &str, Finding { input, answer, run }: &Finding) {
    let expected = answer.text();
    ui::print(format!("{} {} {heading}", ui::verdict(run.verdict()), session.problem.name));
    ui::print(ui::section("input:", &text::excerpt(input)));
    if let Some(expected) = expected {
        ui::print(ui::section("expected:", &text::excerpt(expected)));
    }
    if answer.judges_output() && !run.stdout.is_empty() || expected.is_some() {
        ui::print(ui::section("actual:", &text::excerpt(&run.stdout)));
    }
    let is_one_line =
        expected.is_some_and(|it| it.len() <= SHORT_LINE && !it.trim_ascii().contains(&b'\n'));
    let may_look_alike = !run.stdout.is_ascii() || expected.is_some_and(|it| !it.is_ascii());
    if is_one_line
        && !may_look_alike
        && run.verdict() == Verdict::WA
        && run.judgement.is_only_a_diff
    {
        ui::stderr(run).into_iter().for_each(ui::print);
    } else {
        ui::print(ui::reason(run));
    }
    ui::any_order(session.problem, run).into_iter().for_each(ui::print);
    if expected.is_some() && matches!(run.verdict(), Verdict::WA | Verdict::PE) {
        ui::print("  the reference could be the wrong one: check this answer by hand");
    }
}

fn found(session: &Session, report: &Report, finding: &Finding, standing: Standing, kept: &Kept) {
    let from = ui::size(report.first_length);
    let how = match standing {
        Standing::Shrunk if report.is_smaller => format!("shrunk from {from} to:"),
        Standing::Shrunk => "which no edit made smaller:".into(),
        Standing::Large => "only on large inputs:".into(),
        Standing::CutShort => format!("shrinking from {from} was cut short at:"),
        Standing::AsGenerated => "the smallest that was generated:".into(),
        Standing::Flaky => "flaky: it passed when run again on the same input:".into(),
    };
    let (runs, seed) = (report.coverage.runs, session.seed);
    let heading = format!("on run {runs} (seed {seed}), {how}");
    match &report.shape {
        Some(shape) => session.show_large(&format!("{heading} {shape}"), finding, kept),
        None if finding.is_bulky() => session.show_large(&heading, finding, kept),
        None => show_whole(session, &heading, finding),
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
        Standing::Shrunk | Standing::Large => {}
    }
}
