//! Compiles one file alone, in an empty folder, as a judge does.

use super::crates::Crates;
use anyhow::Result;
use bundler::{EditionStep, Origin};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge_core::problem::{Judge, Workspace};
use judge_core::program::cargo::Build;
use judge_core::program::{Program, Toolchain};
use judge_core::run::tool;
use judge_core::text;
use std::path::Path;
use std::process::Command;

pub const FILE: &str = "Main.rs";

pub struct Compiler<'a> {
    pub toolchain: Toolchain,
    pub folder: &'a Path,
    pub workspace: &'a Workspace,
    pub build: &'a Build,
    pub crates: &'a Crates,
    pub judge: &'a Judge,
    pub edition: Edition,
}

impl Compiler<'_> {
    /// What the last bundle that compiled has become.
    pub fn program(&self, stack: u64) -> Result<Program> {
        Program::copy_of(&self.folder.join(binary()), self.workspace, Default::default(), stack)
    }

    /// The crates that the judge has, each with its name.
    pub fn provided(&self) -> impl Iterator<Item = (&String, usize)> {
        let crates = self.crates.sources.iter().enumerate();
        crates
            .filter(|(_, krate)| krate.origin == Origin::Judge)
            .map(|(index, krate)| (&krate.name, index))
    }

    /// Sets a compiler to work on a whole bundle.
    pub fn on_bundle(&self, compiler: Command, bundle: &str) -> Result<Command> {
        let mut compiler = self.on_text(compiler, bundle, self.edition, self.provided())?;
        compiler.args(self.judge.cfg.into_iter().flat_map(|cfg| ["--cfg", cfg]));
        Ok(compiler)
    }

    /// Sets a compiler to work on a text, with Cargo's builds of these crates.
    fn on_text<'a>(
        &self,
        mut compiler: Command,
        text: &str,
        edition: Edition,
        crates: impl Iterator<Item = (&'a String, usize)>,
    ) -> Result<Command> {
        std::fs::write(self.folder.join(FILE), text)?;
        compiler.current_dir(self.folder).args([FILE, "--edition", edition.as_str()]);
        let libraries = crates.map(|(name, index)| (name.as_str(), &self.crates.artifacts[index]));
        compiler.args(self.build.library_flags(self.workspace, &Vec::from_iter(libraries)));
        Ok(compiler)
    }
}

fn binary() -> String {
    format!("Main{}", std::env::consts::EXE_SUFFIX)
}

/// Checks a text without building it, and gives only these lints and any errors.
pub fn diagnostics(compiler: &mut Command, lints: &str) -> Result<Vec<Diagnostic>> {
    compiler.args([
        "--emit=metadata",
        "--error-format=json",
        "--cap-lints=allow",
        "--force-warn",
        lints,
    ]);
    let output = tool::output(compiler)?;
    let all = serde_json::Deserializer::from_slice(&output.stderr).into_iter::<Diagnostic>();
    Ok(all.map_while(Result::ok).collect())
}

impl bundler::Compiler for Compiler<'_> {
    fn errors(&mut self, bundle: &str) -> Result<Option<String>> {
        let mut rustc = self.on_bundle(self.toolchain.rustc(), bundle)?;
        let output = tool::output(rustc.args(["-O", "-Awarnings", "-o", &binary()]))?;
        if output.status.success() {
            return Ok(None);
        }
        Ok(Some(text::decode(&output.stderr).into()))
    }

    fn lints(&mut self, step: &EditionStep) -> Result<Vec<Diagnostic>> {
        let krate = &self.crates.sources[step.krate];
        let dependencies = krate.dependencies.iter().map(|(alias, &index)| (alias, index));
        let mut rustc = self.on_text(self.toolchain.rustc(), step.text, step.from, dependencies)?;
        if krate.origin != Origin::Solution {
            rustc.arg("--crate-type=lib");
        }
        let mut lints = diagnostics(&mut rustc, &format!("rust-{}-compatibility", step.to))?;
        lints.iter_mut().for_each(drop_spans_of_other_files);
        Ok(lints)
    }
}

/// A lint, or the help below it, may point into the macro of another crate.
fn drop_spans_of_other_files(lint: &mut Diagnostic) {
    lint.spans.retain(|span| span.file_name == FILE);
    lint.children.iter_mut().for_each(drop_spans_of_other_files);
}
