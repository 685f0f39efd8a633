//! Holds one running program to its limits. This is the one place that has a time-out.

use super::disk;
use super::message::{Ending, Finished, Launch, Limits, OUTPUT_LIMIT, Outcome};
use super::os::{self, Tree, Usage};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(10);
/// How much of the end of stderr is kept: enough for a backtrace.
const STDERR_TAIL_BYTES: u64 = 32 << 10;
/// However starved, a program is stopped at this many times its limit on wall time.
const MAX_WALL_FACTOR: u32 = 20;
/// A starved program may go on for this many times its limit on CPU time, to show whether it was
/// near its end.
const STARVED_CPU_FACTOR: f64 = 1.25;

/// Whether a program has waited for a core for over a quarter of its time.
pub fn is_starved(waited: Duration, elapsed: Duration) -> bool {
    waited > elapsed / 4
}

/// A file that takes a program's output, so that no pipe can fill up or be held open by a stray child.
pub struct Spool {
    file: File,
}

impl Spool {
    pub fn new() -> Result<Self> {
        Ok(Spool { file: tempfile::tempfile().context("cannot make a temporary file")? })
    }

    pub fn sink(&self) -> io::Result<Stdio> {
        self.file.try_clone().map(Stdio::from)
    }

    pub fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Fails if its disk is full. This adds to the file, so its length has to be taken first.
    pub fn check_room(&self) -> Result<()> {
        (&self.file).seek(SeekFrom::End(0))?;
        disk::check_growth(&self.file, &std::env::temp_dir())
    }

    pub fn clear(&mut self) -> io::Result<()> {
        if self.length()? > 0 {
            self.file.set_len(0)?;
            self.file.rewind()?;
        }
        Ok(())
    }

    pub fn send_start(&mut self, length: u64, pipe: &mut impl Write) -> io::Result<()> {
        self.file.rewind()?;
        // On a `File`, `io::copy` would flush first, and so wake the tool twice.
        let start: &mut dyn Read = &mut (&self.file).take(length);
        io::copy(start, pipe).map(drop)
    }

    /// If the file is longer than `most`, moves its end to `tail` and empties it. Gives the bytes that it lost.
    fn drain(&mut self, most: u64, tail: &mut Vec<u8>) -> io::Result<u64> {
        let length = self.length()?;
        if length <= most {
            return Ok(0);
        }
        self.file.seek(SeekFrom::Start(length.saturating_sub(STDERR_TAIL_BYTES)))?;
        (&self.file).take(STDERR_TAIL_BYTES).read_to_end(tail)?;
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES as usize));
        self.clear().map(|()| length)
    }
}

pub struct Supervised<'a> {
    tree: Tree,
    limits: Limits,
    stderr: &'a mut Spool,
    stderr_tail: Vec<u8>,
    started: Instant,
    measured: Instant,
    /// How long it has been seen on a core or ready for one.
    runnable: Duration,
    /// The `ending` in it is set once the program has ended.
    outcome: Outcome,
    running: bool,
}

