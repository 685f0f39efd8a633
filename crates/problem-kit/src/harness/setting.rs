//! What the tests of one problem have in common.

use anyhow::{Context, Result};
use judge_core::grade::{self, Grader};
use judge_core::problem::{Case, Problem, Workspace};
use judge_core::program::Program;
use judge_core::run::Limits;
use libtest_mimic::{Arguments, Completion, Trial};
use std::path::PathBuf;
use std::process::ExitCode;

pub struct Setting {
    pub workspace: Workspace,
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub grader: Grader,
    pub solution: Program,
}

impl Setting {
    /// For the problem whose test this is. The trials need it until the process ends.
    fn new(binary: PathBuf) -> Result<&'static Self> {
        // Cargo runs a test in its crate's folder.
        let folder = std::env::var_os("CARGO_MANIFEST_DIR").map_or(".".into(), PathBuf::from);
        let (workspace, folder) = (Workspace::around(&folder)?, folder.canonicalize()?);
        let mut packages = workspace.metadata.packages.iter();
        let package =
            packages.find(|it| Problem::folder_of(it).canonicalize().is_ok_and(|it| it == folder));
        let problem = workspace.problem(package.context("run this test with `cargo test`")?)?;
        // A test names the package's binary, but `default-run` may make another the solution.
        let binary = match &problem.package.default_run {
            Some(name) if binary.file_stem().is_some_and(|stem| *stem == *problem.name) => {
                binary.with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX))
            }
            _ => binary,
        };
        let (cases, grader) = (problem.cases()?, Grader::new(&workspace, &problem)?);
        let solution = Program::binary(binary);
        Ok(Box::leak(Box::new(Setting { workspace, problem, cases, grader, solution })))
    }

    /// Tests use debug builds on a busy machine, so only a hang or a runaway is stopped.
    pub fn limits(&self) -> Limits {
        let eased = grade::limits(&self.problem.settings).eased();
        Limits { memory: eased.memory.max(4 << 30), ..eased }
    }
}

/// A test that gives `Some` reason if it turns out not to apply.
pub fn trial(
    name: impl Into<String>,
    test: impl FnOnce() -> Result<Option<&'static str>> + Send + 'static,
) -> Trial {
    Trial::ignorable_test(name, || match test() {
        Ok(skipped) => Ok(skipped.map_or(Completion::Completed, Completion::ignored_with)),
        Err(error) => Err(format!("{error:#}").into()),
    })
}

/// Runs the trials. Failing to list them fails the target, whatever filter was given.
pub fn run(binary: PathBuf, trials: impl FnOnce(&'static Setting) -> Vec<Trial>) -> ExitCode {
    let mut arguments = Arguments::from_args();
    let trials = Setting::new(binary).map(trials).unwrap_or_else(|error| {
        arguments.filter = None;
        vec![trial("set-up", || Err(error))]
    });
    libtest_mimic::run(&arguments, trials).exit_code()
}
