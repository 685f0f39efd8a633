//! Reads `Cargo.lock`, and has Cargo bring it up to date while moving as few versions as it can.

use crate::files;
use crate::origin::Origin;
use crate::terminal::ui;
use anyhow::Result;
use judge_core::problem;
use judge_core::program::cargo::IO_UTIL;
use judge_core::run::tool;
use judge_core::text;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml_edit::Table;

/// The name and the version of each package.
type Locked = BTreeSet<(String, String)>;

pub fn path(root: &Path) -> PathBuf {
    root.join("Cargo.lock")
}

/// The locked packages that come from a registry or from Git. Only those have a `source`.
pub fn dependencies(root: &Path) -> Locked {
    let lock = files::read_toml(&path(root)).unwrap_or_default();
    let packages = lock.get("package").and_then(|all| all.as_array_of_tables());
    let fetched = packages.into_iter().flatten().filter(|package| package.contains_key("source"));
    let name_and_version =
        |it: &Table| Some((it.get("name")?.as_str()?.into(), it.get("version")?.as_str()?.into()));
    fetched.filter_map(name_and_version).collect()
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
fn moves(before: &Locked, after: &Locked) -> Vec<String> {
    let replaced = before.difference(after).filter_map(|(name, old)| {
        let (_, new) = after.difference(before).find(|(other, _)| other == name)?;
        Some(format!("{name} {old} to {new}"))
    });
    replaced.collect()
}

#[test]
fn only_a_replaced_version_has_moved() {
    let locked = |all: [(&str, &str); 3]| all.map(|(name, it)| (name.into(), it.into())).into();
    let before = locked([("gone", "1.0.0"), ("rand", "0.8.5"), ("serde", "1.0.1")]);
    let after = locked([("rand", "0.8.5"), ("rand", "0.9.2"), ("serde", "1.0.9")]);
    assert_eq!(moves(&before, &after), ["serde 1.0.1 to 1.0.9"]);
}
