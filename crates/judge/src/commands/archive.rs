//! `cargo judge archive`: puts problems away, so that Cargo no longer reads their manifests.
//!
//! One broken manifest stops Cargo, and this command is the way out. So it finds problems by their
//! folders when Cargo cannot read the workspace.

use crate::files;
use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::{hint, ui};
use crate::workspace::archive;
use crate::workspace::change::Change;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::{ARCHIVE, FolderLock, Problem, folders_in};
use judge_core::program::cargo;
use judge_core::text;
use std::path::{self, Path, PathBuf};

/// `words` are names and patterns.
pub fn run(words: &[String]) -> Result<Status> {
    let workspace = choose::workspace();
    let (root, names) = match &workspace {
        Ok(workspace) => {
            let packages = choose::packages(workspace, words)?;
            for package in &packages {
                let is_at_home = Problem::folder_of(package)
                    == workspace.root().join("crates").join(package.name.as_str());
                ensure!(
                    is_at_home,
                    "only a problem in crates/{} can be put away and brought back",
                    package.name
                );
            }
            (
                workspace.root().to_path_buf(),
                packages.iter().map(|it| it.name.to_string()).collect(),
            )
        }
        Err(_) => match root_by_manifests() {
            Some(root) => names_by_folders(&root, words).map(|names| (root, names))?,
            None => return workspace.map(|_| Status::Broken),
        },
    };
    let _lock = FolderLock::acquire(&root)?;
    archive::require_room(&root, &names)?;
    if let Ok(workspace) = &workspace {
        ui::busy("cleaning", || cargo::clean(workspace, &names))?;
    }

    let mut change = Change::begin()?;
    for name in &names {
        archive::put_away(&mut change, &root, name)?;
    }
    match change.refresh(&root) {
        // It was broken before, and another manifest may still be.
        Err(error) if workspace.is_err() => {
            ui::warning(format!("the workspace still cannot be read: {error:#}"))
        }
        refreshed => _ = refreshed.context("nothing was put away, as the workspace needs it")?,
    }
    change.keep();
    let back = hint::command(["new", &names[0]]);
    ui::print(format!(
        "put {} away in {ARCHIVE}/; `{back}` brings one back",
        ui::count(names.len(), "problem")
    ));
    Ok(Status::Passed)
}

fn root_by_manifests() -> Option<PathBuf> {
    let start = path::absolute(choose::named_folder().unwrap_or(".".into())).ok()?;
    let is_root = |folder: &&Path| {
        files::read_toml(&folder.join("Cargo.toml")).is_ok_and(|it| it.contains_key("workspace"))
    };
    start.ancestors().find(is_root).map(PathBuf::from)
}

/// A broken manifest may have lost its settings, so fixtures make a crate a problem too.
fn names_by_folders(root: &Path, words: &[String]) -> Result<Vec<String>> {
    let is_problem = |name: &String| {
        let manifest =
            text::read(&root.join("crates").join(name).join("Cargo.toml")).unwrap_or_default();
        text::decode(&manifest).contains("metadata.judge")
            || Problem::fixtures_of(root, name).is_dir()
    };
    let all = folders_in(&root.join("crates")).into_iter().filter(is_problem).collect_vec();
    let mut names = Vec::new();
    for word in words {
        let matching = all.iter().filter(|name| choose::means(word, name)).cloned().collect_vec();
        ensure!(!matching.is_empty(), "no problem matches {word:?}");
        names.extend(matching);
    }
    Ok(names.into_iter().unique().collect())
}
