//! `cargo judge`: a local judge for a workspace of online-judge problems.
//!
//! **Internal**: the commands are the interface, and any release may change this library.
//!
//! It parses the flags, calls judge-core and bundler, and reports. Each command is a module
//! that returns a `Status`; an error is status 2.

mod add;
mod archive;
mod bundle;
mod change;
mod choose;
mod cli;
mod clipboard;
mod contest;
mod hint;
mod init;
mod interrupt;
mod list;
mod lockfile;
mod manifest;
mod names;
mod new;
mod origin;
mod paste;
mod portable;
mod run;
mod status;
mod stress;
mod submission;
mod terminal;
mod ui;
mod unzip;
mod verify;
mod watch;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use cli::Command;
use judge_core::run::{cancel, helper};
use status::Status;
use std::process::ExitCode;

/// Does what this process's arguments say.
pub fn main() -> ExitCode {
    // The tool's copies of itself start before anything else, so that they stay small.
    helper::serve_if_asked();
    clipboard::hold_if_asked();
    let command = Command::parse();
    ui::choose_colours();
    let status = interrupt::install().and_then(|()| dispatch(command)).unwrap_or_else(|error| {
        if !cancel::requested() {
            ui::error(&error);
        }
        Status::Broken
    });
    interrupt::obey();
    ExitCode::from(if ui::output_was_lost() { Status::Broken } else { status } as u8)
}

fn dispatch(command: Command) -> Result<Status> {
    let workspace = choose::workspace;
    match command {
        Command::Init(arguments) => init::run(&arguments),
        Command::Archive(arguments) => archive::run(&arguments),
        Command::New(arguments) => new::run(workspace()?, &arguments),
        Command::Add(arguments) => add::run(&workspace()?, &arguments),
        Command::Run(arguments) => run::run(&workspace()?, &arguments),
        Command::Watch(arguments) => watch::run(workspace()?, &arguments),
        Command::Verify(arguments) => verify::run(&workspace()?, &arguments),
        Command::Stress(arguments) => stress::run(&workspace()?, &arguments),
        Command::Bundle(arguments) => bundle::run(&workspace()?, &arguments),
        Command::List => Ok(list::run(&workspace()?)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "judge", &mut script);
            ui::print(judge_core::text::decode(&script).trim_end());
            Ok(Status::Passed)
        }
    }
}

/// The solutions in the manual are compiled as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/reading-and-writing.md")]
#[doc = include_str!("../../../README.md")]
struct Manual;
