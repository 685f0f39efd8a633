//! The tool's end of one helper.

use super::cancel::{self, Stopper};
use super::message::{
    ARGUMENT, Ending, Finished, GREETING, Launch, Outcome, Partner, Report, Request, Side, Talk,
};
use super::supervise::is_starved;
use super::{environment, os};
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use tempfile::TempDir;

/// Is told what one side of a dialogue has just said.
type Listener = Box<dyn FnMut(Side, &[u8]) + Send>;

/// Runs one program at a time. Its helper starts with the first.
#[derive(Default)]
pub struct Runner {
    helper: Option<Helper>,
    scratch: Option<TempDir>,
    /// How many other runners share its core.
    neighbours: u32,
    listener: Option<Listener>,
}

impl Runner {
    /// Runners for this many programs at once.
    pub fn crew(jobs: usize) -> Vec<Runner> {
        let neighbours = jobs.div_ceil(super::crew::cores()).saturating_sub(1) as u32;
        (0..jobs).map(|_| Runner { neighbours, ..Runner::default() }).collect()
    }

    /// A runner that tells `listener` what each side of a dialogue says, as it is said. Of a very
    /// long dialogue it tells only the start.
    pub fn overheard_by(listener: impl FnMut(Side, &[u8]) + Send + 'static) -> Self {
        Runner { listener: Some(Box::new(listener)), ..Runner::default() }
    }

    pub fn run(&mut self, program: Launch) -> Result<Finished> {
        Ok(self.ask(Request { program, partner: None })?.0)
    }

    /// Joins two programs. If the interactor ends other than with `accepting_status`, the solution is
    /// stopped.
    pub fn join(
        &mut self,
        solution: Launch,
        interactor: Launch,
        accepting_status: i32,
    ) -> Result<(Finished, Talk)> {
        let partner =
            Partner { launch: interactor, accepting_status, is_overheard: self.listener.is_some() };
        let request = Request { program: solution, partner: Some(partner) };
        let (solution, talk) = self.ask(request)?;
        Ok((solution, talk.context("the helper lost the dialogue")?))
    }

    /// A folder of this runner's own, which goes when it does.
    pub fn folder(&mut self) -> Result<&Path> {
        let scratch = self.scratch.take().map_or_else(tempfile::tempdir, Ok);
        Ok(self.scratch.insert(scratch.context("cannot make a temporary folder")?).path())
    }

    /// A file in that folder.
    pub fn file(&mut self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.folder()?.join(name);
        // Emptying it first would make ext4 write it to the disk.
        let write = || {
            let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.write_all(contents)?;
            file.set_len(contents.len() as u64)
        };
        write().with_context(|| format!("cannot write to the disk of {}", path.display()))?;
        Ok(path)
    }

    fn ask(&mut self, mut request: Request) -> Result<(Finished, Option<Talk>)> {
        cancel::check()?;
        request.program.limits.wall *= 1 + self.neighbours;
        let line = serde_json::to_string(&request)? + "\n";
        let helper = self.helper.take().map_or_else(Helper::start, Ok)?;
        let helper = self.helper.insert(helper);
        // A listener would hear a second try as more of the first.
        let may_repeat = self.listener.is_none();
        let mut ask = || {
            helper.ask(&line, &mut self.listener).or_else(|error| cancel::check().and(Err(error)))
        };
        let result = ask()?;
        if may_repeat && deserves_another_try(&result.0.outcome) { ask() } else { Ok(result) }
    }
}

/// Other work also slows a program while it has a core, through shared caches. So one that went
/// just over its time on a busy machine runs again. One that was nowhere near its end does not.
fn deserves_another_try(outcome: &Outcome) -> bool {
    let was_close = match outcome.ending {
        Ending::Cpu => !outcome.was_stopped,
        Ending::Wall => true,
        _ => false,
    };
    was_close && is_starved(outcome.starved, outcome.wall)
}

struct Helper {
    process: Child,
    /// Closing it makes the helper kill its program and leave.
    requests: Arc<Mutex<Option<ChildStdin>>>,
    replies: BufReader<ChildStdout>,
    _stopper: Stopper,
}

impl Helper {
    fn start() -> Result<Self> {
        let mut command = Command::new(os::own_binary()?);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        // The helper must survive Ctrl-C in order to clean up.
        os::detach(&mut command);
        let started = environment::as_on_a_judge(&mut command).spawn();
        let mut process = started.context("cannot start a helper")?;
        let requests = Arc::new(Mutex::new(process.stdin.take()));
        let mut replies = BufReader::new(process.stdout.take().context("no pipe")?);
        let mut heard = Vec::new();
        while !heard.ends_with(GREETING.as_bytes()) {
            ensure!(replies.read_until(b'\n', &mut heard)? > 0, "the helper did not start");
        }
        let pipe = requests.clone();
        Ok(Helper { process, requests, replies, _stopper: Stopper::new(move || close(&pipe)) })
    }

    fn ask(
        &mut self,
        request: &str,
        listener: &mut Option<Listener>,
    ) -> Result<(Finished, Option<Talk>)> {
        let sent = self.requests.lock().is_ok_and(|mut pipe| {
            pipe.as_mut().is_some_and(|pipe| pipe.write_all(request.as_bytes()).is_ok())
        });
        let reply = loop {
            let mut line = String::new();
            ensure!(sent && self.replies.read_line(&mut line)? > 0, "the helper has died");
            match serde_json::from_str(&line)? {
                Report::Speech(side, speech) => {
                    if let Some(listener) = listener {
                        listener(side, &speech);
                    }
                }
                Report::End(reply) => break reply.map_err(|message| anyhow!(message))?,
            }
        };
        let stdout = self.read(reply.stdout_length)?;
        let stderr = self.read(reply.stderr_length)?;
        Ok((Finished { outcome: reply.outcome, stdout, stderr }, reply.talk))
    }

    fn read(&mut self, length: u64) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.replies.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn close(pipe: &Mutex<Option<ChildStdin>>) {
    drop(pipe.lock().map(|mut pipe| pipe.take()));
}

impl Drop for Helper {
    fn drop(&mut self) {
        close(&self.requests);
        let _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        let _ = self.process.wait();
    }
}
