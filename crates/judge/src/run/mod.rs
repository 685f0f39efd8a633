//! Runs a program on one input under a problem's limits, and judges the run.

pub mod helper;

use crate::os::{self, Usage};
use anyhow::{Context, Result, anyhow, ensure};
use helper::{Ending, Limits, Outcome, Request, Word};
use problem_kit::{CHECKER_TIME, CheckerRun, Judgement, OUTPUT_LIMIT, Problem, Verdict, compare};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

/// One judged run.
#[derive(Clone)]
pub struct Run {
    pub judgement: Judgement,
    pub usage: Usage,
    pub wall: Duration,
    /// All of it if the program ended well, otherwise its start.
    pub stdout: Vec<u8>,
    /// Its end.
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn not_compiled(messages: &str) -> Self {
        Run {
            judgement: Judgement::new(Verdict::CE, problem_kit::text::escape_lines(messages)),
            usage: Usage::default(),
            wall: Duration::ZERO,
            stdout: Vec::new(),
            stderr: Vec::new(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }
}

/// The tool's end of one [`helper`].
pub struct Runner {
    helper: Child,
    replies: BufReader<ChildStdout>,
    /// How many runners take turns on one core.
    crowding: u32,
}

impl Runner {
    pub fn start(crowding: u32) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(helper::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut helper =
            os::prepare_helper(&mut command).spawn().context("cannot start a helper")?;
        let replies = BufReader::new(helper.stdout.take().context("no pipe")?);
        Ok(Runner { helper, replies, crowding })
    }

    pub fn judge(
        &mut self,
        problem: &Problem,
        program: &[OsString],
        input: &Path,
        answer: &[u8],
    ) -> Result<Run> {
        let settings = &problem.settings;
        let cpu = Duration::from_millis(settings.time_limit_ms.into());
        let wall = (2 * cpu + Duration::from_secs(1)) * self.crowding;
        let (Outcome { ending, usage, wall, .. }, stdout, stderr) = self.run(&Request {
            command: program.iter().map(Word::new).collect(),
            folder: None,
            input: Some(Word::new(input)),
            limits: Limits { cpu, wall, memory: settings.memory_bytes() },
        })?;
        let judgement = match ending {
            Ending::Exit(0) => compare::judge(problem, input, &stdout, answer, |checker| {
                self.check(problem, checker)
            })?,
            _ => failure(&ending),
        };
        Ok(Run { judgement, usage, wall, stdout, stderr })
    }

    fn check(&mut self, problem: &Problem, checker: &[OsString]) -> Result<CheckerRun> {
        let (outcome, _, stderr) = self.run(&Request {
            command: checker.iter().map(Word::new).collect(),
            folder: Some(Word::new(&problem.folder)),
            input: None,
            limits: Limits {
                cpu: CHECKER_TIME,
                wall: CHECKER_TIME * self.crowding,
                memory: 2 << 30,
            },
        })?;
        let status = match outcome.ending {
            Ending::Exit(code) => Ok(code),
            ending => Err(failure(&ending).reason),
        };
        Ok(CheckerRun { status, stderr })
    }

    fn run(&mut self, request: &Request) -> Result<(Outcome, Vec<u8>, Vec<u8>)> {
        let mut line = serde_json::to_string(request)? + "\n";
        let requests = self.helper.stdin.as_mut().context("no pipe")?;
        let sent = requests.write_all(std::mem::take(&mut line).as_bytes());
        let answered = sent.is_ok() && self.replies.read_line(&mut line)? > 0;
        ensure!(answered, "the helper that runs programs has died");
        let reply: Result<Outcome, String> = serde_json::from_str(&line)?;
        let outcome = reply.map_err(|message| anyhow!(message))?;
        let [mut stdout, mut stderr] = outcome.lengths.map(|length| vec![0; length as usize]);
        self.replies.read_exact(&mut stdout)?;
        self.replies.read_exact(&mut stderr)?;
        Ok((outcome, stdout, stderr))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the helper's stdin, which tells it to leave.
        let _ = self.helper.wait();
    }
}

fn failure(ending: &Ending) -> Judgement {
    let (verdict, reason) = match ending {
        Ending::Exit(code) => (Verdict::RE, format!("exit status {code}")),
        Ending::Signal(signal) => (Verdict::RE, format!("killed by {signal}")),
        Ending::Cpu => (Verdict::TLE, "over the limit on CPU time".into()),
        Ending::Wall => {
            (Verdict::TLE, "stopped by the clock: it is asleep, blocked or starved of CPU".into())
        }
        Ending::Memory => (Verdict::MLE, "over the limit on memory".into()),
        Ending::Output => (Verdict::OLE, format!("more than {} MiB of output", OUTPUT_LIMIT >> 20)),
    };
    Judgement::new(verdict, reason)
}
