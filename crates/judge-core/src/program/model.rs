//! Builds a problem's model, which is a test target.

use super::cargo::Build;
use super::runnable::Program;
use super::toolchain::Toolchain;
use crate::problem::{Problem, Workspace};
use crate::run::tool;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Target;
use std::path::PathBuf;

/// `None` if the problem has no model.
pub fn model(workspace: &Workspace, problem: &Problem) -> Result<Option<Program>> {
    let Some(target) = problem.model() else {
        return Ok(None);
    };
    let build = Build::new(workspace, &[(&problem.package, target)], &["--profile=test"])?;
    let binary = match build.executable(&problem.package, target) {
        Some(binary) => Ok(binary.into()),
        None => without_cargo(workspace, problem, target, &build),
    };
    let binary =
        binary.with_context(|| format!("the model of {} does not compile", problem.name))?;
    Ok(Some(Program::binary(binary).in_folder(&problem.folder)))
}

/// Cargo builds no test of a package while one of its binaries is half written. By then it has built
/// all that the model needs, so only the last call of the compiler is left to make.
fn without_cargo(
    workspace: &Workspace,
    problem: &Problem,
    target: &Target,
    build: &Build,
) -> Result<PathBuf> {
    let package = &problem.package;
    let errors = build.errors(package, target);
    ensure!(errors.is_empty(), "\n{errors}");
    let folder = workspace.shelf().join("models");
    std::fs::create_dir_all(&folder)?;
    let binary = folder.join(format!("{}{}", problem.name, std::env::consts::EXE_SUFFIX));

    let mut rustc = Toolchain::of(workspace)?.rustc();
    rustc.arg(&target.src_path).args(["--edition", target.edition.as_str(), "--cfg=test"]);
    rustc.args(["-Copt-level=1", "-Cdebug-assertions", "--crate-name=model", "-o"]).arg(&binary);
    rustc.env("CARGO_PKG_NAME", &problem.name).env("CARGO_MANIFEST_DIR", &problem.folder);
    // A model that serves requests never runs the solution.
    for binary in package.targets.iter().filter(|target| target.is_bin()) {
        rustc.env(format!("CARGO_BIN_EXE_{}", binary.name), "");
    }
    let resolved = workspace.resolve()?.resolve.context("Cargo resolved no dependencies")?;
    for dependency in &resolved[&package.id].deps {
        let built = build.artifacts.iter().filter(|artifact| artifact.package_id == dependency.pkg);
        let mut libraries = built.filter(|artifact| !artifact.target.is_custom_build());
        if let Some(library) = libraries.next_back().and_then(|it| it.filenames.first()) {
            rustc.args(["--extern", &format!("{}={library}", dependency.name)]);
            rustc.args(library.parent().map(|folder| format!("-Ldependency={folder}")));
        }
    }
    tool::stdout(&mut rustc)?;
    Ok(binary)
}
