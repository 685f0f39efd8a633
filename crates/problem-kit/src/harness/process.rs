//! Runs a program for a test.
//!
//! `assert_cmd::Command` starts its time-out only once the input is written, and keeps output
//! without bound, so a solution that hangs before reading or prints for ever would take the test
//! with it. Files in place of pipes avoid both.

use crate::{CHECKER_TIME, CheckerRun, Judgement, OUTPUT_LIMIT, Problem, compare};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// Runs a solution. Tests use debug builds on a busy machine, so only a hang is timed out.
pub fn run_solution(problem: &Problem, binary: &Path, input: &Path) -> Result<Output> {
    let input = File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
    let limit = Duration::from_millis(problem.settings.time_limit_ms.into());
    crate::allow_stack(problem.settings.memory_bytes());
    run(Command::new(binary).stdin(input), 5 * limit + Duration::from_secs(5))
}

/// Judges an output as `cargo judge` does.
pub fn judge(problem: &Problem, input: &Path, output: &[u8], answer: &[u8]) -> Result<Judgement> {
    compare::judge(problem, input, output, answer, |words| {
        let mut checker = Command::new(&words[0]);
        checker.args(&words[1..]).current_dir(&problem.folder);
        let Output { status, stderr, .. } = run(checker.stdin(Stdio::null()), CHECKER_TIME)?;
        let status = status.code().ok_or(status.to_string());
        Ok(CheckerRun { status, stderr })
    })
}

fn run(command: &mut Command, timeout: Duration) -> Result<Output> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let spawned = command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn();
    let mut child = spawned.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let start = Instant::now();
    let complaint = loop {
        let status = child.wait_timeout(Duration::from_millis(20))?;
        if stdout.metadata()?.len() > OUTPUT_LIMIT {
            break format!("it printed more than {} MiB", OUTPUT_LIMIT >> 20);
        } else if let Some(status) = status {
            let (stdout, stderr) = (last(stdout, OUTPUT_LIMIT)?, last(stderr, 1 << 16)?);
            return Ok(Output { status, stdout, stderr });
        } else if start.elapsed() > timeout {
            break format!("it timed out after {timeout:?}");
        }
    };
    child.kill()?;
    child.wait()?;
    bail!(complaint)
}

fn last(mut file: File, bytes: u64) -> Result<Vec<u8>> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(bytes)))?;
    let mut text = Vec::new();
    file.read_to_end(&mut text)?;
    Ok(text)
}
