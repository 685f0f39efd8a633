//! What the tests of one problem have in common.

use anyhow::{Context, Result, bail};
use judge_core::grade::{self, Grader};
use judge_core::problem::{Case, Problem, Workspace};
use judge_core::program::cargo::{self, Profile};
use judge_core::program::{Built, Program, Sources};
use judge_core::run::Limits;
use libtest_mimic::{Arguments, Completion, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

pub struct Suite {
    pub workspace: Workspace,
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub grader: Grader,
    pub solution: Program,
}

impl Suite {
    fn new(binary: &Path) -> Result<Arc<Self>> {
        let (workspace, problem) = own_problem()?;
        let cases = problem.cases()?;
        let grader = Grader::new(&workspace, &problem)?;
        let solution = solution(&workspace, &problem, binary)?;
        Ok(Arc::new(Suite { workspace, problem, cases, grader, solution }))
    }

    /// Tests use builds with checks on a busy machine, so only a hang or a runaway is stopped.
    pub fn limits(&self) -> Limits {
        let eased = grade::limits(&self.problem).eased();
        Limits { memory: eased.memory.max(4 << 30), ..eased }
    }
}

/// The problem whose test this is.
pub fn own_problem() -> Result<(Workspace, Problem)> {
    // Cargo runs a test in its crate's folder.
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").map_or(".".into(), PathBuf::from);
    let workspace = Workspace::around(&folder)?;
    let folder = folder.canonicalize()?;
    let mut packages = workspace.metadata.packages.iter();
    let package =
        packages.find(|it| Problem::folder_of(it).canonicalize().is_ok_and(|it| it == folder));
    let problem = workspace.problem(package.context("run this test with `cargo test`")?)?;
    Ok((workspace, problem))
}

/// The program that a test means by `binary`.
///
/// `cargo test` goes by modification times, so its binary may be stale. A solution is therefore built as
/// `cargo judge run` builds it, by the content of its sources. Any other program is taken as it is.
pub fn solution(workspace: &Workspace, problem: &Problem, binary: &Path) -> Result<Program> {
    let is_named = |name: &str| binary.file_stem() == Some(name.as_ref());
    // The template names the package, even if `default-run` makes another binary the solution.
    let means_the_solution =
        problem.solution().is_ok_and(|own| is_named(&own.name) || is_named(&problem.name));
    if !means_the_solution {
        // On Windows only a copy can have a larger stack.
        if cfg!(windows) {
            let stack = problem.settings.memory_bytes();
            return Program::copy_of(binary, workspace, Sources::default(), stack);
        }
        return Ok(Program::binary(binary));
    }
    match cargo::solution(workspace, problem, Profile::Checked)? {
        Built::Program(program) => Ok(program),
        Built::Errors { messages, .. } => bail!("{} does not compile:\n{messages}", problem.name),
    }
}

/// A test that gives `Some` reason if it turns out not to apply.
pub fn trial(
    name: impl Into<String>,
    suite: &Arc<Suite>,
    test: impl FnOnce(&Suite) -> Result<Option<&'static str>> + Send + 'static,
) -> Trial {
    let suite = suite.clone();
    Trial::ignorable_test(name, move || match test(&suite) {
        Ok(skipped) => Ok(skipped.map_or(Completion::Completed, Completion::ignored_with)),
        Err(error) => Err(format!("{error:#}").into()),
    })
}

/// Runs the trials. Failing to list them fails the target, whatever filter was given.
pub fn run(binary: PathBuf, trials: impl FnOnce(&Arc<Suite>) -> Vec<Trial>) -> ExitCode {
    let mut arguments = Arguments::from_args();
    let trials = Suite::new(&binary).map(|suite| trials(&suite)).unwrap_or_else(|error| {
        arguments.filter = None;
        vec![Trial::test("set-up", move || Err(format!("{error:#}").into()))]
    });
    libtest_mimic::run(&arguments, trials).exit_code()
}
