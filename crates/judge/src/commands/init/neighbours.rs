//! The packages in and around the folder of `init`, which have to build afterwards as they did before.
//!
//! A new `[workspace]` claims every package below it, and may itself lie among another's members.
//! Cargo's rules for that are many, so Cargo is asked: once before the change, and once after it.

use crate::files;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Metadata;
use judge_core::problem;
use judge_core::run::{cancel, tool};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const MANIFEST: &str = "Cargo.toml";
/// Cargo ignores these tables in a member's manifest.
const ROOT_ONLY_TABLES: [&str; 3] = ["profile", "patch", "replace"];

/// The root of each manifest's workspace. A package that stands alone is its own root.
type Roots = BTreeMap<PathBuf, PathBuf>;

/// The default has no packages, for a change that leaves the manifest as it is.
#[derive(Default)]
pub struct Neighbours {
    /// Cargo always runs here. In a package's own folder, rustup might download the toolchain it pins.
    folder: PathBuf,
    /// The manifests that Cargo accepted before the change.
    before: Roots,
}

impl Neighbours {
    /// `root` is absolute, and need not exist yet.
    pub fn survey(root: &Path) -> Result<Self> {
        let folder = root.ancestors().find(|it| it.is_dir()).context("there is no such drive")?;
        // Cargo does not take the form that Windows gives to a canonical path.
        let folder = if cfg!(windows) { folder.into() } else { folder.canonicalize()? };
        let mut manifests = Vec::from_iter(folder.ancestors().map(|above| above.join(MANIFEST)));
        if root.is_dir() {
            let below = WalkDir::new(&folder).min_depth(1).into_iter();
            let below = below.filter_entry(may_hold_packages).flatten();
            manifests.extend(below.map(|entry| entry.path().join(MANIFEST)));
        }
        let mut before = Roots::new();
        for manifest in manifests.iter().filter(|manifest| manifest.is_file()) {
            // What Cargo rejects already, such as a template, cannot be made worse.
            if find_root(&folder, manifest, &mut before).is_err() {
                cancel::check()?;
            }
        }
        Ok(Neighbours { folder, before })
    }

    /// Fails if a package no longer builds as it did. Gives the folders of those that have become
    /// members of the new workspace, and had no settings of their own to lose.
    pub fn check(&self) -> Result<Vec<&Path>> {
        let mut after = Roots::new();
        let mut joined = Vec::new();
        for (manifest, old_root) in &self.before {
            let package = manifest.parent().context("a manifest has no folder")?;
            let name = package.display();
            let new_root = find_root(&self.folder, manifest, &mut after)
                .with_context(|| format!("{name} would stop building"))?;
            if new_root != *old_root {
                ensure!(old_root == package, "{name} would leave the workspace that it is in");
                let own = files::read_toml(manifest)?;
                let has_settings = ROOT_ONLY_TABLES.iter().any(|table| own.contains_key(table));
                ensure!(
                    !has_settings && !package.join("Cargo.lock").exists(),
                    "{name} would become a member, and Cargo would ignore its own Cargo.lock and profiles"
                );
                joined.push(package);
            }
        }
        Ok(joined)
    }
}

/// Hidden folders, build output and the copies made by `cargo vendor` hold none of the user's.
fn may_hold_packages(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
    let has = |marker| entry.path().join(marker).exists();
    entry.file_type().is_dir() && !is_hidden && !has("CACHEDIR.TAG") && !has(".cargo-checksum.json")
}

/// One answer from Cargo covers all members of a workspace, so they go into `known`.
fn find_root(folder: &Path, manifest: &Path, known: &mut Roots) -> Result<PathBuf> {
    if let Some(root) = known.get(manifest) {
        return Ok(root.clone());
    }
    let mut cargo = problem::cargo(folder, "metadata");
    cargo.args(["--format-version=1", "--no-deps", "--manifest-path"]).arg(manifest);
    let metadata: Metadata = serde_json::from_slice(&tool::stdout(&mut cargo)?)?;
    let root = PathBuf::from(metadata.workspace_root);
    let members = metadata.packages.into_iter().map(|package| package.manifest_path.into());
    known.extend(members.chain([manifest.into()]).map(|member| (member, root.clone())));
    Ok(root)
}
