//! The command line: each command's flags and help, and the call of the command with them as typed options.
//!
//! No other module sees clap. A new flag is a field of a struct here, a line in that struct's
//! `resolve`, and a field of the command's `Options`.

use crate::commands::{add, archive, bundle, init, list, new, run, stress, verify, watch};
use crate::lookup::choose::workspace;
use crate::status::Status;
use crate::submission;
use crate::terminal::{hint, ui};
use crate::workspace::create::outlines::Outline;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser};
use judge_core::problem::{BOJ, JUDGES, Judge};
use judge_core::text;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

const AFTER_HELP: &str = "\
PROBLEM is a crate's name; a bare number means boj<number>, and `.` the current folder's problem.
Without one, a command takes the problem whose folder you are in, or else the one edited last.
Exit status: 0 all is well, 1 a solution failed, 2 the call or the set-up is wrong.";

/// A local judge for a workspace of online-judge problems
#[derive(Parser)]
#[command(name = "judge", bin_name = hint::tool_for_help(), version, after_help = AFTER_HELP)]
enum Command {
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

/// Reads this process's arguments, and gives the work that they ask for. For `--help` or a wrong call,
/// clap prints and exits.
pub fn parse() -> impl FnOnce() -> Result<Status> {
    let command = Command::parse();
    || match command {
        Command::Init(Init { folder }) => init::run(&folder),
        Command::New(flags) => new::run(workspace()?, &flags.resolve()),
        Command::Add(flags) => add::run(&workspace()?, &flags.resolve()),
        Command::Run(flags) => run::run(&workspace()?, &flags.resolve()),
        Command::Watch(flags) => watch::run(workspace()?, &flags.resolve()),
        Command::Verify(flags) => verify::run(&workspace()?, &flags.resolve()),
        Command::Stress(flags) => stress::run(&workspace()?, &flags.resolve()),
        Command::Bundle(flags) => bundle::run(&workspace()?, &flags.resolve()),
        Command::List => Ok(list::run(&workspace()?)),
        Command::Archive(Archive { problems }) => archive::run(&problems),
        Command::Completions { shell } => {
            ui::print(completions(shell));
            Ok(Status::Passed)
        }
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "judge", &mut script);
    text::decode(&script).trim_end().into()
}

fn judge() -> impl TypedValueParser<Value = &'static Judge> {
    let keys = PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.key));
    keys.map(|key| Judge::named(&key).unwrap_or(BOJ))
}

