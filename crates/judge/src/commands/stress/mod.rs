//! `cargo judge stress`: builds the parts of a search, runs it, and keeps what it finds.

mod cost;
mod counterexample;
mod covered;
mod options;
mod readiness;
mod session;

pub use options::Options;
pub use session::{Kept, Outcome};

use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::ui;
use crate::workspace::portable;
use anyhow::Result;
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
const BUILDING_THE_MODEL: &str = "building the model, which is slow only for a workspace's first";

pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    Ok(match search(workspace, options)? {
        Outcome::Clear | Outcome::Unchecked => Status::Passed,
        Outcome::Unbuilt | Outcome::FailsAFixture | Outcome::Found(_) => Status::Failed,
    })
}

/// Whether a search with no flags would have anything to make inputs with.
pub fn has_inputs(problem: &Problem) -> Result<bool> {
    let passed_over = readiness::unfilled_validators(problem);
    readiness::has_inputs(problem, &Choices { passed_over, ..Choices::default() })
}

pub fn search(workspace: &Workspace, options: &Options) -> Result<Outcome> {
    let problem = choose::problem(workspace, options.problem.as_deref())?;
    let file = |path: &Option<PathBuf>| path.as_deref().map(Named::file).transpose();
    let choices = Choices {
        generators: options.generators.iter().map(|path| Named::file(path)).try_collect()?,
        validator: file(&options.validator)?,
        reference: file(&options.reference)?,
        input: options.input.clone(),
        for_cost: options.max,
        passed_over: readiness::unfilled_validators(&problem),
    };
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(1..SEEDS));
    let mut session = Session { workspace, problem: &problem, options, seed, failed_fixture: None };
    let found = choices.found(&problem)?;
    readiness::require_inputs(&problem, &choices)?;
    if choices.uses_model(&problem) {
        readiness::require_filled_model(&problem)?;
    }
    if let Some(name) = &options.save {
        Store::open(&problem.fixtures, problem.answers())?.check_name(name)?;
        portable::check(name)?;
    }
    if !found.is_empty() {
        let files =
            found.iter().map(|it| format!("{} as the {}", file_in(&problem, it), it.part.name()));
        ui::note(format!("taking {}", files.format(", ")));
        readiness::mind_default_run(&problem);
    }
    if !choices.passed_over.is_empty()
        && choices.named(Part::Validator, &problem).is_empty()
        && problem.model().is_none()
    {
        ui::note("validator.py has not been filled in, so this search has no validator");
    }
    ui::note(format!("seed {seed}"));

    let built = ui::busy("building", || match &options.program[..] {
        [] => cargo::solution(workspace, &problem, Profile::Release),
        words => Named::solution(words.into(), workspace, &problem),
    })?;
    let Some(solution) = ui::compiled(&problem, built) else {
        return Ok(Outcome::Unbuilt);
    };
    let model = match choices.uses_model(&problem) {
        true => ui::slow(BUILDING_THE_MODEL, || program::model(workspace, &problem))?,
        false => None,
    };
    let mut programs =
        ui::busy("building", || Programs::new(workspace, &problem, &choices, solution, model))
            .map_err(|fault| session.advise(fault))?;
    programs.builds_checked_in = options.program.is_empty().then(|| workspace.clone());
    ui::busy("checking the parts against the fixtures", || programs.hold_to_fixtures())?;
    session.try_fixtures(&programs)?;
    if options.max {
        cost::run(&session, &programs)
    } else {
        counterexample::run(&session, &programs)
    }
}

fn file_in(problem: &Problem, Found { file, .. }: &Found) -> String {
    file.strip_prefix(&problem.folder).unwrap_or(file).display().to_string()
}
