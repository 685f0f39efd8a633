//! Decides whether an output is right.
//!
//! Kept for earlier releases. `replay` and `cargo judge verify` know every kind of checker.

use crate::Problem;
use anyhow::{Result, ensure};
use judge_core::grade::{Call, protocol};
use judge_core::problem::Protocol;
use judge_core::run::{Ending, Finished, Runner};
use std::ffi::OsString;
use std::path::Path;

pub use judge_core::grade::{Judgement, Verdict, compare};

/// How a checker ended.
#[derive(Debug)]
pub struct CheckerRun {
    /// Its exit status, or what happened in place of an exit.
    pub status: Result<i32, String>,
    /// Its message.
    pub stderr: Vec<u8>,
}

/// Judges `output` by the problem's settings. If they name a checker, which must be a command that
/// follows testlib, `run_checker` is given its command line, to run in the problem's folder for at
/// most [`CHECKER_TIME`](crate::CHECKER_TIME).
pub fn judge(
    problem: &Problem,
    input: &Path,
    output: &[u8],
    answer: &[u8],
    run_checker: impl FnOnce(&[OsString]) -> Result<CheckerRun>,
) -> Result<Judgement> {
    let settings = &problem.settings;
    let Some(checker) = &settings.checker else {
        return Ok(compare(settings, output, answer));
    };
    ensure!(settings.protocol == Protocol::Testlib, "this call knows only testlib's `protocol`");
    let mut command: Vec<OsString> = checker.iter().map(OsString::from).collect();
    if checker[0].contains(['/', '\\']) {
        command[0] = problem.folder.join(&checker[0]).into();
    }
    let mut runner = Runner::default();
    let call = Call::new(&mut runner, Protocol::Testlib, input, output, answer)?;
    command.extend(call.arguments().map(OsString::from));
    let CheckerRun { status, stderr } = run_checker(&command).unwrap_or_else(|error| CheckerRun {
        status: Err(format!("{error:#}")),
        stderr: Vec::new(),
    });
    let mut said = Finished { stderr, ..Finished::default() };
    said.outcome.ending = status.map_or_else(Ending::Signal, Ending::Exit);
    Ok(protocol::ruling(Protocol::Testlib, "checker", &said, output))
}
