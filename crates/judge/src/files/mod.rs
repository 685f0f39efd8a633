//! Reads and writes files, with no knowledge of problems. `unzip` unpacks a zip within limits.

pub mod unzip;

use anyhow::{Context, Result};
use judge_core::text;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use toml_edit::DocumentMut;

/// The document keeps the file's comments and layout, so it can be edited and written back.
pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    text::decode(&text::read(path)?)
        .parse()
        .with_context(|| format!("cannot parse {}", path.display()))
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
