//! The helper: a second, small copy of this binary that runs programs under limits.
//!
//! It exists for two reasons. Linux counts what a parent held at the spawn towards its child's
//! peak memory, so the parent has to be small. And it outlives the tool just long enough to kill
//! the program, however the tool ends.

use super::dialogue;
use super::message::{ARGUMENT, Ending, Finished, GREETING, Launch, Reply, Report, Request};
use super::os;
use super::supervise::{Spool, Supervised, TICK};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::process::Stdio;

/// How much is kept of the output of a program that did not end well.
const EXCERPT: u64 = 4096;

/// Every binary that uses a runner calls this first. In a helper it does not return.
pub fn serve_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|first| first == ARGUMENT) {
        // After an error the tool has gone, or will say that the helper has.
        std::process::exit(serve().map_or(2, |()| 0));
    }
}

fn serve() -> Result<()> {
    let mut replies = BufWriter::new(io::stdout());
    replies.write_all(GREETING.as_bytes())?;
    replies.flush()?;
    let (mut stdout, mut stderr) = (Spool::new()?, Spool::new()?);
    for line in io::stdin().lines() {
        let request = serde_json::from_str(&line?)?;
        match answer(&request, &mut stdout, &mut stderr, &mut replies) {
            Ok((reply, stderr_tail)) => {
                let stdout_length = reply.stdout_length;
                Report::End(Ok(reply.into())).send(&mut replies)?;
                stdout.send_start(stdout_length, &mut replies)?;
                replies.write_all(&stderr_tail)?;
            }
            Err(error) => {
                os::sweep();
                Report::End(Err(format!("{error:#}"))).send(&mut replies)?;
            }
        }
        replies.flush()?;
    }
    Ok(())
}

/// Gives the reply, and the end of the program's stderr.
fn answer(
    Request { program, partner }: &Request,
    stdout: &mut Spool,
    stderr: &mut Spool,
    runner: &mut (impl Write + Send),
) -> Result<(Reply, Vec<u8>)> {
    stdout.clear()?;
    stderr.clear()?;
    let (Finished { outcome, stderr, .. }, talk) = match partner {
        None => (run(program, stdout, stderr)?, None),
        Some(partner) => {
            let (solution, talk) = dialogue::run(program, partner, stderr, runner)?;
            (solution, Some(talk))
        }
    };
    let printed = stdout.length()?;
    // A program that could not write has failed through no fault of its own.
    stdout.check_room()?;
    let kept = if outcome.ending == Ending::Exit(0) { printed } else { printed.min(EXCERPT) };
    Ok((Reply { outcome, talk, stdout_length: kept, stderr_length: stderr.len() as u64 }, stderr))
}

fn run(launch: &Launch, stdout: &Spool, stderr: &mut Spool) -> Result<Finished> {
    let stdin = match launch.input.as_ref().map(|input| input.get()) {
        Some(input) => {
            File::open(input).with_context(|| format!("cannot read {}", input.display()))?.into()
        }
        None => Stdio::null(),
    };
    let mut program = Supervised::start(launch, stdin, stdout.sink()?, stderr, None)?;
    while program.is_running() {
        os::wait(&[program.tree()], TICK)?;
        program.check(stdout.length()?, Default::default())?;
    }
    program.finish(stdout.length()?, os::sweep())
}
