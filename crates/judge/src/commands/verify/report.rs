//! The results of `verify` for people.

use super::Verification;
use super::options::Options;
use super::which_test::WrongTest;
use crate::files::unzip::Unpacked;
use crate::lookup::choose;
use crate::submission;
use crate::terminal::{hint, ui};
use itertools::Itertools;
use judge_core::grade::batch::Entry;
use judge_core::grade::{Run, Verdict};
use judge_core::problem::{Case, JUDGES, Judge, Problem};
use judge_core::program::Built;
use judge_core::text;
use std::ffi::OsStr;
use std::path::PathBuf;

/// Passing cases get a line each when there are no more than this in all.
const LISTED: usize = 10;
/// Of one problem's failures, this many are explained, and this many more are named.
pub const EXPLAINED: usize = 3;
const NAMED: usize = 20;
/// An input is shown if it has no more bytes and lines than this, and otherwise named.
const SHOWN_BYTES: u64 = 1000;
const SHOWN_LINES: usize = 20;
/// In `watch`, an input of more lines than this follows the reason, which it would push off the screen.
const LEADING_LINES: usize = 6;

/// A problem with no cases has a verdict only if it does not compile.
pub fn verdicts(entry: &Entry) -> Vec<Verdict> {
    match (&entry.built, &entry.runs[..]) {
        (Built::Errors { .. }, []) => vec![Verdict::CE],
        (_, runs) => runs.iter().map(Run::verdict).collect(),
    }
}

pub fn text(verification: &Verification) {
    let Verification { entries, options, .. } = verification;
    let lists_passes = entries.iter().map(|entry| entry.runs.len()).sum::<usize>() <= LISTED;
    let lines =
        entries.iter().flat_map(|entry| details(verification, entry, lists_passes)).join("\n");
    if !lines.is_empty() {
        ui::print(lines.trim_end().to_string() + "\n");
    }
    // `--fail-fast` may not have reached some problems.
    let judged = entries.iter().filter(|entry| !entry.runs.is_empty() || entry.cases.is_empty());
    if options.is_watched
        && entries.iter().all(|entry| entry.runs.iter().all(|run| run.verdict() == Verdict::CE))
    {
        return;
    }
    let heading =
        ["problem", "verdict", "passed", "worst time", "worst memory"].map(String::from).to_vec();
    let rows = [heading].into_iter().chain(judged.map(summary)).collect_vec();
    ui::print(ui::table(&rows, &[2, 3, 4]));
}

/// What the builds with checks have found. Each place is shown once, with the first case to reach it.
pub fn report_panics(entries: &[Entry]) {
    for Entry { problem, cases, runs, .. } in entries {
        let panics =
            cases.iter().zip(runs).filter_map(|(case, run)| Some((case, run.panic.as_ref()?)));
        for (case, panic) in panics.unique_by(|(_, panic)| &panic.place).take(EXPLAINED) {
            ui::print(format!(
                "\n{} {}:\n{}",
                problem.name,
                text::escape(&case.name),
                ui::panic(panic)
            ));
        }
    }
}

fn details(verification: &Verification, entry: &Entry, lists_passes: bool) -> Vec<String> {
    let options = verification.options;
    let zip = verification.unpacked.as_ref();
    let problem = &entry.problem;
    if let Built::Errors { messages, .. } = &entry.built {
        let explained = ui::section("it does not build:", &text::escape_lines(messages));
        let hint = missing_crate(entry).map(|hint| format!("  {hint}\n"));
        return vec![
            format!("{} {}", ui::verdict(Verdict::CE), problem.name),
            explained + "\n" + &hint.unwrap_or_default(),
        ];
    }
    let (passed, failed): (Vec<_>, Vec<_>) =
        entry.cases.iter().zip(&entry.runs).partition(|(_, run)| run.verdict() == Verdict::AC);
    let shows_all_stderr = options.debug || options.is_watched;
    let mut lines = Vec::new();
    for (case, run) in passed {
        let stderr = if shows_all_stderr { ui::stderr(run) } else { None };
        let has_no_answer = problem.is_limits_only(case);
        if lists_passes || stderr.is_some() || has_no_answer {
            lines.push(headline(problem, case, run));
        }
        if has_no_answer && !run.is_output_dropped {
            lines.extend([input(case, zip), ui::section("output:", &text::excerpt(&run.stdout))]);
        }
        lines.extend(stderr);
    }
    let mut failures = Vec::new();
    for (index, (case, run)) in failed.iter().enumerate().take(EXPLAINED + NAMED) {
        let test = verification.wrong_test(problem, case);
        let which = test.map(|test| format!(": test {} of {}", test.number, test.of));
        failures.push(headline(problem, case, run) + &which.unwrap_or_default());
        if index < EXPLAINED {
            let mut parts = [test.map_or_else(|| input(case, zip), wrong_test), ui::reason(run)];
            if options.is_watched && test.is_none() && parts[0].lines().count() > LEADING_LINES {
                parts.reverse();
            }
            failures.extend(parts.into_iter().chain(ui::any_order(problem, run)));
            failures.push(if options.is_watched {
                String::new()
            } else {
                rerun(&problem.name, case, options)
            });
        }
    }
    // Failures go where they are seen: `watch` shows the start of a report, and a terminal its end.
    let place = if options.is_watched { 0 } else { lines.len() };
    lines.splice(place..place, failures);
    if failed.len() > EXPLAINED + NAMED {
        lines.push(format!("and {} more; --json lists all", failed.len() - EXPLAINED - NAMED));
    }
    lines
}

