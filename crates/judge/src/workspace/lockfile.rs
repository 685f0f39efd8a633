//! Reads `Cargo.lock`, and has Cargo bring it up to date while moving as few versions as it can.

use crate::files;
use crate::origin::Origin;
use crate::terminal::ui;
use anyhow::Result;
use itertools::Itertools;
use judge_core::problem;
use judge_core::program::cargo::IO_UTIL;
use judge_core::run::tool;
use judge_core::text;
use std::path::{Path, PathBuf};

#[derive(PartialEq)]
pub struct Dependency {
    pub name: String,
    version: String,
}

pub fn path(root: &Path) -> PathBuf {
    root.join("Cargo.lock")
}

/// The locked packages that come from a registry or from Git. Only those have a `source`.
pub fn dependencies(root: &Path) -> Vec<Dependency> {
    let lock = files::read_toml(&path(root)).unwrap_or_default();
    let packages = lock.get("package").and_then(|all| all.as_array_of_tables());
    let fetched = packages.into_iter().flatten().filter(|package| package.contains_key("source"));
    fetched
        .filter_map(|package| {
            let name = package.get("name")?.as_str()?.into();
            let version = package.get("version")?.as_str()?.into();
            Some(Dependency { name, version })
        })
        .collect()
}

/// A note names each version that has changed.
pub fn update(root: &Path) -> Result<()> {
    let lock = path(root);
    let update = |flags: &[&str]| tool::stdout(problem::cargo(root, "update").args(flags));
    let has_our_repository = |url: &str| {
        text::read(&lock).is_ok_and(|lock| text::decode(&lock).contains(&format!("git+{url}#")))
    };
    let origin = Origin::of_this_tool();
    let was_pinned = matches!(&origin, Origin::Git { url, .. } if has_our_repository(url));
    let old_text = text::read(&lock).unwrap_or_default();
    let before = dependencies(root);

    if update(&["--workspace", "--offline"]).is_err() {
        update(&["--workspace"])?;
    } else if !moves(&before, &dependencies(root)).is_empty() {
        // Offline, Cargo gives up a locked version for any other that it has downloaded.
        let offline_text = text::read(&lock)?;
        files::replace(&lock, &old_text)?;
        if update(&["--workspace"]).is_err() {
            files::replace(&lock, &offline_text)?;
        }
    }
    // Cargo would take the repository's newest commit, which may not work with this tool.
    if let Origin::Git { url, commit } = &origin
        && !was_pinned
        && has_our_repository(url)
    {
        update(&[IO_UTIL, "--precise", commit])?;
    }
    let moved = moves(&before, &dependencies(root));
    if !moved.is_empty() {
        ui::note(format!("Cargo changed these versions in Cargo.lock: {}", moved.join(", ")));
    }
    Ok(())
}

/// Each version that another has replaced, as `serde 1.0.130 to 1.0.228`.
fn moves(before: &[Dependency], after: &[Dependency]) -> Vec<String> {
    let gone = before.iter().filter(|old| !after.contains(old));
    let added = after.iter().filter(|new| !before.contains(new)).collect_vec();
    gone.filter_map(|old| {
        let new = added.iter().find(|new| new.name == old.name)?;
        Some(format!("{} {} to {}", old.name, old.version, new.version))
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::{Dependency, moves};

    #[test]
    fn only_a_replaced_version_has_moved() {
        let locked = |(name, version): (&str, &str)| Dependency {
            name: name.into(),
            version: version.into(),
        };
        let before = [("gone", "1.0.0"), ("rand", "0.8.5"), ("serde", "1.0.1")].map(locked);
        let after = [("rand", "0.8.5"), ("rand", "0.9.2"), ("serde", "1.0.9")].map(locked);
        assert_eq!(moves(&before, &after), ["serde 1.0.1 to 1.0.9"]);
    }
}
