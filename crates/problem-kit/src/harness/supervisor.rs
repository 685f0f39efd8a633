//! A second copy of the test program, which stands between `assert_cmd` and the solution.
//!
//! `assert_cmd` starts its time-out only once the input is written, and keeps output without bound. So
//! a solution that hangs or floods would take the test with it. The supervisor takes all of the input,
//! holds the solution to its limits, and passes on its output, its stderr and its exit status.

use anyhow::{Context, Result};
use judge_core::grade::{self, Panic};
use judge_core::program::Program;
use judge_core::run::{Ending, Limits, Runner};
use judge_core::text;
use serde::{Deserialize, Serialize};
use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

/// The variable that makes the test program a supervisor. It holds a [`Task`].
const VARIABLE: &str = "PROBLEM_KIT_SUPERVISE";

#[derive(Deserialize, Serialize)]
struct Task {
    solution: PathBuf,
    limits: Limits,
}

/// A command that behaves as the solution does, but always ends.
pub fn command(solution: &Program, limits: Limits) -> Result<assert_cmd::Command> {
    let task = Task { solution: solution.file().into(), limits };
    let mut command = assert_cmd::Command::new(env::current_exe()?);
    command.env(VARIABLE, serde_json::to_string(&task)?);
    Ok(command)
}

/// In a supervisor, this does not return.
pub fn serve_if_asked() {
    if let Ok(task) = env::var(VARIABLE) {
        let status = supervise(&task).inspect_err(|error| eprintln!("{error:#}"));
        std::process::exit(status.unwrap_or(2));
    }
}

fn supervise(task: &str) -> Result<i32> {
    let Task { solution, limits } = serde_json::from_str(task)?;
    let mut runner = Runner::default();
    let input = runner.folder()?.join("input");
    io::copy(&mut io::stdin(), &mut File::create(&input)?).context("cannot keep the input")?;
    let mut finished =
        runner.run(Program::binary(solution).with_backtrace().launch(limits).input(&input))?;
    io::stdout().write_all(&finished.stdout)?;
    io::stdout().flush()?;

    let Some(failure) = grade::failure(&finished, &limits) else {
        io::stderr().write_all(&finished.stderr)?;
        return Ok(0);
    };
    eprintln!("{}, {}", failure.verdict, failure.reason);
    // Cargo runs a test in its crate's folder. A panic in std is shown at the solution's own line.
    if let Some(Panic { message, place }) = Panic::find(&finished.stderr, &env::current_dir()?) {
        eprintln!("it panics at {place}: {message}");
        if env::var_os("RUST_BACKTRACE").is_none_or(|wish| wish == "0") {
            Panic::cut_backtrace(&mut finished.stderr);
        }
    }
    eprintln!("{}", text::escape_lines(&finished.stderr));
    Ok(if let Ending::Exit(status) = finished.outcome.ending { status } else { 1 })
}
