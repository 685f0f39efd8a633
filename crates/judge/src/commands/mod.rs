//! The commands, a module each.
//!
//! A command's `run` takes typed options, prints its report, and returns a `Status`. An error becomes
//! status 2. What only one command needs lies in that command's folder. Only `watch` calls other commands.

pub mod add;
mod archive;
pub mod bundle;
mod init;
mod list;
pub mod new;
pub mod run;
pub mod stress;
pub mod verify;
pub mod watch;

use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::ui;
use anyhow::Result;
use std::path::PathBuf;

/// A command with its options.
pub enum Command {
    /// Makes a workspace.
    Init { folder: PathBuf },
    /// Adds problems, or adds to one.
    New(new::Options),
    /// Stores cases.
    Add(add::Options),
    /// Runs a solution on the user's own streams.
    Run(run::Options),
    /// Verifies on every save.
    Watch(watch::Options),
    /// Judges solutions on their cases.
    Verify(verify::Options),
    /// Searches for an input that fails, or for the costliest.
    Stress(stress::Options),
    /// Makes the one file to submit.
    Bundle(bundle::Options),
    /// Shows the problems in a table.
    List,
    /// Puts problems away.
    Archive { problems: Vec<String> },
    /// Prints a shell's completions, which `cli` has made from the flags.
    Completions { script: String },
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Command::Init { folder } => init::run(&folder),
            Command::New(options) => new::run(choose::workspace()?, &options),
            Command::Add(options) => add::run(&choose::workspace()?, &options),
            Command::Run(options) => run::run(&choose::workspace()?, &options),
            Command::Watch(options) => watch::run(choose::workspace()?, &options),
            Command::Verify(options) => verify::run(&choose::workspace()?, &options),
            Command::Stress(options) => stress::run(&choose::workspace()?, &options),
            Command::Bundle(options) => bundle::run(&choose::workspace()?, &options),
            Command::List => Ok(list::run(&choose::workspace()?)),
            Command::Archive { problems } => archive::run(&problems),
            Command::Completions { script } => {
                ui::print(script);
                Ok(Status::Passed)
            }
        }
    }
}
