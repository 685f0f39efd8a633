//! `judge init`: makes a workspace of one's own, or completes an existing Cargo workspace.

use crate::change::Change;
use crate::cli::Init;
use crate::origin::Origin;
use crate::status::Status;
use crate::{hint, manifest, ui};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::Workspace;
use judge_core::text;
use std::path::{self, Path};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

const MANIFEST: &str = include_str!("../templates/workspace/manifest.toml");
const SCRIPT: &str = include_str!("../templates/workspace/verify.sh");
const README: &str = include_str!("../templates/workspace/README.md");
const LIBRARY: [(&str, &str); 2] = [
    ("crates/library/Cargo.toml", include_str!("../templates/workspace/library.toml")),
    ("crates/library/src/lib.rs", include_str!("../templates/workspace/library.rs.txt")),
];
/// Git keeps no empty folder, and to Cargo a pattern of members that matches nothing is an error.
const SMALL_FILES: [(&str, &str); 4] = [
    ("crates/.gitkeep", ""),
    ("fixtures/.gitkeep", ""),
    (".gitignore", "/target\n"),
    (
        ".gitattributes",
        "/scripts/*.sh eol=lf\n# Fixtures are compared as they are.\n/fixtures/** -text\n/archive/** -text\n",
    ),
];
pub const OUR_CRATES: [&str; 2] = ["io-util", "problem-kit"];

pub fn run(arguments: &Init) -> Result<Status> {
    let root = &path::absolute(&arguments.folder)?;
    let origin = Origin::of_this_tool();
    let manifest_path = root.join("Cargo.toml");
    let is_new = manifest_path.symlink_metadata().is_err();
    let wanted = wanted_manifest(&origin)?;
    let mut change = Change::begin()?;
    let mut done = Vec::new();
    // Cargo takes no workspace without a member.
    let mut needs_a_member = is_new;
    if is_new {
        change.file(&manifest_path, wanted.to_string().as_bytes())?;
        done.push("Cargo.toml".to_string());
    } else {
        let mut own = manifest::read(&manifest_path)?;
        if let Ok(outer) = Workspace::around(root) {
            let is_root = outer.root().canonicalize()? == root.canonicalize()?;
            ensure!(
                is_root,
                "{} is a member of the workspace {}: name that",
                root.display(),
                outer.root().display()
            );
        }
        let members = own.get("workspace").and_then(|it| it.get("members")?.as_array());
        needs_a_member = !own.contains_key("package") && members.is_none_or(Array::is_empty);
        let keys = complete(&mut own, &wanted)?;
        if !keys.is_empty() {
            change.replace(&manifest_path, own.to_string().as_bytes())?;
        }
        done.extend(keys.into_iter().map(|key| format!("{key} in Cargo.toml")));
    }

    let mut add = |name: &str, contents: &str| -> Result<()> {
        if root.join(name).symlink_metadata().is_err() {
            change.file(&root.join(name), contents.as_bytes())?;
            done.push(name.into());
        }
        Ok(())
    };
    if let Some(clone) = Origin::clone_that_cargo_runs() {
        add(".cargo/config.toml", &alias(&clone)?)?;
    }
    let tool = hint::tool_in(root);
    add("scripts/verify.sh", &script()?)?;
    add(
        "README.md",
        &README.replace("{{judge}}", &tool).replace("{{upgrade}}", &hint::upgrade().join("\n")),
    )?;
    let library = LIBRARY
        .iter()
        .filter(|_| needs_a_member && !root.join("crates/library").exists())
        .collect_vec();
    for (name, contents) in SMALL_FILES.iter().chain(library) {
        add(name, contents)?;
    }
    ui::busy("asking Cargo", || change.refresh(root))?;
    change.keep();

    match &done[..] {
        [] => ui::print(format!("{} has all that it needs", text::escape(ui::path(root)))),
        _ => ui::print(format!(
            "in {}:\n{}",
            text::escape(ui::path(root)),
            ui::section("added:", &done.join("\n"))
        )),
    }
    if let Origin::Folder(clone) = &origin {
        ui::warning(format!(
            "io-util and problem-kit come from {}, so this workspace builds only where that folder is. \
             With a tool from `cargo install --git URL judge`, it builds anywhere.",
            clone.display()
        ));
    }
    let steps = format!("{}\n{tool} new 1000", hint::line("cd", [&arguments.folder]));
    ui::print(ui::section("next:", &steps));
    Ok(Status::Passed)
}

