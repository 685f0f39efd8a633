//! A problem: a workspace member with a `[package.metadata.judge]` table.

use super::cases::{self, Answers, Case};
use super::judges::Judge;
use super::settings::Settings;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package, Target};
use itertools::Itertools;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// The crate's folder.
    pub folder: PathBuf,
    pub fixtures: PathBuf,
    pub settings: Settings,
    pub package: Package,
    /// The judge that `--judge` has named.
    pub chosen_judge: Option<&'static Judge>,
}

impl Problem {
    pub fn is(package: &Package) -> bool {
        package.metadata.get("judge").is_some()
    }

    pub fn new(workspace: &Metadata, package: &Package) -> Result<Self> {
        let manifest = &package.manifest_path;
        let own = &package.metadata["judge"];
        let mut settings = Settings::new(own)
            .with_context(|| format!("in [package.metadata.judge] of {manifest}"))?;
        if let (None, Some(shared)) =
            (own.get("plain"), workspace.workspace_metadata.pointer("/judge/plain"))
        {
            settings.plain = shared
                .as_bool()
                .context("in [workspace.metadata.judge], plain must be true or false")?;
        }
        Ok(Problem {
            name: package.name.to_string(),
            folder: Self::folder_of(package).into(),
            fixtures: Self::fixtures_of(workspace.workspace_root.as_ref(), &package.name),
            settings,
            package: package.clone(),
            chosen_judge: None,
        })
    }

    pub fn folder_of(package: &Package) -> &Path {
        package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
    }

    pub fn fixtures_of(root: &Path, name: &str) -> PathBuf {
        root.join("fixtures").join(name)
    }

    /// The one that was chosen, or else the one that its link leads to, if we know that one.
    pub fn judge(&self) -> Option<&'static Judge> {
        self.chosen_judge.or(Judge::at(&self.settings.url))
    }

    /// The bytes of its main stack.
    pub fn stack(&self) -> u64 {
        let memory = self.settings.memory_bytes();
        self.judge().map_or(memory, |judge| {
            (memory + judge.extra_memory).min(judge.stack.unwrap_or(u64::MAX))
        })
    }

    pub fn answers(&self) -> Answers {
        if self.settings.interactor.is_some() { Answers::Optional } else { Answers::Required }
    }

    /// Whether a case is judged on time, memory and crashes alone.
    pub fn is_limits_only(&self, case: &Case) -> bool {
        case.answer.is_none() && self.answers() == Answers::Required
    }

    /// Its fixtures. Having none is an error, unless its settings say that it has none.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let cases = cases::find_if_present(&self.fixtures, self.answers())?;
        ensure!(
            !cases.is_empty() || !self.settings.fixtures,
            "{} has no fixtures: put an input in {} and its answer in sample-1.out beside it",
            self.name,
            self.fixtures.join("sample-1.in").display()
        );
        Ok(cases)
    }

    /// The binary that is the solution: `default-run`, or `src/main.rs`, or the only one.
    pub fn solution(&self) -> Result<&Target> {
        let binaries = self.package.targets.iter().filter(|target| target.is_bin()).collect_vec();
        let main = self.folder.join("src/main.rs");
        let is_solution = |target: &&Target| match &self.package.default_run {
            Some(name) => target.name == *name,
            None => target.src_path == main || binaries.len() == 1,
        };
        binaries.iter().copied().find(is_solution).with_context(|| {
            format!("{} needs a src/main.rs, or `default-run` to name its solution", self.name)
        })
    }

    /// The test target that holds its model.
    pub fn model(&self) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.is_test() && target.name == "model")
    }

    /// Whether its settings say `checker = "model"`, and no file of that name is meant.
    pub fn is_checked_by_model(&self) -> bool {
        self.settings.checker.as_ref().is_some_and(|words| *words == ["./model"])
            && !self.folder.join("model").is_file()
    }
}
