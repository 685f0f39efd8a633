//! Moves a problem into `archive/`, and back.
//!
//! `crates/NAME` and `fixtures/NAME` become `archive/crates/NAME` and `archive/fixtures/NAME`.

use super::change::Change;
use crate::terminal::ui;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::{ARCHIVE, Workspace};
use std::path::Path;

const PARTS: [&str; 2] = ["crates", "fixtures"];

/// Fails if the archive has a problem of one of these names already.
pub fn require_room(root: &Path, names: &[String]) -> Result<()> {
    for (name, part) in names.iter().cartesian_product(PARTS) {
        let place = root.join(ARCHIVE).join(part).join(name);
        ensure!(place.symlink_metadata().is_err(), "{} exists already", place.display());
    }
    Ok(())
}

pub fn put_away(change: &mut Change, root: &Path, name: &str) -> Result<()> {
    move_problem(change, root, &root.join(ARCHIVE), name)
}

/// Brings back a problem that was put away, and gives the workspace as it then is.
pub fn restore(root: &Path, name: &str) -> Result<Workspace> {
    let mut change = Change::begin()?;
    move_problem(&mut change, &root.join(ARCHIVE), root, name)?;
    let after = change
        .refresh(root)
        .with_context(|| format!("{name} stays in {ARCHIVE}/: mend it there"))?;
    change.keep();
    ui::print(format!("brought {name} back from {ARCHIVE}/"));
    Ok(after)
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
