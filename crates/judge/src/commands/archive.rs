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
use anyhow::{Result, ensure};
use itertools::Itertools;
use judge_core::problem::{ARCHIVE, FolderLock, Problem, Workspace, folders_in};
use judge_core::program::cargo;
use judge_core::text;
use std::path::{self, Path, PathBuf};

/// `words` are names and patterns.
pub fn run(words: &[String]) -> Result<Status> {
    let workspace = choose::workspace();
    let (root, names) = match &workspace {
        Ok(workspace) => (workspace.root().to_path_buf(), names_by_cargo(workspace, words)?),
        Err(_) => match root_by_manifests() {
            Some(root) => (root.clone(), names_by_folders(&root, words)?),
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
        // The workspace was broken before, and another manifest may still be.
        Err(error) if workspace.is_err() => {
            ui::warning(format!("the workspace still cannot be read: {error:#}"))
        }
        Err(error) => return Err(error.context("nothing was put away, as the workspace needs it")),
        Ok(_) => {}
    }
    change.keep();
    let back = hint::command(["new", &names[0]]);
    ui::print(format!(
        "put {} away in {ARCHIVE}/; `{back}` brings one back",
        ui::count(names.len(), "problem")
    ));
    Ok(Status::Passed)
}

fn names_by_cargo(workspace: &Workspace, words: &[String]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for package in choose::packages(workspace, words)? {
        let name = package.name.to_string();
        ensure!(
            Problem::folder_of(package) == workspace.root().join("crates").join(&name),
            "only a problem in crates/{name} can be put away and brought back"
        );
        names.push(name);
    }
    Ok(names)
}

/// The nearest folder whose manifest has a `[workspace]`, found without Cargo.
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
        let manifest = text::read_tidy(&root.join("crates").join(name).join("Cargo.toml"));
        manifest.is_ok_and(|it| it.contains("metadata.judge"))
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
