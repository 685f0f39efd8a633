//! `cargo judge stress`: builds the parts of a search, runs it, and keeps what it finds.

mod cost;
mod counterexample;
mod keep;

use crate::cli::Stress;
use crate::status::Status;
use crate::{choose, ui};
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use judge_core::problem::store::Store;
use judge_core::problem::{Problem, Workspace};
use judge_core::program::cargo::{self, Profile};
use judge_core::program::{self, Built, Named, Program};
use judge_core::search::{Choices, NoReference, Programs};
use keep::Session;

pub fn run(workspace: &Workspace, arguments: &Stress) -> Result<Status> {
    let problem = choose::problem(workspace, arguments.problem.as_deref())?;
    let file = |path: &Option<std::path::PathBuf>| path.as_deref().map(Named::file).transpose();
    let choices = Choices {
        generators: arguments.generator.iter().map(|path| Named::file(path)).try_collect()?,
        validator: file(&arguments.validator)?,
        reference: file(&arguments.reference)?,
        for_cost: arguments.max,
    };
    require_parts(&problem, arguments)?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(1..1_000_000));
    let session = Session { workspace, problem: &problem, arguments, seed };
    if let Some(name) = &arguments.save {
        Store::open(&problem.fixtures, problem.answers())?.check_name(name)?;
    }
    ui::note(format!("seed {seed}"));

    let built = match &arguments.program[..] {
        [] => ui::busy("building", || cargo::solution(workspace, &problem, Profile::Release))?,
        words => Built::Program(Program::command(words.into())),
    };
    let Some(solution) = ui::compiled(&problem, built) else {
        return Ok(Status::Failed);
    };
    let model = || program::model(workspace, &problem);
    let programs =
        ui::busy("building", || Programs::new(workspace, &problem, &choices, solution, model))?;
    let search = if arguments.max { cost::run } else { counterexample::run };
    search(&session, &programs).map_err(|fault| match fault.is::<NoReference>() {
        true => anyhow!(
            "{fault}: write one, or run\n  cargo judge stress {} --reference accepted.cpp",
            problem.name
        ),
        false => fault,
    })
}

/// A model can stand in for any part. Without one, this shows the shortest way to what is missing.
fn require_parts(problem: &Problem, arguments: &Stress) -> Result<()> {
    let (name, settings) = (&problem.name, &problem.settings);
    let has_inputs = !arguments.generator.is_empty()
        || !settings.generator.is_empty()
        || settings.inputs.is_some();
    let has_answers = arguments.max
        || arguments.reference.is_some()
        || settings.reference.is_some()
        || settings.interactor.is_some();
    let parts = [
        (
            has_inputs,
            "a generator, which prints an input for the seed in its argument",
            "--generator gen.py",
        ),
        (has_answers, "a reference, which prints the right answer", "--reference accepted.cpp"),
    ];
    let missing = parts.iter().filter(|(is_there, ..)| !is_there).collect_vec();
    if missing.is_empty() || problem.model().is_some() {
        return Ok(());
    }
    bail!(
        "{name} needs {}:\n  {} {}\nor write a model in Rust:\n  cargo judge new {name} --model",
        missing.iter().map(|(_, what, _)| what).join(", and "),
        ui::command_line("cargo judge", &keep::words(problem, arguments), &[]),
        missing.iter().map(|(.., flag)| flag).join(" "),
    )
}
