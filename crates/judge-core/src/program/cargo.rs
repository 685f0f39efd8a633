//! Has Cargo build a problem's binaries, each as it would be if it were the only one.

use super::runnable::Program;
use crate::problem::{self, Problem, Workspace};
use crate::run::tool;
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, DependencyKind, Message, Package, PackageId, Target};
use itertools::Itertools;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As a judge builds.
    Release,
    /// The same, with overflow checks, debug assertions and line numbers.
    Checked,
}

impl Profile {
    /// The second is defined here and not in a manifest, so that every workspace has it.
    fn flags(self) -> &'static [&'static str] {
        match self {
            Profile::Release => &["--release"],
            Profile::Checked => &[
                "--profile=judge-checked",
                "--config=profile.judge-checked.inherits='release'",
                "--config=profile.judge-checked.overflow-checks=true",
                "--config=profile.judge-checked.debug-assertions=true",
                "--config=profile.judge-checked.debug='line-tables-only'",
                "--config=profile.judge-checked.strip=false",
            ],
        }
    }
}

#[derive(Clone)]
pub enum Built {
    Program(Program),
    /// The compiler's messages.
    Errors(String),
}

/// What one Cargo call built, and what it could not.
#[derive(Default)]
pub struct Build {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    errors: Vec<(PackageId, Target, String)>,
}

impl Build {
    /// Builds as much as compiles of these targets. An error is one that no compiler message explains.
    pub(super) fn new(
        workspace: &Workspace,
        wanted: &[(&Package, &Target)],
        flags: &[&str],
    ) -> Result<Self> {
        let mut command = problem::cargo(workspace.root(), "build");
        command.args(["--keep-going", "--message-format=json"]).args(flags);
        for (package, target) in wanted {
            let kind = if target.is_bin() { "--bin" } else { "--test" };
            command.args(["--package", &package.id.repr, kind, &target.name]);
        }
        let output = tool::output(&mut command)?;
        let mut build = Build::default();
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    build.errors.push((said.package_id, said.target, said.message.to_string()));
                }
                _ => {}
            }
        }
        if !output.status.success() && build.errors.is_empty() {
            bail!(tool::complaint(&command, &output));
        }
        Ok(build)
    }

    /// One solution, and all that it depends on.
    pub fn of_solution(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        Build::new(workspace, &[(&problem.package, problem.solution()?)], Profile::Release.flags())
    }

    pub(super) fn executable(&self, package: &Package, target: &Target) -> Option<&Path> {
        let mut built = self.artifacts.iter().filter(|artifact| artifact.package_id == package.id);
        let artifact = built.find(|artifact| is_same(&artifact.target, target))?;
        artifact.executable.as_ref().map(|path| path.as_std_path())
    }

    /// The messages about a target and about the libraries, but not about other programs.
    pub(super) fn errors(&self, package: &Package, target: &Target) -> String {
        let concerns = |(id, other, _): &&(PackageId, Target, String)| {
            let is_program = other.is_bin() || other.is_test();
            !is_program || *id == package.id && is_same(other, target)
        };
        self.errors.iter().filter(concerns).map(|(_, _, text)| text).join("")
    }

    pub fn result(&self, package: &Package, target: &Target) -> Built {
        match self.executable(package, target) {
            Some(path) => Built::Program(Program::binary(path)),
            None => Built::Errors(self.errors(package, target)),
        }
    }
}

fn is_same(one: &Target, other: &Target) -> bool {
    one.name == other.name && one.kind == other.kind
}

pub fn solution(workspace: &Workspace, problem: &Problem, profile: Profile) -> Result<Built> {
    Ok(solutions(workspace, &[problem], profile)?.remove(0))
}

pub fn solutions(
    workspace: &Workspace,
    problems: &[&Problem],
    profile: Profile,
) -> Result<Vec<Built>> {
    let wanted = problems.iter().map(|problem| Ok((&problem.package, problem.solution()?)));
    binaries(workspace, &wanted.collect::<Result<Vec<_>>>()?, profile)
}

/// One call of Cargo merges the features of its packages, and binaries of one name share a file.
/// So a call is shared only by packages that ask for the same crates and have names of their own.
pub(super) fn binaries(
    workspace: &Workspace,
    wanted: &[(&Package, &Target)],
    profile: Profile,
) -> Result<Vec<Built>> {
    let targets = workspace.metadata.packages.iter().flat_map(|package| &package.targets);
    let uses = targets.filter(|target| target.is_bin()).counts_by(|target| &target.name);
    let is_shared = |target: &Target| uses[&target.name] > 1;
    let group = |&index: &usize| {
        let (package, target) = wanted[index];
        let needed =
            package.dependencies.iter().filter(|it| it.kind != DependencyKind::Development);
        format!(
            "{:?}",
            (needed.collect_vec(), &package.features, is_shared(target).then_some(index))
        )
    };
    let mut results = Vec::new();
    for indices in (0..wanted.len()).into_group_map_by(group).into_values().sorted() {
        let together = indices.iter().map(|&index| wanted[index]).collect_vec();
        let build = Build::new(workspace, &together, profile.flags())?;
        for (index, (package, target)) in indices.into_iter().zip(together) {
            let built = match build.executable(package, target).filter(|_| is_shared(target)) {
                Some(shared) => Built::Program(own_copy(shared, package)?),
                None => build.result(package, target),
            };
            results.push((index, built));
        }
    }
    Ok(results.into_iter().sorted_by_key(|&(index, _)| index).map(|(_, built)| built).collect())
}

fn own_copy(shared: &Path, package: &Package) -> Result<Program> {
    let folder = shared.with_file_name(".judge").join(package.name.as_str());
    let own = folder.join(shared.file_name().unwrap_or_default());
    fs::create_dir_all(folder)?;
    // An older copy may still be running.
    let _ = fs::remove_file(&own);
    fs::copy(shared, &own)?;
    Ok(Program::binary(own))
}