impl<'a> Supervised<'a> {
    /// `partner` is a program that runs at the same time, and whose use is not this one's.
    pub fn start(
        launch: &Launch,
        stdin: Stdio,
        stdout: Stdio,
        stderr: &'a mut Spool,
        partner: Option<&Tree>,
    ) -> Result<Self> {
        let program = launch.command[0].get();
        let mut command = Command::new(program);
        command.args(launch.command[1..].iter().map(|word| word.get()));
        command.stdin(stdin).stdout(stdout).stderr(stderr.sink()?);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder.get());
        }
        if launch.backtrace {
            command.env("RUST_BACKTRACE", "1");
        }
        os::allow_stack(launch.limits.stack);
        #[cfg(target_os = "linux")]
        if launch.limits.is_confined {
            os::confine(&mut command, launch.limits.memory);
        }
        let started = Instant::now();
        let tree = Tree::start(&mut command, partner);
        Ok(Supervised {
            tree: tree.with_context(|| format!("cannot start {program:?}"))?,
            limits: launch.limits,
            stderr,
            stderr_tail: Vec::new(),
            started,
            measured: started,
            runnable: Duration::ZERO,
            outcome: Outcome::default(),
            running: true,
        })
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn ending(&self) -> Option<&Ending> {
        (!self.running).then_some(&self.outcome.ending)
    }

    /// The time for which it has worked, or been ready to.
    pub fn busy(&self) -> Duration {
        self.runnable.max(self.outcome.cpu)
    }

    /// Notices its end, or ends it if it is over a limit. The clock does not count `excused`.
    pub fn check(&mut self, printed: u64, excused: Duration) -> Result<()> {
        if !self.running {
            return Ok(());
        }
        if self.tree.has_exited()? {
            return self.stop(None);
        }
        let now = Instant::now();
        let usage = self.tree.usage().context("cannot measure the program")?;
        if usage.runnable {
            self.runnable += now - self.measured;
        }
        self.measured = now;
        self.note(usage);
        self.outcome.stderr_bytes += self.stderr.drain(OUTPUT_LIMIT, &mut self.stderr_tail)?;
        let elapsed = now - self.started;
        let wall = self.limits.wall;
        // A program that works all the time is for the limit on CPU time to stop.
        let idle = elapsed.saturating_sub(excused + self.starved());
        let late = idle > wall.max(self.limits.cpu + 5 * TICK) || elapsed > MAX_WALL_FACTOR * wall;
        let overtime = if is_starved(self.starved(), elapsed) { STARVED_CPU_FACTOR } else { 1.0 };
        let excess = self.excess(printed, self.limits.cpu.mul_f64(overtime));
        match excess {
            Some(reason) => self.stop(Some(reason)),
            None if late => self.stop(Some(Ending::Wall)),
            None => Ok(()),
        }
    }

    /// Kills it, unless it has ended.
    pub fn stop(&mut self, reason: Option<Ending>) -> Result<()> {
        if std::mem::take(&mut self.running) {
            self.outcome.wall = self.started.elapsed();
            let (status, usage) = self.tree.end()?;
            self.note(usage);
            self.outcome.was_stopped = reason.is_some();
            self.outcome.ending = reason.unwrap_or_else(|| Ending::of(status));
        }
        Ok(())
    }

    /// `orphans` is what the children that outlived it have used. Its stdout is left to the caller.
    pub fn finish(mut self, printed: u64, orphans: Usage) -> Result<Finished> {
        self.note(Usage { cpu: self.tree.reaped_cpu() + orphans.cpu, ..orphans });
        self.outcome.stderr_bytes += self.stderr.drain(0, &mut self.stderr_tail)?;
        self.outcome.starved = self.starved();
        self.outcome.ending = self.excess(printed, self.limits.cpu).unwrap_or(self.outcome.ending);
        Ok(Finished { outcome: self.outcome, stdout: Vec::new(), stderr: self.stderr_tail })
    }

    fn note(&mut self, usage: Usage) {
        self.outcome.cpu = self.outcome.cpu.max(usage.cpu);
        self.outcome.memory_kib = self.outcome.memory_kib.max(usage.memory_kib);
        self.outcome.stack_kib = self.outcome.stack_kib.max(usage.stack_kib);
    }

    fn starved(&self) -> Duration {
        self.runnable.saturating_sub(self.outcome.cpu)
    }

    fn excess(&self, printed: u64, cpu_limit: Duration) -> Option<Ending> {
        if printed > self.limits.output {
            Some(Ending::Output(self.limits.output))
        } else if self.outcome.memory_kib * 1024 > self.limits.memory + self.limits.allowance {
            Some(Ending::Memory)
        } else if self.outcome.cpu > cpu_limit {
            Some(Ending::Cpu)
        } else {
            None
        }
    }
}
