//! The command line.

use crate::bundle::Judge;
use clap::{Args, Parser};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const AFTER_HELP: &str = "\
PROBLEM is a crate's name; a bare number means boj<number>.
Exit status: 0 all is well, 1 a solution failed, 2 the call or the set-up is wrong.";

/// A local judge for a workspace of online-judge problems
#[derive(Parser)]
#[command(name = "judge", bin_name = "cargo judge", version, after_help = AFTER_HELP)]
pub enum Command {
    /// Build solutions and judge them on their fixtures
    Verify(Verify),
    /// Make one source file that a judge accepts, and prove it
    Bundle(Bundle),
    /// Search for the smallest input on which a solution fails
    Stress(Stress),
    /// Add a problem, or add cases or a model to one
    New(New),
    /// Show each problem's title, limits, number of fixtures and link
    List,
}

#[derive(Args)]
pub struct Verify {
    /// The problems to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Judge only the case of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub case: Option<String>,
    /// Take the cases from this folder, not from the fixtures
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Judge the file that `bundle` makes, in place of Cargo's build
    #[arg(long, conflicts_with = "program")]
    pub submission: bool,
    /// How many cases to run at once [default: one a core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print one JSON object a case
    #[arg(long)]
    pub json: bool,
    /// Judge this program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

#[derive(Args)]
pub struct Bundle {
    /// The problem to bundle
    pub problem: String,
    /// The judge whose edition, crates and size limit apply
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub judge: Judge,
    /// Write the file here, not to stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Put the file on the clipboard, not on stdout
    #[arg(long)]
    pub copy: bool,
}

#[derive(Args)]
pub struct Stress {
    /// The problem, which must have a model
    pub problem: String,
    /// Repeat the search that printed this seed [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many inputs to try, from the smallest size to the largest
    #[arg(long, value_name = "N", default_value = "2000")]
    pub runs: NonZeroUsize,
    /// Store a finding as a fixture of this name
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Test this program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

#[derive(Args)]
pub struct New {
    /// A BOJ number, or a crate name such as abc300-a
    #[arg(required_unless_present = "listen")]
    pub problem: Option<String>,
    /// Take samples and limits from a saved BOJ page, Competitive Companion's JSON, a folder or a zip
    #[arg(long, value_name = "PATH")]
    pub from: Option<PathBuf>,
    /// Add the outline of a model, for `stress`
    #[arg(long)]
    pub model: bool,
    /// Receive problems from the Competitive Companion browser extension
    #[arg(long, conflicts_with_all = ["problem", "from", "model"])]
    pub listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", conflicts_with = "problem")]
    pub port: Option<u16>,
}
