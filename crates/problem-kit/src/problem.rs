//! A problem: a workspace member with a `[package.metadata.judge]` table.

use crate::cases::{self, Case};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package};
use serde::Deserialize;
use std::path::PathBuf;

/// A problem's crate, settings and fixtures folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The crate's name.
    pub name: String,
    /// The crate's folder.
    pub folder: PathBuf,
    /// `fixtures/<name>` in the workspace.
    pub fixtures: PathBuf,
    /// Its `[package.metadata.judge]` table.
    pub settings: Settings,
}

/// The `[package.metadata.judge]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The problem's title.
    #[serde(default)]
    pub title: String,
    /// Where its statement is.
    #[serde(default)]
    pub url: String,
    /// CPU time for one case.
    pub time_limit_ms: u32,
    /// Resident memory for one case, in MiB.
    pub memory_limit_mb: u32,
    /// How much white space matters.
    #[serde(default)]
    pub compare: Compare,
    /// Numbers match within this error, absolute or relative.
    pub tolerance: Option<f64>,
    /// A program and its arguments that decides in place of a comparison, by testlib's convention.
    pub checker: Option<Vec<String>>,
}

/// How much white space matters.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Compare {
    /// All of it but line ends and blank lines at the end.
    #[default]
    Lines,
    /// None of it.
    Tokens,
    /// Every byte.
    Exact,
}

impl Problem {
    /// Whether a package is a problem.
    pub fn is(package: &Package) -> bool {
        package.metadata.get("judge").is_some()
    }

    /// Reads the settings of a member of `workspace`.
    pub fn new(workspace: &Metadata, package: &Package) -> Result<Self> {
        let manifest = &package.manifest_path;
        let settings = Settings::new(&package.metadata["judge"])
            .with_context(|| format!("in [package.metadata.judge] of {manifest}"))?;
        let name = package.name.to_string();
        Ok(Problem {
            folder: manifest.parent().unwrap_or(manifest).into(),
            fixtures: workspace.workspace_root.join("fixtures").join(&name).into(),
            name,
            settings,
        })
    }

    /// Its fixtures. Having none is an error.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let cases = cases::find_if_present(&self.fixtures)?;
        ensure!(
            !cases.is_empty(),
            "{} has no fixtures: put an input in {} and its answer in sample-1.out beside it",
            self.name,
            self.fixtures.join("sample-1.in").display()
        );
        Ok(cases)
    }
}

impl Settings {
    /// Reads and checks the table, as Cargo reports it.
    pub fn new(table: &serde_json::Value) -> Result<Self> {
        ensure!(table.is_object(), "the table is missing");
        let settings: Settings = serde_path_to_error::deserialize(table)?;
        ensure!(settings.time_limit_ms > 0, "time-limit-ms must be above 0");
        ensure!(settings.memory_limit_mb > 0, "memory-limit-mb must be above 0");
        // Cargo reports TOML's `nan` and `inf` as null.
        if table.get("tolerance").is_some() {
            let usable = settings.tolerance.is_some_and(|tolerance| tolerance >= 0.0);
            ensure!(usable, "tolerance must be a finite number, 0 or more");
            let exact = settings.compare == Compare::Exact;
            ensure!(!exact, "tolerance cannot go with compare = \"exact\"");
        }
        if let Some(checker) = &settings.checker {
            ensure!(!checker.is_empty(), "checker must name a program");
            ensure!(settings.tolerance.is_none(), "tolerance cannot go with a checker");
        }
        Ok(settings)
    }

    /// The memory limit, which is also the size of the stack.
    pub fn memory_bytes(&self) -> u64 {
        u64::from(self.memory_limit_mb) << 20
    }
}
