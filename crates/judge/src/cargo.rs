//! Calls Cargo and the compiler.

use crate::ui;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, Package, PackageId, Target};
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
    let mut rustc = Command::new(RUSTC.get().cloned().unwrap_or("rustc".into()));
    crate::os::forget_cargo(&mut rustc);
    rustc
}

static RUSTC: std::sync::OnceLock<PathBuf> = std::sync::OnceLock::new();

/// Makes [`rustc`] the compiler that rustup picks in this workspace, whatever folder it runs in.
pub fn pin_rustc(workspace: &Workspace) -> Result<()> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let root = stdout(rustc.args(["--print", "sysroot"]).current_dir(workspace.root()))?;
    let _ = RUSTC.set(Path::new(str::from_utf8(&root)?.trim()).join("bin/rustc"));
    Ok(())
}

/// The binary that is the solution: `default-run`, or `src/main.rs`, or the only one.
pub fn solution(package: &Package) -> Result<&Target> {
    let binaries = package.targets.iter().filter(|target| target.is_bin()).collect_vec();
    let main = package.manifest_path.with_file_name("src/main.rs");
    let is_solution = |target: &&Target| match &package.default_run {
        Some(name) => target.name == *name,
        None => target.src_path == main || binaries.len() == 1,
    };
    binaries.iter().copied().find(is_solution).with_context(|| {
        format!("{} needs a src/main.rs, or `default-run` to name its solution", package.name)
    })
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

    /// Builds one solution alone. Binaries of one name share a file, so it gives a copy.
    pub fn solution(
        workspace: &Workspace,
        package: &Package,
    ) -> Result<(Self, Result<PathBuf, String>)> {
        let name = &solution(package)?.name;
        let build = Build::new(workspace, &[package], &["--release", "--bin", name])?;
        let mut binary = build.executable(package, name);
        if let (Ok(shared), true) = (&mut binary, package.name != name.as_str()) {
            let own = shared.with_file_name(format!("{}-solution", package.name));
            std::fs::copy(&shared, &own)?;
            *shared = own;
        }
        Ok((build, binary))
    }

    /// A package's program of this target name, or the compiler's messages.
    pub fn executable(&self, package: &Package, name: &str) -> Result<PathBuf, String> {
        let built = self.artifacts.iter().filter(|artifact| artifact.package_id == package.id);
        let programs =
            built.filter_map(|artifact| Some((&artifact.target, artifact.executable.as_ref()?)));
        let mut wanted = programs.filter(|(target, _)| target.name == name);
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
