//! The results of `verify` for programs: one JSON object for each case, each on its own line.

use super::WrongTests;
use super::which_test::WrongTest;
use crate::terminal::ui;
use judge_core::grade::batch::Entry;
use judge_core::grade::{Panic, Run, Verdict};
use judge_core::program::Built;

#[derive(serde::Serialize)]
struct Line<'a> {
    problem: &'a str,
    case: &'a str,
    verdict: Verdict,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kib: u64,
    reason: &'a str,
    limits_only: bool,
    panic: Option<&'a Panic>,
    test: Option<&'a WrongTest>,
}

pub fn print(entries: &[Entry], wrong_tests: &WrongTests) {
    for Entry { problem, cases, runs, built, .. } in entries {
        let print = |case: &str, run: &Run, limits_only| {
            ui::json(&Line {
                problem: &problem.name,
                case,
                verdict: run.verdict(),
                cpu_ms: run.outcome.cpu.as_millis(),
                wall_ms: run.outcome.wall.as_millis(),
                memory_kib: run.outcome.memory_kib,
                reason: &run.judgement.reason,
                limits_only,
                panic: run.panic.as_ref(),
                test: wrong_tests.get(&(problem.name.clone(), case.into())),
            })
        };
        for (case, run) in cases.iter().zip(runs) {
            print(&case.name, run, problem.is_limits_only(case));
        }
        match built {
            _ if !cases.is_empty() => {}
            Built::Errors { messages, .. } => print("", &Run::unrun(Verdict::CE, messages), false),
            Built::Program(_) => {
                ui::note(format!("{}: skipped, as it has no fixtures", problem.name))
            }
        }
    }
}
