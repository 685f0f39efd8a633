//! Makes a problem's submission for a judge: gives the bundler Cargo's crates and a compiler, and
//! holds the result to what that judge accepts.
//!
//! `crates` lists the crates behind the solution, `provided` knows which of them the judge has, and
//! `credits` names the authors of the rest. `compiler` builds the bundle alone, `versions` checks it
//! against an older Rust, and `remarks` words the warnings.

mod compiler;
mod crates;
mod credits;
mod provided;
mod remarks;
mod versions;

pub use provided::add_command;
pub use remarks::{judge_only_code, mixed_output};

use anyhow::Result;
use bundler::Bundle;
use cargo_metadata::Edition;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use compiler::Compiler;
use crates::Crates;
use itertools::Itertools;
use judge_core::problem::{BOJ, JUDGES, Judge, Problem, Workspace};
use judge_core::program::cargo::{Build, IO_UTIL};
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
    /// Why a wrong answer of it is likely to come from the order of its lines, if it is.
    pub disorder: Option<String>,
}

pub enum Made {
    Submission(Box<Submission>),
    /// Why this solution cannot be submitted.
    Refused(String),
}

#[derive(clap::Args, Default)]
#[group(id = "bundle")]
pub struct Options {
    /// The judge whose edition, crates and size limit apply [default: the one that the problem links to]
    #[arg(long, value_parser = known_judge(), ignore_case = true)]
    judge: Option<&'static Judge>,
    /// Use a small, ordinary reader in place of the fast one
    #[arg(long)]
    plain: bool,
}

fn known_judge() -> impl TypedValueParser<Value = &'static Judge> {
    let keys = PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.key));
    keys.map(|key| Judge::named(&key).unwrap_or(BOJ))
}

impl Options {
    pub fn apply_to(&self, problem: &mut Problem) {
        problem.chosen_judge = self.judge;
        problem.settings.plain |= self.plain;
    }

    /// The flags with which `verify` judges this same submission.
    pub fn flags(&self) -> Vec<&'static str> {
        let mut flags = vec!["--submission"];
        if let Some(judge) = self.judge {
            flags.extend(["--judge", judge.key]);
        }
        if self.plain {
            flags.push("--plain");
        }
        flags
    }
}

/// An error means that the set-up is wrong. A solution that cannot be submitted is `Made::Refused`.
pub fn make(workspace: &Workspace, problem: &Problem) -> Result<Made> {
    let judge = problem.judge().unwrap_or(BOJ);
    let target = problem.solution()?;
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
        Checked::Doubtful(warning) => warnings.push(warning),
        Checked::TooNew(why) => return Ok(Made::Refused(why)),
    }
    let mut program = compiler.program(problem.stack())?;
    program.needs_tidy_input = bundle.shares.iter().any(|(name, _)| name == IO_UTIL);
    program.warnings = build.results[0].warnings().into();
    Ok(Made::Submission(Box::new(Submission {
        disorder: remarks::disorder(&bundle),
        text: bundle.text,
        judge,
        edition,
        program,
        warnings,
    })))
}

fn too_large(bundle: &Bundle, judge: &Judge, crates: &Crates) -> String {
    let size = judge.size(&bundle.text);
    let unit = judge.unit();
    let limit = judge.size_limit;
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
