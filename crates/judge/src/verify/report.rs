//! Prints the results of `verify`.

use super::batch::Entry;
use crate::cli::Verify;
use crate::run::Run;
use crate::ui;
use crate::workspace::Workspace;
use itertools::Itertools;
use problem_kit::cases::Case;
use problem_kit::{Verdict, text};
use std::ffi::OsStr;

/// Passing cases get a line each when there are no more than this in all.
const LISTED: usize = 10;
/// Of one problem's failures, this many are explained, and this many more are named.
const EXPLAINED: usize = 3;
const NAMED: usize = 20;

pub fn json(entries: &[Entry], runs: &[Vec<Run>]) {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        problem: &'a str,
        case: &'a str,
        verdict: Verdict,
        cpu_ms: u128,
        wall_ms: u128,
        memory_kib: u64,
        reason: &'a str,
    }
    for (entry, runs) in entries.iter().zip(runs) {
        for (case, run) in entry.cases.iter().zip(runs) {
            ui::json(&Line {
                problem: &entry.problem.name,
                case: &case.name,
                verdict: run.verdict(),
                cpu_ms: run.usage.cpu.as_millis(),
                wall_ms: run.wall.as_millis(),
                memory_kib: run.usage.memory_kib,
                reason: &run.judgement.reason,
            });
        }
    }
}

pub fn text(entries: &[Entry], runs: &[Vec<Run>], arguments: &Verify) {
    let few = runs.iter().map(Vec::len).sum::<usize>() <= LISTED;
    let heading = ["problem", "verdict", "passed", "worst time", "worst memory"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    let mut lines = Vec::new();
    for (entry, runs) in entries.iter().zip(runs) {
        lines.extend(details(entry, runs, few, arguments));
        rows.push(summary(entry, runs));
    }
    if !lines.is_empty() {
        ui::print(lines.join("\n").trim_end().to_string() + "\n");
    }
    ui::print(ui::table(&rows, &[2, 3, 4]));
}

fn details(entry: &Entry, runs: &[Run], few: bool, arguments: &Verify) -> Vec<String> {
    let name = &entry.problem.name;
    if entry.program.is_err() {
        let messages = ui::section("it does not build:", &runs[0].judgement.reason);
        return vec![format!("{} {name}", ui::verdict(Verdict::CE)), messages + "\n"];
    }
    let (passed, failed): (Vec<_>, Vec<_>) =
        entry.cases.iter().zip(runs).partition(|(_, run)| run.verdict() == Verdict::AC);
    let mut lines = Vec::new();
    if few {
        lines.extend(passed.iter().map(|(case, run)| headline(name, case, run)));
    }
    for (index, (case, run)) in failed.iter().enumerate().take(EXPLAINED + NAMED) {
        lines.push(headline(name, case, run));
        if index < EXPLAINED {
            lines.extend([input(case), ui::reason(run), rerun(name, case, arguments)]);
        }
    }
    if failed.len() > EXPLAINED + NAMED {
        lines.push(format!("and {} more; --json lists all", failed.len() - EXPLAINED - NAMED));
    }
    lines
}

fn headline(problem: &str, case: &Case, run: &Run) -> String {
    let (verdict, case) = (ui::verdict(run.verdict()), text::escape(&case.name));
    let (cpu, wall) = (run.usage.cpu.as_millis(), run.wall.as_millis());
    let memory = megabytes(run.usage.memory_kib);
    format!("{verdict} {problem} {case} ({cpu} ms CPU, {wall} ms wall, {memory} MB)")
}

fn input(case: &Case) -> String {
    let small = case.input.metadata().is_ok_and(|file| file.len() <= 1000);
    let shown = small.then(|| text::read(&case.input).ok()).flatten();
    match shown.map(|input| text::escape_lines(text::tidy(&input))) {
        Some(input) if input.is_empty() => "  input: empty".into(),
        Some(input) if input.lines().count() <= 20 => ui::section("input:", &input),
        _ => format!("  input: {}", text::escape(ui::path(&case.input))),
    }
}

fn rerun(problem: &str, case: &Case, arguments: &Verify) -> String {
    let mut words = [problem, "--case", &case.name].map(OsStr::new).to_vec();
    if let Some(folder) = &arguments.cases {
        words.extend([OsStr::new("--cases"), folder.as_os_str()]);
    }
    words.extend(arguments.submission.then_some(OsStr::new("--submission")));
    // `cargo judge` is an alias that exists only inside the workspace.
    let script = Workspace::chosen()
        .filter(|root| std::env::current_dir().is_ok_and(|here| !here.starts_with(root)));
    let script =
        script.map(|root| root.join("scripts/verify.sh")).filter(|script| script.is_file());
    let start =
        script.and_then(|script| Some(shlex::try_quote(script.to_str()?).ok()?.into_owned()));
    let start = start.as_deref().unwrap_or("cargo judge verify");
    format!("  rerun: {}\n", ui::command_line(start, &words, &arguments.program))
}

fn summary(entry: &Entry, runs: &[Run]) -> Vec<String> {
    let settings = &entry.problem.settings;
    let (passed, failed): (Vec<_>, Vec<_>) =
        runs.iter().map(Run::verdict).partition(|&verdict| verdict == Verdict::AC);
    let verdicts = if failed.is_empty() { &passed } else { &failed };
    let time = runs.iter().map(|run| run.usage.cpu.as_millis()).max().unwrap_or(0);
    let memory = runs.iter().map(|run| run.usage.memory_kib).max().unwrap_or(0);
    vec![
        entry.problem.name.clone(),
        verdicts.iter().copied().sorted().dedup().map(ui::verdict).join(" "),
        format!("{}/{}", passed.len(), runs.len()),
        format!("{time} of {} ms", settings.time_limit_ms),
        format!("{} of {} MB", megabytes(memory), settings.memory_limit_mb),
    ]
}

fn megabytes(kib: u64) -> String {
    format!("{:.1}", kib as f64 / 1024.0)
}