fn wrong_test(test: &WrongTest) -> String {
    let section = |heading, text: &str| ui::section(heading, &text::excerpt(text.as_bytes()));
    let mut parts = vec![section("its input:", &test.input)];
    parts.extend(test.expected.as_ref().map(|expected| section("expected:", expected)));
    parts.push(section("actual:", &test.actual));
    if test.passes_alone {
        parts.push("  alone it passes: does an earlier test leave something behind?".into());
    }
    parts.join("\n")
}

/// How to add the crate that a solution seems to lack. The compiler's own hint has neither the `-p`
/// that a workspace needs, nor the judge's version.
pub fn missing_crate(Entry { problem, built, .. }: &Entry) -> Option<String> {
    let Built::Errors { unknown_crate: Some(name), .. } = built else { return None };
    let command = submission::add_command(problem, package_of(name), problem.judge());
    Some(format!("if that is a crate: {command}"))
}

/// The package of a crate as code names it: `rustc-hash` for `rustc_hash`, `ac-library-rs` for `ac_library`.
fn package_of(name: &str) -> &str {
    let is_it = |package: &&str| package.trim_end_matches("-rs").replace('-', "_") == name;
    JUDGES.iter().flat_map(Judge::packages).find(is_it).unwrap_or(name)
}

fn headline(problem: &Problem, case: &Case, run: &Run) -> String {
    let verdict = ui::verdict(run.verdict());
    let name = text::escape(&case.name);
    let cpu = run.outcome.cpu.as_millis();
    let wall = run.outcome.wall.as_millis();
    let memory = ui::megabytes(run.outcome.memory_kib);
    let scope = if problem.is_limits_only(case) {
        ": no answer, so only time, memory and crashes are judged"
    } else {
        ""
    };
    format!("{verdict} {} {name} ({cpu} ms CPU, {wall} ms wall, {memory} MB){scope}", problem.name)
}

fn input(case: &Case, zip: Option<&Unpacked>) -> String {
    let small = case.input.metadata().is_ok_and(|file| file.len() <= SHOWN_BYTES);
    let shown = if small { text::read(&case.input).ok() } else { None };
    match shown.map(|input| text::escape_lines(text::tidy(&input))) {
        Some(input) if input.is_empty() => "  input: empty".into(),
        Some(input) if input.lines().count() <= SHOWN_LINES => ui::section("input:", &input),
        _ => {
            let path = zip.map_or(case.input.clone(), |zip| zip.path_in_the_zip(&case.input));
            format!("  input: {}", text::escape(ui::path(&path)))
        }
    }
}

/// The command that judges this one case again, in the same way.
fn rerun(problem: &str, case: &Case, options: &Options) -> String {
    let mut words = [problem, "--case", &case.name].map(OsStr::new).to_vec();
    if let Some(folder) = &options.cases {
        words.extend([OsStr::new("--cases"), folder.as_os_str()]);
    }
    if options.debug {
        words.push(OsStr::new("--debug"));
    }
    if options.submission {
        words.extend(options.bundle.flags().into_iter().map(OsStr::new));
    }
    // `cargo judge` is an alias that exists only inside the workspace.
    let is_outside =
        |root: &PathBuf| std::env::current_dir().is_ok_and(|here| !here.starts_with(root));
    let script =
        choose::named_folder().filter(is_outside).map(|root| root.join("scripts/verify.sh"));
    let start = match script.filter(|script| script.is_file()) {
        Some(script) => hint::quote(script.as_os_str()),
        None => hint::command(["verify"]),
    };
    format!("  rerun: {}\n", hint::with_program(hint::line(&start, words), &options.program))
}

fn summary(entry: &Entry) -> Vec<String> {
    let Entry { problem, cases, runs, limits, .. } = entry;
    let all = verdicts(entry);
    let (passed, failed): (Vec<_>, Vec<_>) =
        all.iter().partition(|&&verdict| verdict == Verdict::AC);
    if all.is_empty() {
        return [&problem.name, "skipped", "", "", ""].map(String::from).into();
    }
    let time = runs.iter().map(|run| run.outcome.cpu).max().unwrap_or_default();
    let memory = runs.iter().map(|run| run.outcome.memory_kib).max().unwrap_or(0);
    let [time, memory] = ui::usage(time, memory, limits);
    let shown = if failed.is_empty() { &passed } else { &failed };
    vec![
        problem.name.clone(),
        shown.iter().copied().sorted().dedup().map(ui::verdict).join(" "),
        format!("{}/{}", passed.len(), cases.len()),
        time,
        memory,
    ]
}
