//! Has Cargo build a problem's binaries, each as it would be if it were the only one.

use super::freshness::{Freshness, Wanted};
use super::runnable::{Built, Program};
use crate::problem::{self, Problem, Workspace, lock};
use crate::run::tool;
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{
    Artifact, BuildScript, CompilerMessage, DependencyKind, Message, Package, PackageId, Target,
};
use itertools::{Itertools, iproduct};
use std::env::consts::DLL_EXTENSION;
use std::path::Path;

pub const IO_UTIL: &str = "io-util";
/// One call to find what is stale, one to build it anew, and one for what a stale library had kept
/// from being built.
const MOST_CALLS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As a judge builds.
    Release,
    /// The same, with overflow checks, debug assertions and line numbers.
    Checked,
    /// As `cargo test` builds, with the drawing of inputs optimised, since those may be megabytes long.
    Test,
}

impl Profile {
    /// These are defined here and not in a manifest, so that every workspace has them.
    fn flags(self) -> &'static [&'static str] {
        match self {
            Profile::Release => &["--release"],
            Profile::Test => &[
                "--profile=test",
                "--config=profile.test.package.judge-search.opt-level=1",
                "--config=profile.test.package.problem-kit.opt-level=1",
            ],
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

/// What Cargo built, and what it could not.
#[derive(Default)]
pub struct Build {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    /// One for each target that was asked for.
    pub results: Vec<Built>,
    messages: Vec<CompilerMessage>,
}

impl Build {
    /// One solution, and all that it depends on.
    pub fn of_solution(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        Build::new(workspace, &[(problem, problem.solution()?)], Profile::Release)
    }

    /// Builds as much as compiles of these targets. An error is a fault of the set-up or the machine.
    pub(super) fn new(workspace: &Workspace, wanted: &[Wanted], profile: Profile) -> Result<Self> {
        let _lock = lock::on_file(&workspace.own_folder().join("cargo.lock"))?;
        let mut freshness = Freshness::before_build(workspace, wanted);
        for _ in 0..MOST_CALLS {
            let mut build = Build::call_cargo(workspace, wanted, profile)?;
            // Cargo lists a binary's sources only after a call in which nothing has failed.
            let compiled =
                wanted.iter().copied().filter(|&one| build.binary(one).is_some()).collect_vec();
            if !compiled.is_empty() && compiled.len() < wanted.len() {
                Build::call_cargo(workspace, &compiled, profile)?;
            }
            let used = wanted.iter().flat_map(|&one| build.artifacts_for(one));
            let used = used.unique_by(|it| &it.filenames).collect_vec();
            let stale = freshness.stale(&used, &build.scripts)?;
            if stale.is_empty() {
                let result = |&one: &Wanted| build.result(workspace, one, &freshness);
                build.results = wanted.iter().map(result).try_collect()?;
                return Ok(build);
            }
            // `cargo clean` does not take the platform from Cargo's configuration.
            let mut flags = profile.flags().to_vec();
            flags.extend(build.platform(workspace).into_iter().flat_map(|it| ["--target", it]));
            freshness.discard(&stale, &flags)?;
        }
        bail!("Cargo keeps an old build of {}: run `cargo clean`", wanted[0].0.name)
    }

    fn call_cargo(workspace: &Workspace, wanted: &[Wanted], profile: Profile) -> Result<Self> {
        let mut command = problem::cargo(workspace.root(), "build");
        command.args(["--keep-going", "--message-format=json"]).args(profile.flags());
        // The paths in Cargo's lists of sources count from this folder, whatever the user has set.
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", workspace.root());
        for (problem, target) in wanted {
            let kind = if target.is_bin() { "--bin" } else { "--test" };
            command.args(["--package", &problem.package.id.repr, kind, &target.name]);
            if problem.settings.plain && target.is_bin() {
                command.args(flags_for_plain(workspace, &problem.package));
            }
        }
        let output = tool::output(&mut command)?;
        let mut build = Build::default();
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(message) => build.messages.push(message),
                _ => {}
            }
        }
        let errors = build.messages.iter().map(|it| &it.message).filter(|it| is_error(it));
        if !output.status.success() && !errors.clone().any(blames_the_code) {
            bail!("{}{}", tool::complaint(&command, &output), errors.format(""));
        }
        Ok(build)
    }

    /// A target's own artifact, and those of the libraries.
    fn artifacts_for(&self, wanted: Wanted) -> Vec<&Artifact> {
        self.artifacts.iter().filter(|it| concerns(wanted, &it.package_id, &it.target)).collect()
    }

    fn binary(&self, wanted: Wanted) -> Option<&Path> {
        let mut artifacts = self.artifacts_for(wanted).into_iter();
        artifacts.find_map(|artifact| Some(artifact.executable.as_ref()?.as_std_path()))
    }

    fn result(&self, workspace: &Workspace, wanted: Wanted, fresh: &Freshness) -> Result<Built> {
        let (problem, _) = wanted;
        let own = self.messages.iter().filter(|it| concerns(wanted, &it.package_id, &it.target));
        let errors = own.map(|it| &it.message).filter(|it| is_error(it)).collect_vec();
        let spans = errors.iter().flat_map(|error| &error.spans);
        let blamed = spans.map(|span| workspace.root().join(&span.file_name)).collect();
        let artifacts = self.artifacts_for(wanted);
        let sources = fresh.conclude(wanted, &artifacts, blamed)?;
        Ok(match self.binary(wanted) {
            Some(binary) => {
                let mut program = Program::copy_of(binary, workspace, sources, problem.stack())?;
                program.warnings = self.warnings(wanted);
                Built::Program(program)
            }
            None => Built::Errors {
                messages: errors.iter().join(""),
                sources,
                unknown_crate: errors.iter().find_map(|error| unknown_crate(error)),
            },
        })
    }

    /// Those about the user's own crates. Cargo repeats them when it has nothing to build.
    fn warnings(&self, wanted: Wanted) -> Vec<Diagnostic> {
        let is_own = |it: &&CompilerMessage| {
            concerns(wanted, &it.package_id, &it.target)
                && it.target.name != IO_UTIL.replace('-', "_")
        };
        let messages = self.messages.iter().filter(is_own).map(|it| &it.message);
        // A message with no place in the source only counts the other messages.
        messages
            .filter(|it| it.level == DiagnosticLevel::Warning && !it.spans.is_empty())
            .cloned()
            .collect()
    }

    /// The flags with which the compiler finds the libraries of this build. Where those lie differs
    /// between versions of Cargo, so every path comes from its messages.
    pub fn library_flags(&self, workspace: &Workspace, named: &[(&str, &Artifact)]) -> Vec<String> {
        let files = self.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders = files.filter_map(|file| file.parent()).unique();
        let mut flags = folders.map(|folder| format!("-Ldependency={folder}")).collect_vec();
        for (name, library) in named {
            // An `.rlib` may lack the metadata, which is then in the `.rmeta`.
            let is_library = |ending| ["rlib", "rmeta", DLL_EXTENSION].contains(&ending);
            let files =
                library.filenames.iter().filter(|it| it.extension().is_some_and(is_library));
            flags.extend(files.map(|file| format!("--extern={name}={file}")));
        }
        flags.extend(self.platform(workspace).map(|platform| format!("--target={platform}")));
        flags
    }

    /// The platform that Cargo's configuration names, if it names one. Cargo then builds in
    /// `target/PLATFORM/PROFILE`, and not in `target/PROFILE`.
    fn platform(&self, workspace: &Workspace) -> Option<&str> {
        let target_folder = &workspace.metadata.target_directory;
        self.artifacts.iter().flat_map(|artifact| &artifact.filenames).find_map(|file| {
            let (platform, profile) = file.strip_prefix(target_folder).ok()?.iter().next_tuple()?;
            ["release", "debug", "judge-checked"].contains(&profile).then_some(platform)
        })
    }
}

