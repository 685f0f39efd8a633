//! Prints the result of `stress`.

use super::Counterexample;
use crate::cli::Stress;
use crate::ui;
use problem_kit::{Problem, Verdict, text};
use serde_json::json;
use std::ffi::OsStr;

pub fn print(
    problem: &Problem,
    arguments: &Stress,
    seed: u64,
    runs: usize,
    found: Option<&Counterexample>,
) {
    let name = problem.name.as_str();
    if arguments.json {
        let counterexample = found.map(|Counterexample { input, expected, run }| {
            json!({"input": input, "expected": expected, "actual": String::from_utf8_lossy(&run.stdout), "verdict": run.verdict()})
        });
        return ui::json(&json!({"runs": runs, "seed": seed, "counterexample": counterexample}));
    }
    let Some(Counterexample { input, expected, run }) = found else {
        return ui::print(format!(
            "{name}: no counter-example in {} (seed {seed})",
            ui::count(runs, "run")
        ));
    };
    ui::print(format!(
        "{} {name} on run {runs} (seed {seed}), shrunk to:",
        ui::verdict(run.verdict())
    ));
    for (heading, bytes) in
        [("input:", input.as_bytes()), ("expected:", expected.as_bytes()), ("actual:", &run.stdout)]
    {
        ui::print(ui::section(heading, &excerpt(bytes)));
    }
    // A diff adds nothing to two outputs of one line each.
    let is_plain =
        run.verdict() == Verdict::WA && expected.lines().count() == 1 && run.stderr.is_empty();
    if !is_plain || expected.len() > 80 || problem.settings.checker.is_some() {
        ui::print(ui::reason(run));
    }
    if arguments.save.is_none() {
        let (seed, runs) = (seed.to_string(), arguments.runs.to_string());
        let words =
            ["stress", name, "--seed", &seed, "--runs", &runs, "--save", "NAME"].map(OsStr::new);
        ui::print(format!(
            "  keep it: {}",
            ui::command_line("cargo judge", &words, &arguments.program)
        ));
    }
}

fn excerpt(bytes: &[u8]) -> String {
    match bytes.split_at_checked(4000) {
        _ if bytes.trim_ascii().is_empty() => "(nothing)".into(),
        Some((start, rest)) if !rest.is_empty() => {
            format!("{}\n(and {} more bytes)", text::escape_lines(start), rest.len())
        }
        _ => text::escape_lines(bytes),
    }
}
