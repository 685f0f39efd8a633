//! The helper: a second, small copy of this tool that runs programs under limits, one at a time.
//!
//! It exists for two reasons. Linux counts what a parent held at the spawn towards its child's
//! peak memory, so the parent has to be small. And it outlives the tool just long enough to kill
//! the program, however the tool ends.
//!
//! It reads one JSON [`Request`] a line. For each it writes one line with a `Result` of
//! [`Outcome`], and then the program's stdout and stderr.

use crate::os::{Tree, Usage, Waited};
use anyhow::{Context, Result, bail};
use problem_kit::OUTPUT_LIMIT;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The first argument, which makes the tool a helper.
pub const ARGUMENT: &str = "--internal-run";
/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(10);
/// How much of the end of stderr is kept.
const TAIL: u64 = 4096;

#[derive(Deserialize, Serialize)]
pub struct Request {
    pub command: Vec<Word>,
    pub folder: Option<Word>,
    pub input: Option<Word>,
    pub limits: Limits,
}

/// A path or an argument. Text is far cheaper to send than the list of numbers in an `OsString`.
#[derive(Deserialize, Serialize)]
pub enum Word {
    Text(String),
    Raw(OsString),
}

impl Word {
    pub fn new(word: impl AsRef<OsStr>) -> Self {
        let word = word.as_ref();
        word.to_str().map_or_else(|| Word::Raw(word.into()), |text| Word::Text(text.into()))
    }

    fn get(&self) -> &OsStr {
        match self {
            Word::Text(text) => text.as_ref(),
            Word::Raw(raw) => raw,
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// In bytes. It is the size of the stack too.
    pub memory: u64,
}

#[derive(Deserialize, Serialize)]
pub enum Ending {
    Exit(i32),
    Signal(String),
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Deserialize, Serialize)]
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub wall: Duration,
    /// How many bytes of stdout and stderr follow.
    pub lengths: [u64; 2],
}

/// Files take the program's output, so no pipe can fill up or be held open by a stray child.
struct Helper {
    stdout: File,
    stderr: File,
    tail: Vec<u8>,
}

pub fn serve() -> Result<()> {
    let mut helper = Helper { stdout: spool()?, stderr: spool()?, tail: Vec::new() };
    let mut replies = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let outcome = helper.run(&serde_json::from_str(&line?)?);
        let reply = outcome.map_err(|error| format!("{error:#}"));
        if helper.send(&reply, &mut replies).is_err() {
            // The tool has gone, or will say that the helper has.
            break;
        }
    }
    Ok(())
}

fn spool() -> Result<File> {
    tempfile::tempfile().context("cannot make a temporary file")
}

fn empty(mut file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()
}

impl Helper {
    fn run(&mut self, request: &Request) -> Result<Outcome> {
        let mut command = self.command(request)?;
        problem_kit::allow_stack(request.limits.memory);
        let start = Instant::now();
        let mut tree = Tree::start(&mut command)
            .with_context(|| format!("cannot start {:?}", request.command[0].get()))?;
        let watched = self.watch(&mut tree, start, request.limits);
        let wall = start.elapsed();
        let (status, mut usage) = tree.end()?;
        let (stopped, seen) = watched?;
        usage.cpu = usage.cpu.max(seen.cpu);
        usage.memory_kib = usage.memory_kib.max(seen.memory_kib);
        self.drain_stderr()?;

        let printed = self.stdout.metadata()?.len();
        let ended = status.code().map_or_else(|| Ending::Signal(status.to_string()), Ending::Exit);
        let ending = excess(request.limits, usage, printed).or(stopped).unwrap_or(ended);
        let kept = if matches!(ending, Ending::Exit(0)) { printed } else { printed.min(TAIL) };
        Ok(Outcome { ending, usage, wall, lengths: [kept, self.tail.len() as u64] })
    }

    fn send(&mut self, reply: &Result<Outcome, String>, pipe: &mut impl Write) -> Result<()> {
        writeln!(pipe, "{}", serde_json::to_string(reply)?)?;
        if let Ok(outcome) = reply {
            self.stdout.rewind()?;
            // `io::copy` would flush first, and so wake the tool twice.
            let stdout: &mut dyn Read = &mut (&self.stdout).take(outcome.lengths[0]);
            io::copy(stdout, pipe)?;
            pipe.write_all(&self.tail)?;
        }
        Ok(pipe.flush()?)
    }

    fn command(&mut self, request: &Request) -> Result<Command> {
        empty(&self.stdout)?;
        self.tail.clear();
        let mut command = Command::new(request.command[0].get());
        command.args(request.command[1..].iter().map(Word::get)).stdin(Stdio::null());
        command.stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
        if let Some(input) = request.input.as_ref().map(Word::get) {
            command.stdin(
                File::open(input).with_context(|| format!("cannot read {}", input.display()))?,
            );
        }
        if let Some(folder) = &request.folder {
            command.current_dir(folder.get());
        }
        Ok(command)
    }

    /// Waits for the program's end, or for a reason to stop it. Gives that and the most it used.
    fn watch(
        &mut self,
        tree: &mut Tree,
        start: Instant,
        limits: Limits,
    ) -> Result<(Option<Ending>, Usage)> {
        let mut most = Usage::default();
        loop {
            match tree.wait(TICK)? {
                Waited::Exited => return Ok((None, most)),
                Waited::Abandoned => bail!("the tool has gone"),
                Waited::Running => {}
            }
            let now = tree.usage();
            most = Usage { memory_kib: most.memory_kib.max(now.memory_kib), ..now };
            if self.stderr.metadata()?.len() > OUTPUT_LIMIT {
                self.drain_stderr()?;
            }
            let late = (start.elapsed() > limits.wall).then_some(Ending::Wall);
            if let Some(reason) = excess(limits, most, self.stdout.metadata()?.len()).or(late) {
                return Ok((Some(reason), most));
            }
        }
    }

    /// Moves the end of the stderr file to `tail`, and empties the file.
    fn drain_stderr(&mut self) -> io::Result<()> {
        let length = self.stderr.metadata()?.len();
        if length > 0 {
            self.stderr.seek(SeekFrom::Start(length.saturating_sub(TAIL)))?;
            (&self.stderr).take(TAIL).read_to_end(&mut self.tail)?;
            self.tail.drain(..self.tail.len().saturating_sub(TAIL as usize));
            empty(&self.stderr)?;
        }
        Ok(())
    }
}

fn excess(limits: Limits, usage: Usage, printed: u64) -> Option<Ending> {
    let checks = [
        (printed > OUTPUT_LIMIT, Ending::Output),
        (usage.memory_kib << 10 > limits.memory, Ending::Memory),
        (usage.cpu > limits.cpu, Ending::Cpu),
    ];
    checks.into_iter().find_map(|(over, ending)| over.then_some(ending))
}
