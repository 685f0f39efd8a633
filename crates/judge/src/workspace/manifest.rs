//! Edits a problem's manifest, keeping its comments and layout.

use crate::files;
use anyhow::{Context, Result};
use judge_core::problem::Problem;
use toml_edit::{DocumentMut, TableLike};

/// The crates that every problem takes from `[workspace.dependencies]`.
pub const OUR_CRATES: [&str; 2] = ["io-util", "problem-kit"];

/// `[package.metadata.judge]`, however it is written.
pub fn settings(manifest: &mut DocumentMut) -> Result<&mut dyn TableLike> {
    manifest["package"]["metadata"]["judge"]
        .as_table_like_mut()
        .context("[package.metadata.judge] is not a table")
}

/// Takes away `fixtures = false`, now that there are some.
pub fn expect_fixtures(problem: &Problem) -> Result<()> {
    if !problem.settings.fixtures {
        let path = problem.package.manifest_path.as_std_path();
        let mut manifest = files::read_toml(path)?;
        settings(&mut manifest)?.remove("fixtures");
        files::replace(path, manifest.to_string().as_bytes())?;
    }
    Ok(())
}
