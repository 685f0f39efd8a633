//! `cargo judge stress`: builds the parts of a search, runs it, and keeps what it finds.

mod cost;
mod counterexample;
mod options;
mod session;

pub use options::{Goal, Options};
pub use session::{Kept, Outcome};

use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::{hint, ui};
use crate::workspace::portable;
use anyhow::{Result, bail};
use itertools::Itertools;
use judge_core::problem::store::Store;
use judge_core::problem::{Problem, Workspace};
use judge_core::program::cargo::{self, Profile};
use judge_core::program::{self, Named};
use judge_search::{Choices, Found, Part, Programs};
use session::Session;
use std::path::PathBuf;

/// A seed is picked below this, so that it is short to type.
const SEEDS: u64 = 1_000_000;

pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    Ok(match search(workspace, options)? {
        Outcome::Clear => Status::Passed,
        Outcome::Unbuilt | Outcome::FailsAFixture | Outcome::Found(_) => Status::Failed,
    })
}

pub fn search(workspace: &Workspace, options: &Options) -> Result<Outcome> {
    let problem = choose::problem(workspace, options.problem.as_deref())?;
    let file = |path: &Option<PathBuf>| path.as_deref().map(Named::file).transpose();
    let choices = Choices {
        generators: options.generators.iter().map(|path| Named::file(path)).try_collect()?,
        validator: file(&options.validator)?,
        reference: file(&options.reference)?,
        input: options.input.clone(),
        for_cost: options.goal == Goal::Cost,
    };
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(1..SEEDS));
    let mut session = Session { workspace, problem: &problem, options, seed, failed_fixture: None };
    let found = choices.found(&problem)?;
    require_parts(&session, &choices, &found)?;
    if let Some(name) = &options.save {
        Store::open(&problem.fixtures, problem.answers())?.check_name(name)?;
        portable::check(name)?;
    }
    if !found.is_empty() {
        let files =
            found.iter().map(|it| format!("{} as the {}", file_in(&problem, it), it.part.name()));
        ui::note(format!("taking {}", files.format(", ")));
    }
    ui::note(format!("seed {seed}"));

    let built = ui::busy("building", || match &options.program[..] {
        [] => cargo::solution(workspace, &problem, Profile::Release),
        words => Named::solution(words.into(), workspace, &problem),
    })?;
    let Some(solution) = ui::compiled(&problem, built) else {
        return Ok(Outcome::Unbuilt);
    };
    let profile = match options.goal {
        Goal::Failure => Profile::Test,
        Goal::Cost => Profile::TestAtScale,
    };
    let model = || program::model(workspace, &problem, profile);
    let programs =
        ui::busy("building", || Programs::new(workspace, &problem, &choices, solution, model))
            .map_err(|fault| session.advise(fault))?;
    session.try_fixtures(&programs)?;
    match options.goal {
        Goal::Failure => counterexample::run(&session, &programs),
        Goal::Cost => cost::run(&session, &programs),
    }
}

fn file_in(problem: &Problem, Found { file, .. }: &Found) -> String {
    file.strip_prefix(&problem.folder).unwrap_or(file).display().to_string()
}

/// A model can stand in for any part. Without one, this shows the shortest way to what is missing.
fn require_parts(session: &Session, choices: &Choices, found: &[Found]) -> Result<()> {
    let problem = session.problem;
    let has =
        |part| !choices.named(part, problem).is_empty() || found.iter().any(|it| it.part == part);
    let has_fixed = problem.settings.inputs.is_some() || choices.input.is_some();
    let mut missing = Vec::new();
    if !has(Part::Generator) && !has(Part::Validator) && !has_fixed {
        let what =
            "a generator, which prints an input for the seed in its argument, or else a validator";
        missing.push((what, "--generator gen.py"));
    }
    if !has(Part::Reference) && choices.needs_answers(problem) {
        missing.push(("a reference, which prints the right answer", "--reference accepted.cpp"));
    }
    if missing.is_empty() || problem.model().is_some() {
        return Ok(());
    }
    bail!(
        "{} needs {}:\n  {} {}\nor get outlines of them in Python, or of a model in Rust:\n  {}\n  {}",
        problem.name,
        missing.iter().map(|(what, _)| what).join(", and "),
        hint::command(session.words()),
        missing.iter().map(|(_, flag)| flag).join(" "),
        hint::command(["new", &problem.name, "--stress"]),
        hint::command(["new", &problem.name, "--model"]),
    )
}
