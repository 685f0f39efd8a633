//! The entry points of a problem's test targets. Each makes its list of tests at run time.

pub mod input;
pub mod model;
mod process;
pub mod replay;

use crate::Problem;
use anyhow::{Context, Result};
use libtest_mimic::{Arguments, Trial};
use std::path::PathBuf;
use std::process::ExitCode;

/// The problem whose test this is. Cargo runs a test in its crate's folder.
fn this_problem() -> Result<Problem> {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").map_or(".".into(), PathBuf::from);
    let manifest = folder.join("Cargo.toml").canonicalize()?;
    let mut command = cargo_metadata::MetadataCommand::new();
    let workspace = command.current_dir(folder).no_deps().exec()?;
    let mut packages = workspace.packages.iter();
    let package = packages
        .find(|package| package.manifest_path.canonicalize().is_ok_and(|path| path == manifest))
        .context("run this test with `cargo test`")?;
    Problem::new(&workspace, package)
}

fn trial(name: impl Into<String>, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

/// Runs the trials. Failing to list them fails the target, whatever filter was given.
fn run(trials: Result<Vec<Trial>>) -> ExitCode {
    let mut arguments = Arguments::from_args();
    let trials = trials.unwrap_or_else(|error| {
        arguments.filter = None;
        vec![trial("set-up", || Err(error))]
    });
    libtest_mimic::run(&arguments, trials).exit_code()
}
