//! Calls the Rust compiler on a file of its own, as a judge does.

use crate::problem::Workspace;
use crate::run::{environment, tool};
use crate::text;
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Toolchain {
    /// Naming its programs directly passes by rustup, which would choose by the current folder and
    /// set variables of its own.
    programs: PathBuf,
}

impl Toolchain {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        Ok(Toolchain { programs: workspace.sysroot()?.join("bin") })
    }

    /// The release `1.70`, say, if rustup has it. Nothing is ever downloaded.
    pub fn installed(version: &str) -> Option<Self> {
        let rustup = |words: &[&str]| {
            let said = tool::stdout(Command::new("rustup").args(words)).ok()?;
            Some(text::decode(&said).into_owned())
        };
        let list = rustup(&["toolchain", "list"])?;
        let mut names = list.lines().filter_map(|line| line.split(' ').next());
        let name = names.find(|name| {
            name.strip_prefix(version)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '-']))
        })?;
        let rustc = rustup(&["which", "--toolchain", name, "rustc"])?;
        Some(Toolchain { programs: Path::new(rustc.trim()).parent()?.into() })
    }

    /// The second number of its version.
    pub fn minor(&self) -> Result<u64> {
        let said = tool::stdout(self.rustc().arg("--version"))?;
        Ok(text::decode(&said).split('.').nth(1).unwrap_or_default().parse()?)
    }

    pub fn rustc(&self) -> Command {
        self.command("rustc")
    }

    pub fn rustfmt(&self) -> Command {
        self.command("rustfmt")
    }

    /// Clippy's driver, which takes the compiler's arguments. Not every toolchain has one.
    pub fn clippy(&self) -> Option<Command> {
        Some(self.command("clippy-driver")).filter(|it| Path::new(it.get_program()).exists())
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(self.programs.join(format!("{name}{EXE_SUFFIX}")));
        environment::forget(environment::as_on_a_judge(&mut command), |name| {
            name.starts_with("CARGO") || name.starts_with("RUST") || name == "JUDGE_WORKSPACE"
        });
        command
    }
}
