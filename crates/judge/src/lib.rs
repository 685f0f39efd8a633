//! `cargo judge`: a local judge for a workspace of online-judge problems.
//!
//! **Internal**: the commands are the interface, and any release may change this library.
//!
//! `cli` hands each command its options. The command calls judge-core, judge-search
//! or bundler, and reports. A module imports only those that are listed below it.
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | The list of commands. |
//! | `commands` | The commands, a module each. |
//! | `companion` | Receives problems from the browser. |
//! | `workspace` | Changes a workspace: its problems, manifests and lock file. |
//! | `import` | Reads a saved page, a package or a folder of tests. |
//! | `submission` | Makes the one file that a judge accepts. |
//! | `lookup` | Finds the problem that a name, a link or a pattern means. |
//! | `terminal` | Talks to the terminal: output, keys, the clipboard and Ctrl-C. |
//! | `origin` | Knows where this tool was installed from. |
//! | `files` | Reads TOML, replaces a file in one step, and unpacks zips. |
//! | `status` | The exit status. |

mod cli;
mod commands;
mod companion;
mod files;
mod import;
mod lookup;
mod origin;
mod status;
mod submission;
mod terminal;
mod workspace;

use clap::Parser;
use judge_core::run::{cancel, helper};
use status::Status;
use std::process::ExitCode;
use terminal::{clipboard, interrupt, ui};

/// Does what this process's arguments say.
pub fn main() -> ExitCode {
    // The tool's copies of itself start before anything else, so that they stay small.
    helper::serve_if_asked();
    clipboard::hold_if_asked();
    let command = cli::Command::parse();
    ui::choose_colours();
    let status = interrupt::install().and_then(|()| command.run()).unwrap_or_else(|error| {
        if !cancel::requested() {
            ui::error(&error);
        }
        Status::Broken
    });
    interrupt::end_if_signalled();
    ExitCode::from(if ui::output_was_lost() { Status::Broken } else { status } as u8)
}

/// The solutions in the manual are compiled as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/reading-and-writing.md")]
#[doc = include_str!("../../../README.md")]
struct Manual;
