//! The results of `verify` for programs: one JSON object for each case, each on its own line.

use super::Verification;
use super::which_test::WrongTest;
use crate::terminal::ui;
use judge_core::grade::batch::Entry;
use judge_core::grade::{Panic, Run, Verdict};
use judge_core::problem::Case;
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

pub fn print(verification: &Verification) {
    for Entry { problem, cases, runs, built, .. } in &verification.entries {
        let print = |case: Option<&Case>, run: &Run| {
            ui::json(&Line {
                problem: &problem.name,
                case: case.map_or("", |case| &case.name),
                verdict: run.verdict(),
                cpu_ms: run.outcome.cpu.as_millis(),
                wall_ms: run.outcome.wall.as_millis(),
                memory_kib: run.outcome.memory_kib,
                reason: &run.judgement.reason,
                limits_only: case.is_some_and(|case| problem.is_limits_only(case)),
                panic: run.panic.as_ref(),
                test: case.and_then(|case| verification.wrong_test(problem, case)),
            })
        };
        for (case, run) in cases.iter().zip(runs) {
            print(Some(case), run);
        }
        match built {
            _ if !cases.is_empty() => {}
            Built::Errors { messages, .. } => print(None, &Run::unrun(Verdict::CE, messages)),
            Built::Program(_) => {
                ui::note(format!("{}: skipped, as it has no fixtures", problem.name))
            }
        }
    }
}
