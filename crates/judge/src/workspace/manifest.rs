//! Edits a problem's manifest, keeping its comments and layout.

use crate::files;
use anyhow::{Context, Result};
use judge_core::problem::Problem;
use judge_core::text;
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// The crates that every problem takes from `[workspace.dependencies]`.
pub const OUR_CRATES: [&str; 2] = ["io-util", "problem-kit"];
/// The crate that `init` makes for the user's own code. Every new problem depends on it.
pub const LIBRARY: &str = "library";

/// `[package.metadata.judge]`, however it is written.
pub fn settings(manifest: &mut DocumentMut) -> Result<&mut dyn TableLike> {
    manifest["package"]["metadata"]["judge"]
        .as_table_like_mut()
        .context("[package.metadata.judge] is not a table")
}

/// Keeps the place of a key that is there, and any comment after it.
pub fn set(table: &mut dyn TableLike, key: &str, mut new: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => _ = table.insert(key, new.into()),
    }
}

/// Takes away `fixtures = false`, now that there are some.
pub fn expect_fixtures(problem: &Problem) -> Result<()> {
    if problem.settings.fixtures {
        return Ok(());
    }
    edit_settings(problem, |table| _ = table.remove("fixtures"))
}

pub fn set_tolerance(problem: &Problem, tolerance: f64) -> Result<()> {
    // A value that is parsed keeps its spelling, so this is `1e-6` and not `0.000001`.
    let value = format!("{tolerance:e}").parse()?;
    edit_settings(problem, |table| set(table, "tolerance", value))
}

fn edit_settings(problem: &Problem, edit: impl FnOnce(&mut dyn TableLike)) -> Result<()> {
    let path = problem.package.manifest_path.as_std_path();
    let mut manifest = files::read_toml(path)?;
    edit(settings(&mut manifest)?);
    let mut edited = manifest.to_string();
    // toml_edit writes LF, whatever it has read.
    if text::decode(&text::read(path)?).contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    files::replace(path, edited.as_bytes())
}
