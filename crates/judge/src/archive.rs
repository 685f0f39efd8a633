//! `cargo judge archive`: puts problems away, so that Cargo no longer reads their manifests.
//!
//! `crates/NAME` and `fixtures/NAME` move to `archive/crates/NAME` and `archive/fixtures/NAME`. It goes by
//! those folders and not by Cargo, since one broken manifest stops Cargo, and this is the way out.

use crate::change::Change;
use crate::cli::Archive;
use crate::status::Status;
use crate::{choose, hint, manifest, ui};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::{ARCHIVE, FolderLock, Problem, Workspace, folders_in};
use judge_core::program::cargo;
use judge_core::text;
use std::path::{self, Path, PathBuf};

const PARTS: [&str; 2] = ["crates", "fixtures"];

pub fn run(arguments: &Archive) -> Result<Status> {
    let workspace = choose::workspace();
    let (root, names) = match &workspace {
        Ok(workspace) => {
            let packages = choose::packages(workspace, &arguments.problems)?;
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
            Some(root) => {
                names_by_folders(&root, &arguments.problems).map(|names| (root, names))?
            }
            None => return workspace.map(|_| Status::Broken),
        },
    };
    let _lock = FolderLock::acquire(&root)?;
    for (name, part) in names.iter().cartesian_product(PARTS) {
        let place = root.join(ARCHIVE).join(part).join(name);
        ensure!(place.symlink_metadata().is_err(), "{} exists already", place.display());
    }
    if let Ok(workspace) = &workspace {
        ui::busy("cleaning", || cargo::clean(workspace, &names))?;
    }

    let mut change = Change::begin()?;
    for name in &names {
        move_problem(&mut change, &root, &root.join(ARCHIVE), name)?;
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

fn move_problem(change: &mut Change, from: &Path, to: &Path, name: &str) -> Result<()> {
    for part in PARTS {
        let folder = from.join(part).join(name);
        if folder.symlink_metadata().is_ok() {
            change.rename(&folder, &to.join(part).join(name))?;
        }
    }
    Ok(())
}

fn root_by_manifests() -> Option<PathBuf> {
    let start = path::absolute(choose::named_folder().unwrap_or(".".into())).ok()?;
    let is_root = |folder: &&Path| {
        manifest::read(&folder.join("Cargo.toml")).is_ok_and(|it| it.contains_key("workspace"))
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

/// Brings a problem back if it was put away, and gives the workspace as it then is.
pub fn restore(workspace: &Workspace, name: &str) -> Result<Option<Workspace>> {
    if workspace.package(name).is_some() || !workspace.is_archived(name) {
        return Ok(None);
    }
    let mut change = Change::begin()?;
    move_problem(&mut change, &workspace.root().join(ARCHIVE), workspace.root(), name)?;
    let after = change
        .refresh(workspace.root())
        .with_context(|| format!("{name} stays in {ARCHIVE}/: mend it there"))?;
    change.keep();
    ui::print(format!("brought {name} back from {ARCHIVE}/"));
    Ok(Some(after))
}
