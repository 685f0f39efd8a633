//! `cargo judge add`: stores cases.

use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::keyboard::Keyboard;
use crate::terminal::paste::{Pair, Prompter};
use crate::terminal::{interrupt, ui};
use crate::workspace::{manifest, portable};
use anyhow::{Context, Result, bail, ensure};
use judge_core::problem::cases::{Answers, LIMITS_ONLY};
use judge_core::problem::store::{Offer, Store, Stored};
use judge_core::problem::{Compare, Problem, Workspace};
use judge_core::text;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

/// The name of a file that stands for stdin.
const STDIN: &str = "-";

#[derive(clap::Args)]
pub struct Options {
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

pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let problem = choose::problem(workspace, options.problem.as_deref())?;
    let name = options.name.as_deref();
    if let Some(name) = name {
        Store::open(&problem.fixtures, problem.answers())?.check_name(name)?;
        portable::check(name)?;
    }
    let wants_answer = problem.answers() == Answers::Required
        && !name.is_some_and(|name| name.ends_with(LIMITS_ONLY));
    let files = [options.input.as_deref(), options.answer.as_deref()];
    ensure!(files != [Some(Path::new(STDIN)); 2], "only one of --input and --answer can be -");
    let input = options.input.as_deref().map(read).transpose()?;
    let answer = options.answer.as_deref().map(read).transpose()?;
    let pairs = match (input, answer) {
        (Some(input), None) if wants_answer && io::stdin().is_terminal() => {
            ask(|prompter| Vec::from_iter(prompter.answer().map(|answer| (input, answer))))?
        }
        (Some(input), answer) => vec![(input, answer)],
        (None, answer @ Some(_)) => {
            ask(|prompter| Vec::from_iter(prompter.ask("the input").map(|input| (input, answer))))?
        }
        (None, None) => {
            let most = if name.is_some() { 1 } else { usize::MAX };
            ask(|prompter| prompter.pairs(wants_answer, most))?
        }
    };
    store_all(&problem, name, pairs)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    interrupt::ending_on_signal(|| {
        if file != Path::new(STDIN) {
            return text::read(file);
        }
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).context("cannot read stdin")?;
        Ok(bytes)
    })
}

/// Takes over the keyboard while the questions are asked.
fn ask(questions: impl FnOnce(&mut Prompter) -> Vec<Pair>) -> Result<Vec<Pair>> {
    if !io::stdin().is_terminal() {
        bail!(
            "there is no terminal to paste into: give --input FILE and --answer FILE, where one may be -"
        );
    }
    let (sender, typed) = mpsc::channel();
    let on_signal = sender.clone();
    interrupt::on_signal(move || _ = on_signal.send(Vec::new()));
    let _keyboard = Keyboard::open(move |bytes| _ = sender.send(bytes))?;
    let mut more = || typed.recv().unwrap_or_default();
    let mut prompter = Prompter::new(&mut more);
    let pairs = questions(&mut prompter);
    ensure!(!pairs.is_empty() || !prompter.was_interrupted, "interrupted: nothing was stored");
    Ok(pairs)
}

/// Stores each pair as a fixture, and says what became of it.
pub fn store_all(problem: &Problem, name: Option<&str>, pairs: Vec<Pair>) -> Result<Status> {
    let mut store = Store::open(&problem.fixtures, problem.answers())?;
    let mut status = Status::Passed;
    if pairs.is_empty() {
        ui::note("nothing was stored");
    }
    // A solution that reads with std alone would trip on what a web page or an editor leaves.
    let clean = |bytes: Vec<u8>| {
        if problem.settings.compare == Compare::Exact { bytes } else { text::tidy(&bytes).into() }
    };
    for (input, answer) in pairs {
        let input = clean(input);
        let answer = answer.map(clean);
        match store.add(&Offer { name, input: &input, answer: answer.as_deref() })? {
            Stored::Added(files) => {
                manifest::expect_fixtures(problem)?;
                ui::print(text::escape(format!("added {}", ui::case_files(&files))));
                if answer.is_none() && problem.answers() == Answers::Required {
                    ui::note("it has no answer, so the report will show what the solution prints");
                }
            }
            Stored::Known(other) => {
                ui::note(format!("skipped: {} has that case already, as {other}", problem.name))
            }
            Stored::Contradicts(other) => {
                ui::warning(format!(
                    "not stored: {other} has the same input with another answer; edit or delete that one"
                ));
                status = Status::Broken;
            }
        }
    }
    Ok(status)
}
