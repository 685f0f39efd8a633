//! Replays a problem's fixtures on its binary.

use super::process;
use crate::cases::Case;
use crate::{Problem, Verdict, text};
use anyhow::{Context, Result, anyhow};
use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::predicate;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The whole of a problem's `tests/fixtures.rs`: one named test for each of its fixtures.
///
/// `binary` is `env!("CARGO_BIN_EXE_<problem>")`, and the target needs `harness = false`.
/// No fixtures, or a file without its partner, is a failure.
pub fn replay(binary: impl Into<PathBuf>) -> ExitCode {
    let binary = binary.into();
    super::run(super::this_problem().and_then(|problem| {
        let trials = problem.cases()?.into_iter().map(|case| {
            let (problem, binary) = (problem.clone(), binary.clone());
            super::trial(case.name.clone(), move || {
                check(&problem, &binary, &case).with_context(|| case.input.display().to_string())
            })
        });
        Ok(trials.collect())
    }))
}

fn check(problem: &Problem, binary: &Path, case: &Case) -> Result<()> {
    let output = process::run_solution(problem, binary, &case.input)?;
    let crash = format!("{}\n{}", output.status, text::tail(&output.stderr));
    let run = output.assert().try_success().map_err(|_| anyhow!("RE, {crash}"))?;

    let (stdout, answer) = (&run.get_output().stdout, text::read(&case.answer)?);
    let judgement = process::judge(problem, &case.input, stdout, &answer)?;
    let accepted = predicate::function(|_: &[u8]| judgement.verdict == Verdict::AC);
    let failure = |_| anyhow!("{}, {}", judgement.verdict, judgement.reason);
    run.try_stdout(accepted).map(drop).map_err(failure)
}
