//! The command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use judge_core::problem::{BOJ, JUDGES, Judge};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const AFTER_HELP: &str = "\
PROBLEM is a crate's name; a bare number means boj<number>, and `.` the current folder's problem.
Without one, a command takes the problem whose folder you are in, or else the one edited last.
Exit status: 0 all is well, 1 a solution failed, 2 the call or the set-up is wrong.";

/// A local judge for a workspace of online-judge problems
#[derive(Parser)]
#[command(name = "judge", bin_name = crate::hint::tool_for_help(), version, after_help = AFTER_HELP)]
pub enum Command {
    /// Make a workspace of your own, or complete an existing Cargo workspace
    Init(Init),
    /// Add problems, or add cases, programs or a model to one
    New(New),
    /// Store a case, pasted or from files
    Add(Add),
    /// Run a solution with overflow checks, on typed or piped input or on a case
    Run(Run),
    /// Verify on every save
    Watch(Watch),
    /// Build solutions and judge them on their fixtures
    Verify(Verify),
    /// Search for the smallest input on which a solution fails, or for the costliest
    Stress(Stress),
    /// Make one source file that a judge accepts, and prove it
    Bundle(Bundle),
    /// Show each problem's title, limits, number of fixtures and link
    List,
    /// Put problems away in archive/, where they cost Cargo nothing. `new` brings one back
    Archive(Archive),
    /// Print a shell's completions for the installed `judge`
    Completions { shell: clap_complete::Shell },
}

fn judge() -> impl TypedValueParser<Value = &'static Judge> {
    let keys = PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.key));
    keys.map(|key| Judge::named(&key).unwrap_or(BOJ))
}

#[derive(Args)]
pub struct Init {
    /// Nothing that is there is overwritten
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct Archive {
    /// Problems, or patterns such as 'abc300-*'
    #[arg(value_name = "PROBLEM", required = true)]
    pub problems: Vec<String>,
}

#[derive(Args)]
pub struct New {
    /// BOJ numbers, crate names such as abc300-a, or links, which only name the problem
    #[arg(value_name = "PROBLEM", required_unless_present = "listen")]
    pub problems: Vec<String>,
    /// For the link to a contest on AtCoder or Codeforces: its tasks, as a-f or a,b1,b2
    #[arg(long, value_name = "TASKS", conflicts_with = "from")]
    pub tasks: Option<String>,
    /// A saved BOJ page, Competitive Companion's JSON, a package, a folder or zip of tests, a clone
    /// of testcase.ac, or your old solution
    #[arg(long, value_name = "PATH")]
    pub from: Option<PathBuf>,
    /// A folder with a src/main.rs, and perhaps a Cargo.toml with dependencies
    #[arg(long, value_name = "DIR")]
    pub template: Option<PathBuf>,
    /// Add the outline of a model, for `stress`
    #[arg(long)]
    pub model: bool,
    /// Add outlines of a generator, a brute force and a validator in Python, for `stress`
    #[arg(long)]
    pub stress: bool,
    /// Add the outline of a checker in Python
    #[arg(long)]
    pub checker: bool,
    /// Receive problems from the Competitive Companion browser extension
    #[arg(long, conflicts_with_all = ["problems", "from", "model", "tasks", "stress", "checker"])]
    pub listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", conflicts_with = "problems")]
    pub port: Option<u16>,
}

#[derive(Args)]
pub struct Add {
    pub problem: Option<String>,
    /// The case's name [default: the next free sample-N]
    #[arg(long)]
    pub name: Option<String>,
    /// The input, or - for stdin [default: ask]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The answer, or - for stdin. An empty file means no output [default: ask, or else none]
    #[arg(long, value_name = "FILE")]
    pub answer: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    pub problem: Option<String>,
    /// Take the input from the fixture of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub case: Option<String>,
}

#[derive(Args)]
pub struct Watch {
    /// The problem to stay on [default: whichever is saved]
    pub problem: Option<String>,
    /// Also receive problems from the Competitive Companion browser extension
    #[arg(long)]
    pub listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", requires = "listen")]
    pub port: Option<u16>,
}

#[derive(Args, Default)]
pub struct Verify {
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
    /// The judge that the submission is for [default: the one that the problem links to]
    #[arg(long, requires = "submission", value_parser = judge(), ignore_case = true)]
    pub judge: Option<&'static Judge>,
    /// Make the submission with the small, ordinary reader
    #[arg(long, requires = "submission")]
    pub plain: bool,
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
}

#[derive(Args, Default)]
pub struct Stress {
    pub problem: Option<String>,
    /// A program that prints an input for the seed that it is given. Several take turns
    #[arg(long, value_name = "FILE")]
    pub generator: Vec<PathBuf>,
    /// A program that prints the right answer
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// A program that exits with 0 or 42 on a legal input, so that inputs can be shrunk and grown
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// An input to try first, such as a finding whose shrinking was cut short
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Look for the input that costs most time and memory. This needs no reference
    #[arg(long)]
    pub max: bool,
    /// Repeat the search that printed this seed [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many inputs to try, however long that takes [default: 2000, or as many as 20 s allow]
    #[arg(long, value_name = "N")]
    pub runs: Option<NonZeroUsize>,
    /// Store a finding as a fixture of this name
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Test this source file or program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

#[derive(Args, Default)]
pub struct Bundle {
    pub problem: Option<String>,
    /// The judge whose edition, crates and size limit apply [default: the one that the problem links to]
    #[arg(long, value_parser = judge(), ignore_case = true)]
    pub judge: Option<&'static Judge>,
    /// Use a small, ordinary reader in place of the fast one
    #[arg(long)]
    pub plain: bool,
    /// Write the file here, not to stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Put the file on the clipboard, not on stdout
    #[arg(long)]
    pub copy: bool,
}
