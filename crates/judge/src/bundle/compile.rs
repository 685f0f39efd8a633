//! Compiles one file alone, in an empty folder, as a judge does.

use super::crates::{Crate, Origin};
use crate::cargo;
use anyhow::Result;
use cargo_metadata::Edition;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub const FILE: &str = "Main.rs";

/// A compiled bundle, which is deleted when this is dropped.
pub struct Binary {
    pub path: PathBuf,
    _folder: TempDir,
}

pub fn compile(text: &str, edition: Edition, crates: &[Crate]) -> Result<Binary> {
    let provided = crates.iter().filter(|krate| krate.origin == Origin::Judge);
    let (folder, mut rustc) = prepare(text, edition, provided.map(|krate| (krate.name(), krate)))?;
    let name = format!("Main{}", std::env::consts::EXE_SUFFIX);
    cargo::stdout(rustc.args(["-O", "-o", &name]))?;
    Ok(Binary { path: folder.path().join(name), _folder: folder })
}

/// A folder with the text in it, and a call of `rustc` on it that has Cargo's builds of these crates.
pub fn prepare<'a>(
    text: &str,
    edition: Edition,
    crates: impl Iterator<Item = (String, &'a Crate)>,
) -> Result<(TempDir, Command)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join(FILE), text)?;
    let mut rustc = cargo::rustc();
    rustc.current_dir(&folder).args([FILE, "--edition", edition.as_str()]);
    for (name, krate) in crates {
        if let Some(library) = krate.artifact.filenames.first() {
            rustc.args(["--extern", &format!("{name}={library}")]);
            let folders = library
                .parent()
                .into_iter()
                .flat_map(|folder| [folder.into(), folder.join("deps")]);
            rustc.args(folders.map(|folder| format!("-Ldependency={folder}")));
        }
    }
    Ok((folder, rustc))
}
