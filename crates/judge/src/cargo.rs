//! Calls Cargo and the compiler.

use crate::ui;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, Package, PackageId};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A Cargo command on this manifest. It keeps our folder, against which paths in the environment count.
pub fn command(subcommand: &str, manifest: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--quiet", "--color=never", "--manifest-path"]).arg(manifest);
    command
}

pub fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// Runs a command that has to succeed, and returns what it prints.
pub fn stdout(command: &mut Command) -> Result<Vec<u8>> {
    let output = output(command)?;
    ensure!(output.status.success(), complaint(command, &output));
    Ok(output.stdout)
}

pub fn output(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot start {:?}", command.get_program()))
}

fn complaint(command: &Command, output: &Output) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    format!("{} failed:\n{}", program.display(), String::from_utf8_lossy(&output.stderr))
}

pub fn metadata(manifest: &Path, flags: &[&str]) -> Result<Metadata> {
    let json = stdout(command("metadata", manifest).arg("--format-version=1").args(flags))?;
    Ok(serde_json::from_slice(&json)?)
}

/// What one Cargo call built, and what it could not.
#[derive(Default)]
pub struct Build {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    errors: Vec<(PackageId, String)>,
}

impl Build {
    /// Builds as much as compiles of these packages. An error is one that no compiler message explains.
    pub fn new(workspace: &Workspace, packages: &[&Package], flags: &[&str]) -> Result<Self> {
        let _spinner = ui::spinner("building");
        let mut command = command("build", &workspace.manifest());
        command.args(["--keep-going", "--message-format=json"]).args(flags);
        for package in packages {
            command.args(["--package", &package.id.repr]);
        }
        let output = output(&mut command)?;
        let mut build = Build::default();
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    build.errors.push((said.package_id, said.message.to_string()));
                }
                _ => {}
            }
        }
        if !output.status.success() && build.errors.is_empty() {
            bail!(complaint(&command, &output));
        }
        Ok(build)
    }

    /// A package's program of this target name or else its only one, or the compiler's messages.
    pub fn executable(&self, package: &Package, name: &str) -> Result<PathBuf, String> {
        let built = self.artifacts.iter().filter(|artifact| artifact.package_id == package.id);
        let programs =
            built.filter_map(|artifact| Some((&artifact.target, artifact.executable.as_ref()?)));
        let mut wanted = programs
            .filter(|(target, _)| target.name == name || target.is_bin() && package.name == name);
        if let Some((_, path)) = wanted.next() {
            return Ok(path.into());
        }
        // With no error of its own, a package failed because a library did.
        let (own, others): (Vec<_>, _) = self.errors.iter().partition(|(id, _)| *id == package.id);
        let errors = if own.is_empty() { others } else { own };
        if errors.is_empty() {
            return Err(format!("{} has no program: it needs a src/main.rs", package.name));
        }
        Err(errors.iter().map(|(_, text)| text).join(""))
    }
}
