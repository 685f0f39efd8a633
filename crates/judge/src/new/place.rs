//! Finds the crate that a problem has, or a name and a folder for a new one.

use super::import::Import;
use crate::{manifest, names};
use anyhow::{Result, bail, ensure};
use cargo_metadata::Package;
use judge_core::problem::Workspace;
use std::path::PathBuf;

/// Cargo, the compiler or Windows has a use for these.
const RESERVED: &str = "build deps examples incremental test std core alloc self super crate main \
    fixtures model con prn aux nul";

/// The folder for a new crate, if this can be its name.
pub fn folder(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(allowed)
            && name.len() <= names::LONGEST,
        "{name:?} cannot name a problem: use a number, or up to 64 of a-z, 0-9, - and _, starting with a letter"
    );
    ensure!(!RESERVED.split(' ').any(|reserved| reserved == name), "{name:?} is a reserved name");
    let lock = manifest::read(&workspace.root().join("Cargo.lock")).unwrap_or_default();
    let locked = lock.get("package").and_then(|all| all.as_array_of_tables()).into_iter().flatten();
    // A deleted problem may linger in the lock file, but only a dependency has a source there.
    let locked = locked
        .filter(|package| package.contains_key("source"))
        .filter_map(|package| package.get("name")?.as_str());
    let mut taken =
        locked.chain(workspace.metadata.packages.iter().map(|package| package.name.as_str()));
    if let Some(other) = taken.find(|other| other.replace('_', "-") == name.replace('_', "-")) {
        bail!("the workspace has a crate named {other} already");
    }
    let folder = workspace.root().join("crates").join(name);
    ensure!(folder.symlink_metadata().is_err(), "{} exists already", folder.display());
    Ok(folder)
}

/// Whether a problem was made without a title.
pub fn is_untitled(package: &Package) -> bool {
    ["", package.name.as_str()].contains(&names::setting(package, "title"))
}

fn is_at_the_address(package: &Package, import: &Import) -> bool {
    let own = names::identity(names::setting(package, "url"), names::setting(package, "title"));
    own.is_some() && own == names::identity(&import.url, &import.title)
}

/// The name of the crate for a problem that is known by its address. One address may serve several
/// problems, so the title has to agree too.
pub fn name_for(workspace: &Workspace, import: &Import) -> Option<String> {
    let squeezed = |title: &str| title.split_whitespace().collect::<String>();
    let is_same = |package: &&Package| {
        let titles = [names::setting(package, "title"), &import.title].map(squeezed);
        is_at_the_address(package, import)
            && (is_untitled(package) || titles[1].is_empty() || titles[0] == titles[1])
    };
    if let Some(package) = workspace.problems().into_iter().find(is_same) {
        return Some(package.name.to_string());
    }
    let is_blank = |name: &str| {
        workspace
            .package(name)
            .is_some_and(|it| is_untitled(it) && names::setting(it, "url").is_empty())
    };
    let name = names::from_url(&import.url, &import.title)?;
    // A name that can never be one is refused later, with the reason.
    let free = names::alternatives(&name, &import.title)
        .take(1000)
        .find(|name| is_blank(name) || folder(workspace, name).is_ok());
    Some(free.unwrap_or(name))
}

/// Refuses to put one problem's cases into another's crate.
pub fn check_same(name: &str, existing: Option<&Package>, import: &Import) -> Result<()> {
    if let (Some(asked), Some(given)) = (names::boj_number(name), names::boj_number_at(&import.url))
    {
        ensure!(asked == given, "this is the page of problem {given}, not of {asked}");
    }
    if let Some(package) = existing
        .filter(|it| names::is_link(&import.url) && names::is_link(names::setting(it, "url")))
    {
        let own = names::setting(package, "url");
        ensure!(
            is_at_the_address(package, import),
            "this is the problem at {}, and {name} is the one at {own}",
            import.url
        );
    }
    Ok(())
}
