//! Which files are watched, and what a change to one means.

use crate::lookup::choose;
use anyhow::{Context, Result};
use itertools::Itertools;
use judge_core::grade::batch::Entry;
use judge_core::problem::{Problem, Workspace, is_source};
use judge_core::program::Sources;
use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The files in the workspace's root that decide how Cargo builds.
const BUILD_SETTINGS: [&str; 4] =
    ["Cargo.lock", ".cargo/config.toml", "rust-toolchain", "rust-toolchain.toml"];

/// The files that a verdict depends on, apart from the manifests.
#[derive(Default)]
pub struct Basis {
    /// The sources of the solution, the checker and the interactor.
    sources: Sources,
    /// Where the files of the cases really are. They may be large, so their content is not kept.
    cases: HashSet<PathBuf>,
}

impl Basis {
    pub fn of(workspace: &Workspace, entry: &Entry) -> Self {
        let mut sources = entry.built.sources().clone();
        sources.merge(&entry.grader.sources);
        sources.add(BUILD_SETTINGS.map(|name| workspace.root().join(name)));
        let files = entry.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
        Basis { sources, cases: files.filter_map(|file| file.canonicalize().ok()).collect() }
    }

    /// Takes the same files as they are now.
    pub fn renew(&mut self) {
        self.sources = Sources::of(self.sources.files().map(PathBuf::from));
    }

    pub fn is_unknown(&self) -> bool {
        self.sources.files().next().is_none()
    }

    pub fn has_changed(&self, saved: &[PathBuf]) -> bool {
        saved.iter().any(|path| self.cases.contains(path)) || !self.sources.are_current()
    }
}

/// Watches folders, not files, since an editor may save by putting another file in place.
pub struct Files {
    watcher: RecommendedWatcher,
    /// The folders that are watched with all that is below them.
    trees: Vec<PathBuf>,
}

impl Files {
    /// Watches the folders that problems live in, so that a save in any of them is heard.
    pub fn new(workspace: &Workspace, saved: impl Fn(PathBuf) + Send + 'static) -> Result<Self> {
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let changes = event.into_iter().filter(|event| is_change(event.kind));
                changes.flat_map(|event| event.paths).for_each(&saved);
            })?;
        let root = workspace.root();
        let homes = workspace.problems().into_iter().map(Problem::folder_of);
        let homes = homes
            .filter_map(|folder| Some(root.join(folder.strip_prefix(root).ok()?.iter().next()?)));
        let trees = homes.chain(["crates", "fixtures"].map(|name| root.join(name)));
        let trees = trees.unique().filter(|folder| folder.is_dir()).collect_vec();
        let modes = trees.iter().map(|tree| (tree.as_path(), RecursiveMode::Recursive));
        for (folder, mode) in modes.chain([(root, RecursiveMode::NonRecursive)]) {
            watcher
                .watch(folder, mode)
                .with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(Files { watcher, trees })
    }

    /// Also watches the folder of each of these files, wherever it lies. For a file that is missing,
    /// that is the nearest folder that exists.
    pub fn cover(&mut self, basis: &Basis) -> Result<()> {
        let files = basis.sources.files().chain(basis.cases.iter().map(PathBuf::as_path));
        let files = files.flat_map(|file| file.canonicalize().into_iter().chain([file.into()]));
        let folders =
            files.filter_map(|file| file.ancestors().skip(1).find_map(|it| it.canonicalize().ok()));
        let trees = self.trees.iter().filter_map(|tree| tree.canonicalize().ok()).collect_vec();
        for folder in folders.unique().filter(|it| !trees.iter().any(|tree| it.starts_with(tree))) {
            let watched = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
            watched.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(())
    }
}

/// Reading a file is an event too, and so is its time of access.
fn is_change(kind: EventKind) -> bool {
    let access_time = EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime));
    !kind.is_access() && kind != access_time
}

/// Whether Cargo has to be asked about the workspace again.
pub fn changes_workspace(workspace: &Workspace, path: &Path) -> bool {
    let is_new_crate = path.parent() == Some(&workspace.root().join("crates")) && !is_scratch(path);
    let is_new_folder =
        ["crates", "fixtures"].iter().any(|name| path == workspace.root().join(name));
    // Cargo finds the binaries there by itself.
    let is_new_binary = path.parent().is_some_and(|folder| folder.ends_with("src/bin")) && {
        let mut targets = workspace.metadata.packages.iter().flat_map(|package| &package.targets);
        is_source(path) && !is_scratch(path) && targets.all(|target| target.src_path != path)
    };
    path.ends_with("Cargo.toml") || is_new_crate || is_new_folder || is_new_binary
}

/// What editors and our own writes leave for a moment. Vim tests a folder with a file named 4913.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name == "4913"
        || name.contains("___jb_")
        || name.ends_with(".tmp")
        || name.ends_with(".swp")
}

/// What a user has been working on.
pub enum Work {
    /// The code or the manifest of the problem with this name.
    Crate(String),
    Fixtures(String),
}

pub fn work_at(workspace: &Workspace, path: &Path) -> Option<Work> {
    if is_scratch(path) {
        return None;
    }
    let package = choose::owner(workspace, path)?;
    let name = package.name.to_string();
    let folder = Problem::folder_of(package);
    if !path.starts_with(folder) {
        return Some(Work::Fixtures(name));
    }
    // A checker may itself write a file into the folder, which is no work of the user's.
    (is_source(path) || path.ends_with("Cargo.toml") || path == folder).then_some(Work::Crate(name))
}