#[derive(Args)]
struct Init {
    /// Nothing that is there is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Args)]
struct Archive {
    /// Problems, or patterns such as 'abc300-*'
    #[arg(value_name = "PROBLEM", required = true)]
    problems: Vec<String>,
}

#[derive(Args)]
struct New {
    /// BOJ numbers, crate names such as abc300-a, or links, which only name the problem
    #[arg(value_name = "PROBLEM", required_unless_present = "listen")]
    problems: Vec<String>,
    /// For the link to a contest on AtCoder or Codeforces: its tasks, as a-f or a,b1,b2
    #[arg(long, value_name = "TASKS", conflicts_with = "from")]
    tasks: Option<String>,
    /// A saved BOJ page, Competitive Companion's JSON, a package, a folder or zip of tests, a clone
    /// of testcase.ac, or your old solution
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// A folder with a src/main.rs, and perhaps a Cargo.toml with dependencies
    #[arg(long, value_name = "DIR")]
    template: Option<PathBuf>,
    /// Draft a model from the fixtures, for `stress`
    #[arg(long)]
    model: bool,
    /// Add outlines of a generator, a brute force and a validator in Python, for `stress`
    #[arg(long)]
    stress: bool,
    /// Add the outline of a checker in Python
    #[arg(long)]
    checker: bool,
    /// Make the problem interactive, and add the outline of its interactor in Python
    #[arg(long)]
    interactor: bool,
    /// Receive problems from the Competitive Companion browser extension
    #[arg(long, conflicts_with_all = ["problems", "from", "model", "tasks", "stress", "checker", "interactor"])]
    listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", conflicts_with = "problems")]
    port: Option<u16>,
}

impl New {
    fn resolve(self) -> new::Options {
        let flags = [
            (self.model, Outline::Model),
            (self.stress, Outline::Stress),
            (self.checker, Outline::Checker),
            (self.interactor, Outline::Interactor),
        ];
        let outlines = flags.into_iter().filter_map(|(is_set, it)| is_set.then_some(it)).collect();
        let problems = if self.listen {
            new::Problems::FromBrowser { port: self.port }
        } else {
            new::Problems::Named(new::Named {
                words: self.problems,
                tasks: self.tasks,
                from: self.from,
            })
        };
        new::Options { problems, template: self.template, outlines }
    }
}

#[derive(Args)]
struct Add {
    problem: Option<String>,
    /// The case's name [default: the next free sample-N]
    #[arg(long)]
    name: Option<String>,
    /// The input, or - for stdin [default: ask]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The answer, or - for stdin. An empty file means no output [default: ask, or else none]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

impl Add {
    fn resolve(self) -> add::Options {
        let source = |path: PathBuf| {
            if path == Path::new("-") { add::Source::Stdin } else { add::Source::File(path) }
        };
        add::Options {
            problem: self.problem,
            name: self.name,
            input: self.input.map(source),
            answer: self.answer.map(source),
        }
    }
}

#[derive(Args)]
struct Run {
    problem: Option<String>,
    /// Take the input from the fixture of this name. With an interactor, show the dialogue and its verdict
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
}

impl Run {
    fn resolve(self) -> run::Options {
        run::Options { problem: self.problem, case: self.case }
    }
}

#[derive(Args)]
struct Watch {
    /// The problem to stay on [default: whichever is saved]
    problem: Option<String>,
    /// Also receive problems from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", requires = "listen")]
    port: Option<u16>,
}

impl Watch {
    fn resolve(self) -> watch::Options {
        watch::Options { problem: self.problem, listen: self.listen, port: self.port }
    }
}

#[derive(Args)]
struct Verify {
    /// The problems to judge, or patterns such as 'abc300-*' [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge only the case of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    /// Take the cases from this folder or zip, not from the fixtures
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge a build with overflow checks, under eased limits, and show all stderr
    #[arg(long, conflicts_with_all = ["program", "submission"])]
    debug: bool,
    /// Judge the file that `bundle` makes, in place of Cargo's build
    #[arg(long, conflicts_with = "program")]
    submission: bool,
    /// The judge that the submission is for [default: the one that the problem links to]
    #[arg(long, requires = "submission", value_parser = judge(), ignore_case = true)]
    judge: Option<&'static Judge>,
    /// Make the submission with the small, ordinary reader
    #[arg(long, requires = "submission")]
    plain: bool,
    /// How many cases to run at once [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Judge this source file or program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Verify {
    fn resolve(self) -> verify::Options {
        let subject = if !self.program.is_empty() {
            verify::Subject::Program(self.program)
        } else if self.submission {
            verify::Subject::Submission(submission::Options {
                judge: self.judge,
                plain: self.plain,
            })
        } else if self.debug {
            verify::Subject::Debug
        } else {
            verify::Subject::Release
        };
        verify::Options {
            problems: self.problems,
            case: self.case,
            cases: self.cases,
            subject,
            jobs: self.jobs,
            fail_fast: self.fail_fast,
            format: if self.json { verify::Format::Json } else { verify::Format::Text },
        }
    }
}

#[derive(Args)]
struct Stress {
    problem: Option<String>,
    /// A program that prints an input for the seed that it is given. Several take turns
    #[arg(long, value_name = "FILE")]
    generator: Vec<PathBuf>,
    /// A program that prints the right answer
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that exits with 0 or 42 on a legal input, so that inputs can be shrunk and grown
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// An input to try first, such as a finding whose shrinking was cut short
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Look for the input that costs most time and memory. This needs no reference
    #[arg(long)]
    max: bool,
    /// Repeat the search that printed this seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, however long that takes [default: 2000, or as many as 20 s allow]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Store a finding as a fixture of this name
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Test this source file or program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Stress {
    fn resolve(self) -> stress::Options {
        stress::Options {
            problem: self.problem,
            goal: if self.max { stress::Goal::Cost } else { stress::Goal::Failure },
            generators: self.generator,
            reference: self.reference,
            validator: self.validator,
            input: self.input,
            seed: self.seed,
            runs: self.runs,
            save: self.save,
            json: self.json,
            program: self.program,
        }
    }
}

#[derive(Args)]
struct Bundle {
    problem: Option<String>,
    /// The judge whose edition, crates and size limit apply [default: the one that the problem links to]
    #[arg(long, value_parser = judge(), ignore_case = true)]
    judge: Option<&'static Judge>,
    /// Use a small, ordinary reader in place of the fast one
    #[arg(long)]
    plain: bool,
    /// Write the file here, not to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the file on the clipboard, not on stdout
    #[arg(long)]
    copy: bool,
    /// Hand it over even if it crashes or breaks a limit on a fixture
    #[arg(long)]
    force: bool,
}

impl Bundle {
    fn resolve(self) -> bundle::Options {
        bundle::Options {
            problem: self.problem,
            submission: submission::Options { judge: self.judge, plain: self.plain },
            output: self.output,
            copy: self.copy,
            force: self.force,
        }
    }
}
