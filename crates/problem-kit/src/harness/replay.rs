//! Replays a problem's fixtures on its binary.

use super::answer::is_answer;
use super::suite::{self, Suite, trial};
use super::supervisor;
use anyhow::{Context, Result, anyhow, ensure};
use assert_cmd::assert::AssertError;
use judge_core::grade::Verdict;
use judge_core::problem::Case;
use judge_core::run::{Limits, Runner, helper};
use judge_core::text;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The whole of a problem's `tests/fixtures.rs`: one named test for each of its fixtures.
///
/// `binary` is `env!("CARGO_BIN_EXE_<problem>")`, and the target needs `harness = false`.
/// A file without its partner is a failure, and so is having no fixtures, unless the problem's
/// settings say `fixtures = false`.
pub fn replay(binary: impl Into<PathBuf>) -> ExitCode {
    helper::serve_if_asked();
    supervisor::serve_if_asked();
    suite::run(binary.into(), |suite| {
        if let Some(warning) = suite.problem.settings.warning() {
            eprintln!("warning: {warning}");
        }
        if suite.cases.is_empty() {
            return vec![trial("fixtures", suite, |_| Ok(Some("skipped: fixtures = false")))];
        }
        let test = |case: Case| {
            trial(case.name.clone(), suite, move |suite| {
                let checked = match &case.answer {
                    Some(answer) if !suite.grader.is_interactive() => {
                        prints_the_answer(suite, &case.input, answer)
                    }
                    _ => ends_well(suite, &case),
                };
                checked.with_context(|| case.input.display().to_string()).map(|()| None)
            })
        };
        suite.cases.iter().cloned().map(test).collect()
    })
}

fn prints_the_answer(suite: &Suite, input: &Path, answer: &Path) -> Result<()> {
    let limits = suite.limits().with_room_for(answer.metadata()?.len());
    let run = supervisor::command(&suite.solution, limits)?.pipe_stdin(input)?.assert();
    run.try_success()
        .map_err(explained)?
        .try_stdout(is_answer(&suite.grader, input, answer))
        .map_err(explained)?;
    Ok(())
}

fn explained(failure: AssertError) -> anyhow::Error {
    anyhow!("{failure}")
}

/// For a case whose output is not compared: an interactor judges it, or only the limits do.
fn ends_well(suite: &Suite, case: &Case) -> Result<()> {
    let mut limits = suite.limits();
    if !suite.grader.is_interactive() {
        limits = Limits { memory: suite.problem.settings.memory_bytes(), ..limits };
    }
    let answer = case.answer.as_deref().map(text::read).transpose()?;
    let solution = (&suite.solution, limits);
    let run = suite.grader.run(&mut Runner::default(), solution, &case.input, answer.as_deref())?;
    let verdict = run.verdict();
    let reason = run.judgement.reason;
    ensure!(verdict == Verdict::AC, "{verdict}, {reason}\n{}", text::tail(&run.stderr));
    Ok(())
}
