//! Whether a problem has what a search needs, and the shortest way to what it lacks.

use crate::terminal::{hint, ui};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use judge_core::problem::Problem;
use judge_core::text;
use judge_search::{Choices, Part};
use std::path::PathBuf;

/// What the outline of `--stress` has until it is filled in.
const UNFILLED_VALIDATOR: &str = "\nsys.exit(\"validator.py has not been filled in";

/// Whether anything can make inputs.
pub fn has_inputs(problem: &Problem, choices: &Choices) -> Result<bool> {
    let found = choices.found(problem)?;
    let has =
        |part| !choices.named(part, problem).is_empty() || found.iter().any(|it| it.part == part);
    let has_fixed = problem.settings.inputs.is_some() || choices.input.is_some();
    Ok(problem.model().is_some() || has(Part::Generator) || has(Part::Validator) || has_fixed)
}

pub fn require_inputs(problem: &Problem, choices: &Choices) -> Result<()> {
    ensure!(
        has_inputs(problem, choices)?,
        "{} has nothing to search by. This drafts a model from its fixtures, with only the limits left to fill in:\n  {}",
        problem.name,
        hint::command(["new", &problem.name, "--model"]),
    );
    Ok(())
}

/// The validator's outline is optional, so a search goes without one that has not been filled in.
pub fn unfilled_validators(problem: &Problem) -> Vec<PathBuf> {
    let is_unfilled = |file: &PathBuf| {
        text::read(file).is_ok_and(|source| text::decode(&source).contains(UNFILLED_VALIDATOR))
    };
    Part::Validator.files(problem).into_iter().filter(is_unfilled).collect()
}

/// A limit that has not been filled in is never used as one.
pub fn require_filled_model(problem: &Problem) -> Result<()> {
    let Some(model) = problem.model() else { return Ok(()) };
    let file = model.src_path.as_std_path();
    let source = text::read(file)?;
    let source = text::decode(&source);
    let shown = text::escape(ui::path(file));
    let lines = source.lines().map(str::trim).collect_vec();
    let todos = bundler::todos_in("parse", &source);
    let places =
        todos.iter().map(|&line| format!("\n  {line:3} | {}", text::escape(lines[line - 1])));
    match todos.first() {
        Some(first) => bail!(
            "{shown}:{first}: put the statement's range in place of each `todo!()`:{}",
            places.format("")
        ),
        None => Ok(()),
    }
}

/// A second binary in `src/bin` makes Cargo ask which one to run.
pub fn mind_default_run(problem: &Problem) {
    let binaries = problem.package.targets.iter().filter(|target| target.is_bin()).count();
    if binaries > 1 && problem.package.default_run.is_none() {
        let name = &problem.name;
        ui::note(format!(
            "for `cargo run -p {name}`, add `default-run = \"{name}\"` under [package] in its Cargo.toml"
        ));
    }
}
