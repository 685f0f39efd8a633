//! Reads and edits manifests, keeping their comments and layout.

use anyhow::{Context, Result};
use judge_core::problem::Problem;
use judge_core::text;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use toml_edit::{DocumentMut, TableLike};

pub fn read(path: &Path) -> Result<DocumentMut> {
    text::decode(&text::read(path)?)
        .parse()
        .with_context(|| format!("cannot parse {}", path.display()))
}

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
        let mut manifest = read(path)?;
        settings(&mut manifest)?.remove("fixtures");
        replace(path, manifest.to_string().as_bytes())?;
    }
    Ok(())
}

/// Replaces a file in one step, so that a failure leaves the old one. Its permissions stay.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, contents)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().context("it is not a file")?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