/// Whether something of Cargo's is about a target or a library, and not about another program.
fn concerns((problem, wanted): Wanted, package: &PackageId, target: &Target) -> bool {
    let is_same = target.name == wanted.name && target.kind == wanted.kind;
    !(target.is_bin() || target.is_test()) || *package == problem.package.id && is_same
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

/// A full disk or a missing linker is an error too, but one with no code and no place.
fn blames_the_code(error: &Diagnostic) -> bool {
    error.code.is_some() || !error.spans.is_empty() || error.children.iter().any(blames_the_code)
}

/// The start of a path that leads nowhere, if a crate could have that name: `rand` in `use rand::Rng`.
fn unknown_crate(error: &Diagnostic) -> Option<String> {
    const UNRESOLVED_PATH: [&str; 2] = ["E0432", "E0433"];
    error.code.as_ref().filter(|it| UNRESOLVED_PATH.contains(&it.code.as_str()))?;
    let line = error.spans.iter().find(|span| span.is_primary)?.text.first()?;
    // Columns count characters, from 1.
    let marked = line.text.chars().take(line.highlight_end - 1).skip(line.highlight_start - 1);
    let name: String = marked.collect();
    name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_')).then_some(name)
}

/// Turns on io-util's feature `plain`, through the first crate on the way that depends on it.
fn flags_for_plain(workspace: &Workspace, package: &Package) -> Vec<String> {
    for user in workspace.members_behind(package) {
        let mut normal = user.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
        if let Some(io_util) = normal.find(|dependency| dependency.name == IO_UTIL) {
            let name = io_util.rename.as_deref().unwrap_or(IO_UTIL);
            return vec![format!("--package={}", user.id), format!("--features={name}/plain")];
        }
    }
    Vec::new()
}

/// Removes what these packages have in the target folder.
pub fn clean(workspace: &Workspace, names: &[String]) -> Result<()> {
    // No command line grows too long with this many.
    const AT_ONCE: usize = 200;
    if !workspace.metadata.target_directory.exists() {
        return Ok(());
    }
    for (profile, names) in
        iproduct!([Profile::Release, Profile::Checked, Profile::Test], names.chunks(AT_ONCE))
    {
        let mut command = problem::cargo(workspace.root(), "clean");
        tool::stdout(
            command
                .args(profile.flags())
                .args(names.iter().map(|name| format!("--package={name}"))),
        )?;
    }
    Ok(())
}

pub fn solution(workspace: &Workspace, problem: &Problem, profile: Profile) -> Result<Built> {
    binary(workspace, (problem, problem.solution()?), profile)
}

pub fn binary(workspace: &Workspace, wanted: Wanted, profile: Profile) -> Result<Built> {
    Ok(Build::new(workspace, &[wanted], profile)?.results.remove(0))
}

/// One call of Cargo merges the features of its packages, and binaries of one name share a file.
/// So a call is shared only by packages that ask for the same crates and have names of their own.
pub fn solutions(
    workspace: &Workspace,
    problems: &[&Problem],
    profile: Profile,
) -> Result<Vec<Built>> {
    let wanted: Vec<Wanted> =
        problems.iter().map(|&it| it.solution().map(|target| (it, target))).try_collect()?;
    let targets = workspace.metadata.packages.iter().flat_map(|package| &package.targets);
    let uses = targets.filter(|target| target.is_bin()).counts_by(|target| &target.name);
    let group = |&index: &usize| {
        let (Problem { package, settings, .. }, target) = wanted[index];
        let needed =
            package.dependencies.iter().filter(|it| it.kind != DependencyKind::Development);
        let alone = (uses[&target.name] > 1).then_some(index);
        (needed.collect_vec(), &package.features, settings.plain, alone)
    };
    let mut results = Vec::new();
    for indices in (0..wanted.len()).into_group_map_by(group).into_values().sorted() {
        let together = indices.iter().map(|&index| wanted[index]).collect_vec();
        results.extend(indices.into_iter().zip(Build::new(workspace, &together, profile)?.results));
    }
    Ok(results.into_iter().sorted_by_key(|&(index, _)| index).map(|(_, built)| built).collect())
}
