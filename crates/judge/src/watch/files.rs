//! Which files are watched, and what a change to one means.

use crate::choose;
use anyhow::{Context, Result};
use itertools::Itertools;
use judge_core::problem::{Problem, Workspace, is_source};
use notify::event::{EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};

/// Watches folders, not files, since an editor may save by putting another file in place.
pub fn watch(
    workspace: &Workspace,
    saved: impl Fn(PathBuf) + Send + 'static,
) -> Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Reading a file is an event too, and so is its time of access.
        let is_change = |kind| {
            !matches!(
                kind,
                EventKind::Access(_)
                    | EventKind::Modify(ModifyKind::Metadata(
                        notify::event::MetadataKind::AccessTime
                    ))
            )
        };
        event
            .into_iter()
            .filter(|event| is_change(event.kind))
            .flat_map(|event| event.paths)
            .for_each(&saved);
    })?;
    let root = workspace.root();
    // New problems appear beside the others, so the whole of each folder in the root is watched.
    let top = |folder: PathBuf| match folder.strip_prefix(root).map(|inner| inner.iter().next()) {
        Ok(first) => root.join(first.unwrap_or("src".as_ref())),
        Err(_) => folder,
    };
    let folders =
        crate_folders(workspace).map(top).chain(["crates", "fixtures"].map(|name| root.join(name)));
    let folders = folders
        .unique()
        .filter(|folder| folder.is_dir())
        .map(|folder| (folder, RecursiveMode::Recursive));
    for (folder, mode) in folders.chain([(root.into(), RecursiveMode::NonRecursive)]) {
        watcher
            .watch(&folder, mode)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    Ok(watcher)
}

/// The folders of the members, and of what they depend on by path.
fn crate_folders(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let packages = workspace.metadata.packages.iter();
    let linked =
        packages.clone().flat_map(|package| &package.dependencies).filter_map(|it| it.path.clone());
    packages.map(|package| Problem::folder_of(package).into()).chain(linked.map(PathBuf::from))
}

/// Whether Cargo has to be asked about the workspace again.
pub fn changes_workspace(workspace: &Workspace, path: &Path) -> bool {
    let is_new_crate = path.parent() == Some(&workspace.root().join("crates")) && !is_scratch(path);
    let is_new_folder =
        ["crates", "fixtures"].iter().any(|name| path == workspace.root().join(name));
    path.ends_with("Cargo.toml") || is_new_crate || is_new_folder
}

/// What editors and our own writes leave for a moment.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name == "4913"
        || name.contains("___jb_")
        || name.ends_with(".tmp")
        || name.ends_with(".swp")
}

pub enum Saved {
    /// A file of the problem with this name.
    Problem(String),
    /// A library, or the workspace's own manifest.
    Shared,
}

pub fn meaning(workspace: &Workspace, path: &Path) -> Option<Saved> {
    let is_code = is_source(path)
        || path.extension().is_some_and(|it| ["toml", "h", "hpp"].iter().any(|known| it == *known));
    if is_scratch(path) || path.starts_with(&workspace.metadata.target_directory) {
        return None;
    }
    if let Some(package) = choose::owner(workspace, path) {
        // A solution may itself write a file into its folder, which must not start it again.
        let folder = Problem::folder_of(package);
        let counts = is_code
            || path == folder
            || path.starts_with(folder.join("src"))
            || !path.starts_with(folder);
        return counts.then(|| Saved::Problem(package.name.to_string()));
    }
    let is_shared = path == workspace.root().join("Cargo.toml")
        || crate_folders(workspace).any(|it| path.starts_with(it));
    (is_code && is_shared).then_some(Saved::Shared)
}