fn wanted_manifest(origin: &Origin) -> Result<DocumentMut> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    for name in OUR_CRATES {
        let source = match origin {
            Origin::Git { url, .. } => ("git", url.clone()),
            Origin::Folder(clone) => {
                let folder = clone.join("crates").join(name);
                ensure!(
                    folder.is_dir(),
                    "this tool was built from {}, which is gone: install it again",
                    clone.display()
                );
                ("path", utf8(&folder)?.into())
            }
        };
        manifest["workspace"]["dependencies"][name] =
            toml_edit::value(InlineTable::from_iter([source]));
    }
    Ok(manifest)
}

fn utf8(path: &Path) -> Result<&str> {
    path.to_str()
        .with_context(|| format!("Cargo cannot use {}, which is not UTF-8", path.display()))
}

/// Adds to a manifest the keys that a problem needs of its workspace, and names them. How the user's
/// own crates are built is left alone.
fn complete(own: &mut DocumentMut, wanted: &DocumentMut) -> Result<Vec<String>> {
    let mut added = Vec::new();
    let workspace = own.entry("workspace").or_insert(toml_edit::table());
    let workspace = workspace.as_table_like_mut().context("`workspace` is not a table")?;
    for list in ["members", "exclude"] {
        let entry = wanted["workspace"][list][0].as_str().unwrap_or_default();
        let entries = workspace.entry(list).or_insert(toml_edit::value(Array::new()));
        let entries =
            entries.as_array_mut().with_context(|| format!("workspace.{list} is not a list"))?;
        if entries.iter().all(|own| own.as_str() != Some(entry)) {
            entries.push(entry);
            added.push(format!("{entry:?} to workspace.{list}"));
        }
    }
    for table in ["package", "dependencies", "lints"] {
        if !workspace.contains_key(table) {
            workspace.insert(table, Item::Table(Table::new()));
            added.extend((table == "lints").then(|| "workspace.lints".into()));
        }
        let keys = workspace.get_mut(table).and_then(Item::as_table_like_mut);
        let keys = keys.with_context(|| format!("workspace.{table} is not a table"))?;
        for (key, value) in wanted["workspace"][table].as_table().into_iter().flatten() {
            if !keys.contains_key(key) {
                keys.insert(key, value.clone());
                added.push(format!("workspace.{table}.{key}"));
            }
        }
    }
    Ok(added)
}

/// Makes `cargo judge` run the clone's tool.
fn alias(clone: &Path) -> Result<String> {
    let manifest = clone.join("Cargo.toml");
    let words =
        Array::from_iter(["run", "--manifest-path", utf8(&manifest)?, "--package", "judge", "--"]);
    Ok(format!("[alias]\njudge = {words}\n"))
}

/// The script calls `judge`, unless the tool is known to be elsewhere on this machine.
fn script() -> Result<String> {
    let quoted = |path: &Path| Ok::<_, anyhow::Error>(shlex::try_quote(utf8(path)?)?.into_owned());
    let (file, call) = match Origin::clone_that_cargo_runs() {
        Some(clone) => {
            let manifest = quoted(&clone.join("Cargo.toml"))?;
            (manifest.clone(), format!("cargo run --manifest-path {manifest} --package judge --"))
        }
        None if hint::is_on_the_path() => return Ok(SCRIPT.into()),
        None => {
            let tool = quoted(&std::env::current_exe()?)?;
            (tool.clone(), tool)
        }
    };
    Ok(SCRIPT.replace(
        "exec judge",
        &format!("[ ! -f {file} ] || exec {call} verify \"$@\"\nexec judge"),
    ))
}
