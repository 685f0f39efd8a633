//! Makes a problem's submission for a judge: gives the bundler Cargo's crates and a compiler, and
//! holds the result to what that judge accepts.

mod compiler;
mod crates;
mod credits;
mod provided;
mod remarks;
mod versions;

pub use provided::add_command;
pub use remarks::mixed_output;

use anyhow::Result;
use bundler::Bundle;
use cargo_metadata::Edition;
use compiler::Compiler;
use crates::Crates;
use itertools::Itertools;
use judge_core::problem::{BOJ, Judge, Problem, Workspace};
use judge_core::program::cargo::Build;
use judge_core::program::{Built, Program, Toolchain};
use judge_core::run::{cancel, disk};
use versions::Checked;

pub struct Submission {
    pub text: String,
    pub judge: &'static Judge,
    pub edition: Edition,
    /// The text, compiled alone.
    pub program: Program,
    pub warnings: Vec<String>,
}

pub enum Made {
    Submission(Box<Submission>),
    /// Why this solution cannot be submitted.
    Refused(String),
}

/// The flags with which `verify` judges this same submission.
pub fn flags(judge: Option<&Judge>, plain: bool) -> Vec<&'static str> {
    let judge = judge.into_iter().flat_map(|judge| ["--judge", judge.key]);
    ["--submission"].into_iter().chain(judge).chain(plain.then_some("--plain")).collect()
}

/// `chosen` overrides the judge that the problem links to. An error is one of the set-up.
pub fn make(
    workspace: &Workspace,
    problem: &Problem,
    chosen: Option<&'static Judge>,
    plain: bool,
) -> Result<Made> {
    let judge = chosen.or(problem.judge()).unwrap_or(BOJ);
    let target = problem.solution()?;
    let mut problem = problem.clone();
    problem.settings.plain |= plain;
    let problem = &problem;
    let build = Build::of_solution(workspace, problem)?;
    if let Built::Errors { messages, .. } = &build.results[0] {
        return Ok(Made::Refused(messages.clone()));
    }
    let crates = crates::find(workspace, problem, &build, judge)?;
    let folder = tempfile::tempdir()?;
    let edition = judge.edition(target.edition);
    let mut compiler = Compiler {
        toolchain: Toolchain::of(workspace)?,
        folder: folder.path(),
        workspace,
        build: &build,
        crates: &crates,
        judge,
        edition,
    };
    let fits = |text: &str| judge.size(text) <= judge.size_limit;
    let bundled = bundler::bundle(&crates.sources, edition, &fits, &mut compiler);
    cancel::check()?;
    let bundle = match bundled {
        Ok(bundle) if fits(&bundle.text) => bundle,
        Ok(bundle) => return Ok(Made::Refused(too_large(&bundle, judge, &crates))),
        Err(why) => {
            disk::check_room(folder.path())?;
            return Ok(Made::Refused(format!("for {}, {why:#}", judge.name)));
        }
    };

    let mut warnings = remarks::warnings(&bundle, judge, edition);
    match versions::check(problem, &compiler, &bundle)? {
        Checked::Fine => {}
        Checked::Unchecked(warning) => warnings.push(warning),
        Checked::TooNew(why) => return Ok(Made::Refused(why)),
    }
    let mut program = compiler.program(problem.settings.memory_bytes())?;
    program.warnings = build.results[0].warnings().into();
    Ok(Made::Submission(Box::new(Submission {
        text: bundle.text,
        judge,
        edition,
        program,
        warnings,
    })))
}

fn too_large(bundle: &Bundle, judge: &Judge, crates: &Crates) -> String {
    let (size, unit, limit) = (judge.size(&bundle.text), judge.unit(), judge.size_limit);
    let doubt = if judge.size_confirmed { "" } else { " (unconfirmed)" };
    let lead = format!(
        "even packed tightly, the bundle has {size} {unit}, and {} takes {limit}{doubt}",
        judge.name
    );
    let shares = bundle.shares.iter().map(|(name, bytes)| format!("{bytes:>9} bytes: {name}"));
    let inlined = crates
        .sources
        .iter()
        .filter(|krate| bundle.shares.iter().any(|(name, _)| *name == krate.package));
    [lead]
        .into_iter()
        .chain(shares)
        .chain(inlined.filter_map(|krate| krate.advice.clone()))
        .join("\n")
}
