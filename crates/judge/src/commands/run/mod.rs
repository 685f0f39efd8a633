//! `cargo judge run`: the solution with overflow checks, on the user's own streams.
//!
//! A case of an interactive problem is the interactor's to read, so `dialogue` plays that.

mod dialogue;

use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::ui;
use anyhow::{Context, Result};
use judge_core::grade;
use judge_core::problem::cases::{self, Answers};
use judge_core::problem::{Case, Problem, Workspace};
use judge_core::program::cargo::{self, Profile};
use judge_core::run::{Ending, allow_stack, stack_cap, tool};
use std::fs::File;
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
pub struct Options {
    pub problem: Option<String>,
    /// Take the input from the fixture of this name. With an interactor, show the dialogue and its verdict
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub case: Option<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let problem = choose::problem(workspace, options.problem.as_deref())?;
    let case = options.case.as_deref().map(|name| find_case(&problem, name)).transpose()?;
    let built = ui::busy("building", || cargo::solution(workspace, &problem, Profile::Checked))?;
    let Some(program) = ui::compiled(&problem, built) else {
        return Ok(Status::Failed);
    };
    ui::compiler_warnings(&program.warnings);
    let mut solution = program.attended();
    match case {
        Some(case) if problem.settings.interactor.is_some() => {
            return dialogue::play(workspace, &problem, program, &case);
        }
        Some(Case { input, .. }) => {
            let file = File::open(&input);
            solution.stdin(file.with_context(|| format!("cannot read {}", input.display()))?);
        }
        None if io::stdin().is_terminal() => {
            ui::note(format!("{} is running: type or paste its input", problem.name))
        }
        None => {}
    }
    // Here a backtrace changes no verdict, and it alone has the user's line of a panic inside std.
    solution.env("RUST_BACKTRACE", std::env::var_os("RUST_BACKTRACE").unwrap_or("1".into()));
    allow_stack(problem.stack());
    let status = tool::attend(&mut solution)?;
    if let crash @ Ending::Signal(_) = Ending::of(status) {
        ui::note(format!("{} was {crash}", problem.name));
        if let Some(cap) = stack_cap().filter(|&cap| cap < problem.settings.memory_bytes()) {
            ui::note(grade::capped_stack(cap));
        }
    }
    Ok(if status.success() { Status::Passed } else { Status::Failed })
}

fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let cases = cases::find_if_present(&problem.fixtures, Answers::Optional)?;
    let Some(case) = cases.iter().find(|case| choose::is_named(case, name)) else {
        return Err(choose::no_such_case(name, cases.iter()));
    };
    Ok(case.clone())
}
