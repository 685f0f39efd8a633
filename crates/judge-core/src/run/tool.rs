//! Runs Cargo, a compiler or another tool. It has no limits, but it can be cancelled.

use super::cancel::{self, Stopper};
use super::os;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};

/// A Ctrl-C that cancels nothing can still kill a tool in the moment before it has left our group.
/// The tool is then started again, up to this many times.
const RESTARTS: usize = 100;
const SIGNAL_DELAY: std::time::Duration = std::time::Duration::from_millis(200);

/// Runs a tool and gives its output, whatever its exit status. An error means that the tool did not
/// start, or was cancelled.
pub fn output(command: &mut Command) -> Result<Output> {
    for _ in 0..RESTARTS {
        let output = once(command)?;
        if !os::was_interrupted(output.status) {
            return Ok(output);
        }
    }
    once(command)
}

fn once(command: &mut Command) -> Result<Output> {
    cancel::check()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // In a group of its own it can be stopped together with the compilers that it starts.
    let started = os::detach(command).spawn();
    let child = started.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let id = child.id();
    let _stopper = Stopper::new(move || os::stop_group(id));
    let output = child.wait_with_output()?;
    if !output.status.success() {
        cancel::check()?;
    }
    Ok(output)
}

/// Runs a program on our own streams, until it ends or the work is cancelled.
///
/// It stays in our process group, so that it can read the terminal. Ctrl-C reaches that whole group,
/// but another signal may reach us alone. On Linux the program's children are then killed too.
pub fn attend(command: &mut Command) -> Result<ExitStatus> {
    cancel::check()?;
    #[cfg(target_os = "linux")]
    let offspring = os::Offspring::from_now_on()?;
    let mut child =
        command.spawn().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let id = child.id();
    let _stopper = Stopper::new(move || os::kill(id));
    let status = child.wait()?;
    // The program may hear Ctrl-C a moment before we do.
    if os::was_interrupted(status) {
        std::thread::sleep(SIGNAL_DELAY);
    }
    #[cfg(target_os = "linux")]
    if cancel::requested() {
        offspring.kill();
    }
    cancel::check().map(|()| status)
}

/// Runs a tool and gives what it prints. A failing exit status is an error.
pub fn stdout(command: &mut Command) -> Result<Vec<u8>> {
    let output = output(command)?;
    ensure!(output.status.success(), complaint(command, &output));
    Ok(output.stdout)
}

pub fn complaint(command: &Command, output: &Output) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    format!("{} failed:\n{}", program.display(), text::decode(&output.stderr))
}
