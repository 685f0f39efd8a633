//! A scratch copy of the workspace, and the instruments.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

pub const ROUNDS: usize = 11;
/// The commit that today's code is compared with.
pub const LAST_RELEASE: &str = "65d1be7";
pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Lab(tempfile::TempDir);

#[derive(Clone, Copy)]
pub enum Clock {
    Cpu,
    Wall,
}

/// How long a line of shell took, with all that it started.
#[derive(Clone, Copy)]
pub struct Seconds {
    pub cpu: f64,
    pub wall: f64,
}

impl Lab {
    pub fn new() -> Result<Self> {
        Lab::of_archive(r#"tar -c -C "$REPOSITORY" --exclude=./target --exclude=./.git ."#)
    }

    pub fn of_last_release() -> Result<Self> {
        Lab::of_archive(&format!(r#"git -C "$REPOSITORY" archive {LAST_RELEASE}"#))
    }

    /// `archive` is a line of shell that prints a tar file.
    fn of_archive(archive: &str) -> Result<Self> {
        let lab = Lab(tempfile::tempdir()?);
        lab.shell(&format!("{archive} | tar -x && cargo fetch && mkdir bin data"))?;
        Ok(lab)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.root().join(path), contents)?)
    }

    /// A line of shell, set to run in the copy.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new("bash");
        command.args(["-o", "pipefail", "-c", line]).current_dir(&self.0).stdin(Stdio::null());
        command.env("REPOSITORY", REPOSITORY);
        // `cargo run` sets the second, which would slow the start of every program.
        command.env_remove("CARGO_TARGET_DIR").env_remove("LD_LIBRARY_PATH");
        command
    }

    /// Runs a line of shell in the copy, and gives what it prints.
    pub fn shell(&self, line: &str) -> Result<String> {
        let output = self.command(line).output()?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{line}` failed:\n{stderr}");
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Builds `bin/<name>` as a judge would.
    pub fn compile(&self, name: &str, source: &str) -> Result<()> {
        self.shell(&format!("rustc -O --edition 2021 -o bin/{name} {source}")).map(drop)
    }

    pub fn compile_example(&self, name: &str) -> Result<()> {
        self.compile(name, &format!("crates/bench/examples/{name}.rs"))
    }

    pub fn compile_bundle(&self, problem: &str) -> Result<()> {
        self.shell(&format!("cargo judge bundle {problem} -o Main.rs"))?;
        self.compile(problem, "Main.rs")
    }

    pub fn time(&self, line: &str) -> Result<Seconds> {
        Ok(self.times(&[line.into()])?[0])
    }

    /// Runs each line of shell once. No line may have a single quote.
    fn times(&self, lines: &[String]) -> Result<Vec<Seconds>> {
        let quoted = lines.iter().map(|line| format!("'{line}'")).join(" ");
        let json = self.shell(&format!(
            "hyperfine -S bash -r 1 --export-json times.json {quoted} >&2 && cat times.json"
        ))?;
        let report: Value = serde_json::from_str(&json)?;
        let seconds = |result: &Value| {
            let cpu = result["user"].as_f64()? + result["system"].as_f64()?;
            Some(Seconds { cpu, wall: result["mean"].as_f64()? })
        };
        report["results"]
            .as_array()
            .and_then(|all| all.iter().map(seconds).collect())
            .context("hyperfine's report is odd")
    }

    /// The time of each line over that of the first. The lines take turns, so that a slow spell of
    /// the machine hits all alike, and each figure is the median of the rounds.
    pub fn ratios(&self, clock: Clock, lines: &[String]) -> Result<Vec<f64>> {
        let read = |seconds: Seconds| match clock {
            Clock::Cpu => seconds.cpu,
            Clock::Wall => seconds.wall,
        };
        let round =
            |_| -> Result<Vec<f64>> { Ok(self.times(lines)?.into_iter().map(read).collect()) };
        round(0)?;
        let rounds: Vec<_> = (0..ROUNDS).map(round).try_collect()?;
        let ratio = |line: usize| median(rounds.iter().map(|times| times[line] / times[0]));
        Ok((0..lines.len()).map(ratio).collect())
    }

    pub fn instructions(&self, program: &str, input: &str) -> Result<f64> {
        self.shell(&format!("env -i \"$(command -v valgrind)\" --tool=callgrind --callgrind-out-file=counts bin/{program} < {input}"))?;
        Ok(self.shell("sed -n 's/^summary: //p' counts")?.trim().parse()?)
    }

    /// The peak in MiB on the case `data/case`, whose answer the program has to get right.
    pub fn memory(&self, program: &str) -> Result<f64> {
        let json =
            self.shell(&format!("cargo judge verify 14620 --cases data --json -- bin/{program}"))?;
        Ok(serde_json::from_str::<Value>(&json)?["memory_kib"].as_f64().context("no memory_kib")?
            / 1024.0)
    }
}

/// Of one figure from each round.
pub fn median(rounds: impl IntoIterator<Item = f64>) -> f64 {
    rounds.into_iter().sorted_by(f64::total_cmp).nth(ROUNDS / 2).unwrap_or(f64::NAN)
}
