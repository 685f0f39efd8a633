//! The helper: a second, small copy of this binary that runs programs under limits.
//!
//! It exists for two reasons. Linux counts what a parent held at the spawn towards its child's
//! peak memory, so the parent has to be small. And it outlives the tool just long enough to kill
//! the program, however the tool ends.

use super::dialogue;
use super::message::{ARGUMENT, Ending, GREETING, Launch, Reply, Report, Request};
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
    let mut spools = [Spool::new()?, Spool::new()?, Spool::new()?];
    for line in io::stdin().lines() {
        spools.iter_mut().try_for_each(Spool::clear)?;
        let request: Request = serde_json::from_str(&line?)?;
        let [stdout, stderr, complaint] = &mut spools;
        let reply = match &request.partner {
            None => run(&request.program, stdout, stderr),
            Some(partner) => {
                dialogue::run(&request.program, partner, stderr, complaint, &mut replies)
            }
        };
        // A program that could not write has failed through no fault of its own.
        let reply = reply.and_then(|reply| stdout.check_room().map(|()| reply));
        if reply.is_err() {
            os::sweep();
        }
        let report = Report::End(reply.map(Box::new).map_err(|error| format!("{error:#}")));
        writeln!(replies, "{}", serde_json::to_string(&report)?)?;
        if let Report::End(Ok(reply)) = report {
            stdout.send_start(reply.stdout_length, &mut replies)?;
            replies.write_all(stderr.tail())?;
            replies.write_all(complaint.tail())?;
        }
        replies.flush()?;
    }
    Ok(())
}

fn run(launch: &Launch, stdout: &Spool, stderr: &mut Spool) -> Result<Reply> {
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
    let printed = stdout.length()?;
    let outcome = program.finish(printed, os::sweep())?;
    let kept = if outcome.ending == Ending::Exit(0) { printed } else { printed.min(EXCERPT) };
    let stderr_length = stderr.tail().len() as u64;
    Ok(Reply { outcome, talk: None, stdout_length: kept, stderr_length, complaint_length: 0 })
}
