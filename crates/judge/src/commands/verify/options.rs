//! What `verify` is asked to judge, and how to report it.

use crate::submission;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args, Default)]
#[command(mut_group("bundle", |flags| flags.requires("submission")))]
pub struct Options {
    /// The problems to judge, or patterns such as 'abc300-*' [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Judge only the case of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub case: Option<String>,
    /// Take the cases from this folder or zip, not from the fixtures
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Judge a build with overflow checks, under eased limits, and show all stderr
    #[arg(long, conflicts_with_all = ["program", "submission"])]
    pub debug: bool,
    /// Judge the file that `bundle` makes, in place of Cargo's build
    #[arg(long, conflicts_with = "program")]
    pub submission: bool,
    #[command(flatten)]
    pub bundle: submission::Options,
    /// How many cases to run at once [default: one a core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print one JSON object a case
    #[arg(long)]
    pub json: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    pub fail_fast: bool,
    /// Judge this source file or program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
    /// Whether the report is for the screen of `watch`. That has failures first, all stderr, and no commands to
    /// rerun. A problem with no fixtures is no error there, and is still built.
    #[arg(skip)]
    pub is_watched: bool,
}

impl Options {
    /// Whether some other program than the crate's solution is judged.
    pub fn has_program(&self) -> bool {
        !self.program.is_empty()
    }
}
