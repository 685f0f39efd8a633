//! Replays a problem's fixtures on its binary.

use super::setting::{self, Setting, trial};
use anyhow::{Context, Result, anyhow, bail, ensure};
use assert_cmd::assert::OutputAssertExt;
use judge_core::grade::{self, Judgement, Verdict};
use judge_core::problem::Case;
use judge_core::run::{Ending, Finished, Limits, Runner, helper};
use judge_core::text;
use predicates::prelude::predicate;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus, Output};

/// The whole of a problem's `tests/fixtures.rs`: one named test for each of its fixtures.
///
/// `binary` is `env!("CARGO_BIN_EXE_<problem>")`, and the target needs `harness = false`.
/// A file without its partner is a failure, and so is having no fixtures, unless the problem's
/// settings say `fixtures = false`.
pub fn replay(binary: impl Into<PathBuf>) -> ExitCode {
    helper::serve_if_asked();
    setting::run(binary.into(), |setting| {
        if let Some(warning) = setting.problem.settings.warning() {
            eprintln!("warning: {warning}");
        }
        if setting.cases.is_empty() {
            return vec![trial("fixtures", setting, |_| Ok(Some("skipped: fixtures = false")))];
        }
        let test = |setting: &Setting, case: &Case| {
            let checked = match case.answer.as_deref().filter(|_| !setting.grader.is_interactive())
            {
                Some(answer) => prints_the_answer(setting, &case.input, answer),
                None => ends_well(setting, case),
            };
            checked.with_context(|| case.input.display().to_string()).map(|()| None)
        };
        let cases = setting.cases.iter().cloned();
        cases.map(|case| trial(case.name.clone(), setting, move |it| test(it, &case))).collect()
    })
}

fn prints_the_answer(setting: &Setting, input: &Path, answer: &Path) -> Result<()> {
    let (runner, answer) = (RefCell::new(Runner::default()), text::read(answer)?);
    let difference = RefCell::new(None);
    let is_the_answer = predicate::function(|stdout: &[u8]| {
        let judged = setting.grader.check(&mut runner.borrow_mut(), input, stdout, &answer);
        difference.replace(judged.and_then(accepted).err());
        difference.borrow().is_none()
    });

    let output = run(setting, &mut runner.borrow_mut(), input)?;
    let run = output.assert().try_success().map_err(|crash| anyhow!("RE, {crash}"))?;
    // The grader says where two long outputs differ, which serves better than all of one.
    run.try_stdout(is_the_answer)
        .map(drop)
        .map_err(|wrong| difference.take().unwrap_or(anyhow!("{wrong}")))
}

/// In place of `assert_cmd::Command`, which starts its time-out only once the input is written and
/// keeps output without bound: a solution that hangs or floods would take the test with it.
fn run(setting: &Setting, runner: &mut Runner, input: &Path) -> Result<Output> {
    let launch = setting.solution.launch(setting.limits()).input(input);
    let finished = runner.run(launch)?;
    let failure = grade::failure(&finished, &setting.limits());
    let Finished { outcome, stdout, stderr } = finished;
    match (&outcome.ending, failure) {
        (Ending::Exit(code), _) => Ok(Output { status: exit_status(*code), stdout, stderr }),
        (_, failure) => {
            bail!("{}\n{}", failure.map_or(String::new(), describe), text::tail(&stderr))
        }
    }
}

fn exit_status(code: i32) -> ExitStatus {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::from_raw(code << 8);
    #[cfg(windows)]
    return std::os::windows::process::ExitStatusExt::from_raw(code as u32);
}

/// For a case whose output is not compared: an interactor judges it, or only the limits do.
fn ends_well(setting: &Setting, case: &Case) -> Result<()> {
    let mut limits = setting.limits();
    if !setting.grader.is_interactive() {
        limits = Limits { memory: setting.problem.settings.memory_bytes(), ..limits };
    }
    let answer = case.answer.as_deref().map(text::read).transpose()?;
    let solution = (&setting.solution, limits);
    let run =
        setting.grader.run(&mut Runner::default(), solution, &case.input, answer.as_deref())?;
    accepted(run.judgement).map_err(|failure| anyhow!("{failure}\n{}", text::tail(&run.stderr)))
}

fn accepted(judgement: Judgement) -> Result<()> {
    ensure!(judgement.verdict == Verdict::AC, describe(judgement));
    Ok(())
}

fn describe(judgement: Judgement) -> String {
    format!("{}, {}", judgement.verdict, judgement.reason)
}
