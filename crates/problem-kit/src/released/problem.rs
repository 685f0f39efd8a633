//! A problem: a workspace member with a `[package.metadata.judge]` table.

use crate::cases::{self, Case};
use anyhow::{Result, ensure};
use cargo_metadata::{Metadata, Package};
use judge_core::problem::{self as engine, Settings};
use std::path::PathBuf;

/// A problem's crate, settings and fixtures folder.
///
/// Kept for earlier releases. `replay` and `check_model` find the problem by themselves.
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

impl Problem {
    /// Whether a package is a problem.
    pub fn is(package: &Package) -> bool {
        engine::Problem::is(package)
    }

    /// Reads the settings of a member of `workspace`.
    pub fn new(workspace: &Metadata, package: &Package) -> Result<Self> {
        let engine::Problem { name, folder, fixtures, settings, .. } =
            engine::Problem::new(workspace, package)?;
        Ok(Problem { name, folder, fixtures, settings })
    }

    /// Its fixtures that have answers. Having none is an error.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let cases = cases::find_if_present(&self.fixtures)?;
        ensure!(!cases.is_empty(), "{} has no fixtures in {}", self.name, self.fixtures.display());
        Ok(cases)
    }
}
