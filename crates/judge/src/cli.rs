//! The command line: the list of commands, and the call of each. A command's flags are its `Options`.

use crate::commands::{add, archive, bundle, init, list, new, run, stress, verify, watch};
use crate::lookup::choose::workspace;
use crate::status::Status;
use crate::terminal::{hint, ui};
use anyhow::Result;
use clap::{CommandFactory, Parser};
use judge_core::text;
use std::path::PathBuf;

const AFTER_HELP: &str = "\
PROBLEM is a crate's name; a bare number means boj<number>, and `.` the current folder's problem.
Without one, a command takes the problem whose folder you are in, or else the one edited last.
Exit status: 0 all is well, 1 a solution failed, 2 the call or the set-up is wrong.";

/// A local judge for a workspace of online-judge problems
#[derive(Parser)]
#[command(name = "judge", bin_name = hint::tool_for_help(), version, after_help = AFTER_HELP)]
pub enum Command {
    /// Make a workspace of your own, or complete an existing Cargo workspace
    Init {
        /// Nothing that is there is overwritten
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Add problems, or add cases, programs or a model to one
    New(new::Options),
    /// Store a case, pasted or from files
    Add(add::Options),
    /// Run a solution with overflow checks, on typed or piped input or on a case
    Run(run::Options),
    /// Verify on every save
    Watch(watch::Options),
    /// Build solutions and judge them on their fixtures
    Verify(verify::Options),
    /// Search for the smallest input on which a solution fails, or for the costliest
    Stress(stress::Options),
    /// Make one source file that a judge accepts, and prove it
    Bundle(bundle::Options),
    /// Show each problem's title, limits, number of fixtures and link
    List,
    /// Put problems away in archive/, where they cost Cargo nothing. `new` brings one back
    Archive {
        /// Problems, or patterns such as 'abc300-*'
        #[arg(value_name = "PROBLEM", required = true)]
        problems: Vec<String>,
    },
    /// Print a shell's completions for the installed `judge`
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Command::Init { folder } => init::run(&folder),
            Command::New(options) => new::run(workspace()?, &options),
            Command::Add(options) => add::run(&workspace()?, &options),
            Command::Run(options) => run::run(&workspace()?, &options),
            Command::Watch(options) => watch::run(workspace()?, &options),
            Command::Verify(options) => verify::run(&workspace()?, &options),
            Command::Stress(options) => stress::run(&workspace()?, &options),
            Command::Bundle(options) => bundle::run(&workspace()?, &options),
            Command::List => Ok(list::run(&workspace()?)),
            Command::Archive { problems } => archive::run(&problems),
            Command::Completions { shell } => {
                ui::print(completions(shell));
                Ok(Status::Passed)
            }
        }
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "judge", &mut script);
    text::decode(&script).trim_end().into()
}
