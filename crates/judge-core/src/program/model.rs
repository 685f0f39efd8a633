//! Builds a problem's model, which is a test target.

use super::cargo::{Build, Profile};
use super::runnable::{Built, Program};
use super::toolchain::Toolchain;
use crate::problem::{Problem, Workspace};
use crate::run::tool;
use anyhow::{Context, Result, anyhow};
use cargo_metadata::Target;
use std::env::consts::EXE_SUFFIX;
use std::path::Path;

/// `None` if the problem has no model.
pub fn model(workspace: &Workspace, problem: &Problem) -> Result<Option<Program>> {
    let Some(target) = problem.model() else {
        return Ok(None);
    };
    let mut build = Build::new(workspace, &[(problem, target)], Profile::Test)?;
    let program = match build.results.remove(0) {
        Built::Program(program) => Ok(program),
        Built::Errors { messages, sources, .. } if messages.is_empty() => {
            let folder = tempfile::tempdir_in(workspace.own_folder())?;
            let binary = folder.path().join(format!("model{EXE_SUFFIX}"));
            without_cargo(workspace, problem, target, &build, &binary).and_then(|()| {
                Program::copy_of(&binary, workspace, sources, super::compile::HELPER_STACK)
            })
        }
        Built::Errors { messages, .. } => Err(anyhow!("\n{messages}")),
    };
    let mut program =
        program.with_context(|| format!("the model of {} does not compile", problem.name))?;
    program.folder = Some(problem.folder.clone());
    Ok(Some(program))
}

/// Cargo builds no test of a package while one of its binaries is half written. By then it has built
/// all that the model needs, so only the last call of the compiler is left to make.
fn without_cargo(
    workspace: &Workspace,
    problem: &Problem,
    target: &Target,
    build: &Build,
    binary: &Path,
) -> Result<()> {
    let package = &problem.package;
    let mut rustc = Toolchain::of(workspace)?.rustc();
    rustc.arg(&target.src_path).args(["--edition", target.edition.as_str(), "--cfg=test"]);
    rustc.args(["-Copt-level=1", "-Cdebug-assertions", "--crate-name=model", "-o"]).arg(binary);
    rustc.env("CARGO_PKG_NAME", &problem.name).env("CARGO_MANIFEST_DIR", &problem.folder);
    // A model that serves requests never runs the solution.
    for binary in package.targets.iter().filter(|target| target.is_bin()) {
        rustc.env(format!("CARGO_BIN_EXE_{}", binary.name), "");
    }
    let resolved = workspace.resolve()?.resolve.context("Cargo resolved no dependencies")?;
    let mut libraries = Vec::new();
    for dependency in &resolved[&package.id].deps {
        let mut built = build.artifacts.iter().filter(|it| it.package_id == dependency.pkg);
        let library = built.rfind(|artifact| !artifact.target.is_custom_build());
        libraries.extend(library.map(|library| (dependency.name.as_str(), library)));
    }
    tool::stdout(rustc.args(build.library_flags(workspace, &libraries))).map(drop)
}
