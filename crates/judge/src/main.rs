//! `cargo judge`: a local judge for a workspace of online-judge problems.
//!
//! Data flows one way: [`workspace`] finds a problem, [`cargo`] builds it, [`run`] runs and judges
//! it, and a command's own module reports. A command returns a [`Status`]; an error is status 2.

mod bundle;
mod cargo;
mod cli;
mod fixtures;
mod interrupt;
mod list;
mod new;
mod os;
mod run;
mod stress;
mod ui;
mod verify;
mod workspace;

use anyhow::Result;
use clap::Parser;
use cli::Command;
use problem_kit::Verdict;
use std::process::ExitCode;
use workspace::Workspace;

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    /// A solution failed.
    Failed = 1,
    /// The call or the set-up is wrong, so nothing can be said about the solution.
    Broken = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::AC => Status::Passed,
            Verdict::JE => Status::Broken,
            _ => Status::Failed,
        }
    }
}

fn main() -> ExitCode {
    let status = dispatch().unwrap_or_else(|error| {
        ui::error(&error);
        Status::Broken
    });
    ExitCode::from(status as u8)
}

fn dispatch() -> Result<Status> {
    // The tool's copies of itself start before anything else, so that they stay small.
    match std::env::args_os().nth(1).as_ref().and_then(|word| word.to_str()) {
        Some(run::helper::ARGUMENT) => return run::helper::serve().map(|()| Status::Passed),
        Some(bundle::clipboard::ARGUMENT) => {
            return bundle::clipboard::hold().map(|()| Status::Passed);
        }
        _ => {}
    }
    let command = Command::parse();
    ui::choose_colours();
    let workspace = Workspace::find()?;
    match command {
        Command::Verify(arguments) => verify::run(&workspace, &arguments),
        Command::Bundle(arguments) => bundle::command::run(&workspace, &arguments),
        Command::Stress(arguments) => stress::run(&workspace, &arguments),
        Command::New(arguments) => new::run(&workspace, &arguments),
        Command::List => Ok(list::run(&workspace)),
    }
}
