//! `judge init`: makes a workspace of one's own, or completes an existing Cargo workspace.

mod neighbours;

use crate::files;
use crate::origin::Origin;
use crate::status::Status;
use crate::terminal::{hint, ui};
use crate::workspace::change::Change;
use crate::workspace::manifest::{LIBRARY, OUR_CRATES};
use anyhow::{Context, Result, bail, ensure};
use judge_core::problem::Workspace;
use judge_core::text;
use neighbours::Neighbours;
use std::path::{self, Path};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};
use wildmatch::WildMatch;

const MANIFEST: &str = include_str!("../../../templates/workspace/manifest.toml");
const SCRIPT: &str = include_str!("../../../templates/workspace/verify.sh");
const README: &str = include_str!("../../../templates/workspace/README.md");
const LIBRARY_FILES: [(&str, &str); 2] = [
    ("crates/library/Cargo.toml", include_str!("../../../templates/workspace/library.toml")),
    ("crates/library/src/lib.rs", include_str!("../../../templates/workspace/library.rs.txt")),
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
/// A file of the user's is kept, and gets a warning if it never names this folder.
const EXPECTED_RULES: [(&str, &str, &str); 2] = [
    (".gitignore", "target", "add `/target`, or Git will offer to commit every build"),
    (".gitattributes", "fixtures", "add `/fixtures/** -text`, or Git may change their line ends"),
];
/// Folders that the tool makes and that are no packages. `NAME` stands for a problem.
const PLAIN_FOLDERS: [&str; 4] = ["crates", "fixtures", "scripts", "fixtures/NAME"];
const PROBLEMS: &str = "crates/*";

pub fn run(folder: &Path) -> Result<Status> {
    let root = &path::absolute(folder)?;
    let origin = Origin::of_this_tool();
    let wanted = wanted_manifest(&origin)?;
    let manifest_path = root.join("Cargo.toml");
    let is_new = manifest_path.symlink_metadata().is_err();
    let mut own = if is_new { wanted.clone() } else { files::read_toml(&manifest_path)? };
    if !is_new {
        require_room(root, &own)?;
    }
    let keys = complete(&mut own, &wanted)?;
    let is_first_time = is_new || !keys.is_empty();
    // A library that the user has removed stays away.
    let adds_library = is_first_time && !has_library(root);
    let neighbours = if is_first_time {
        ui::busy("asking Cargo", || Neighbours::survey(root))?
    } else {
        Neighbours::default()
    };

    let mut change = Change::begin()?;
    let mut done = Vec::new();
    if is_new {
        change.file(&manifest_path, own.to_string().as_bytes())?;
        done.push("Cargo.toml".to_string());
    } else if !keys.is_empty() {
        change.replace(&manifest_path, own.to_string().as_bytes())?;
        done.extend(keys.into_iter().map(|key| format!("{key} in Cargo.toml")));
    }
    let mut add = |name: &str, contents: &str| -> Result<()> {
        if root.join(name).symlink_metadata().is_err() {
            change.file(&root.join(name), contents.as_bytes())?;
            done.push(name.into());
        }
        Ok(())
    };
    // Cargo would ignore a `config.toml` beside the older `config`, and warn at every command.
    // Within the clone it would merge this alias with the clone's own, and fail.
    if let Some(clone) = Origin::clone_that_cargo_runs()
        && !root.join(".cargo/config").exists()
        && !root.canonicalize()?.starts_with(clone.canonicalize()?)
    {
        add(".cargo/config.toml", &alias(&clone)?)?;
    }
    let tool = hint::tool_in(root);
    add("scripts/verify.sh", &script()?)?;
    add(
        "README.md",
        &README.replace("{{judge}}", &tool).replace("{{upgrade}}", &hint::upgrade().join("\n")),
    )?;
    for (name, contents) in SMALL_FILES {
        add(name, contents)?;
    }
    if adds_library {
        for (name, contents) in LIBRARY_FILES {
            add(name, contents)?;
        }
    }
    let joined = ui::busy("asking Cargo", || neighbours.check()).with_context(|| {
        format!(
            "cannot make a workspace in {}, so nothing was changed (give `init` a new folder, which is no member of another workspace)",
            root.display()
        )
    })?;
    ui::busy("asking Cargo", || change.refresh(root))?;
    change.keep();

    let shown = text::escape(folder.display().to_string());
    match &done[..] {
        [] => ui::print(format!("{shown} has all that it needs")),
        _ => ui::print(format!("in {shown}:\n{}", ui::section("added:", &done.join("\n")))),
    }
    for package in joined {
        ui::warning(format!(
            "{} is now a member of this workspace, and shares its Cargo.lock and target folder",
            ui::path(package)
        ));
    }
    warn_of_gaps(root, &own);
    if let Origin::Folder(clone) = &origin {
        ui::warning(format!(
            "io-util and problem-kit come from {}, so this workspace builds only where that folder is. \
             With a tool from `cargo install --locked --git URL judge`, it builds anywhere.",
            clone.display()
        ));
    }
    let mut steps = format!("{tool} new 1000");
    if root.canonicalize()? != Path::new(".").canonicalize()? {
        steps = format!("{}\n{steps}", hint::line("cd", [folder]));
    }
    ui::print(ui::section("next:", &steps));
    ui::note(
        "submissions carry a fast reader; for a short one, set `plain = true` under [workspace.metadata.judge] in Cargo.toml",
    );
    Ok(Status::Passed)
}

/// The entries of a list in `[workspace]`.
fn listed<'a>(manifest: &'a DocumentMut, key: &str) -> Vec<&'a str> {
    let list = manifest.get("workspace").and_then(|workspace| workspace.get(key)?.as_array());
    list.into_iter().flatten().filter_map(|entry| entry.as_str()).collect()
}

/// Whether the library's folder or its name is taken.
fn has_library(root: &Path) -> bool {
    let has_name = |workspace: Workspace| {
        workspace.metadata.packages.iter().any(|package| package.name == LIBRARY)
    };
    root.join("crates").join(LIBRARY).exists()
        || root.join("Cargo.toml").exists() && Workspace::around(root).is_ok_and(has_name)
}

/// With `members = ["*"]`, Cargo would take `fixtures` for a package, and fail for want of its manifest.
fn require_room(root: &Path, own: &DocumentMut) -> Result<()> {
    let excluded = listed(own, "exclude");
    for folder in PLAIN_FOLDERS.map(Path::new) {
        let is_excluded =
            excluded.iter().any(|start| root.join(folder).starts_with(root.join(start)));
        if is_excluded || root.join(folder).join("Cargo.toml").exists() {
            continue;
        }
        if let Some(pattern) = listed(own, "members").into_iter().find(|it| matches(it, folder)) {
            bail!(
                "{pattern:?} in workspace.members would make Cargo take the folder {} for a package: \
                 list the members by name in {}",
                folder.display(),
                root.join("Cargo.toml").display()
            );
        }
    }
    Ok(())
}

/// In a pattern of members, a `*` does not reach across a `/`.
fn matches(pattern: &str, folder: &Path) -> bool {
    let parts = Vec::from_iter(pattern.split('/').filter(|part| !["", "."].contains(part)));
    parts.len() == folder.iter().count()
        && parts
            .iter()
            .zip(folder)
            .all(|(part, name)| WildMatch::new(part).matches(&name.to_string_lossy()))
}

/// Names what the user's own files lack, where adding it would change how their packages behave.
fn warn_of_gaps(root: &Path, own: &DocumentMut) {
    let defaults = listed(own, "default-members");
    let tests_problems = if defaults.is_empty() {
        !own.contains_key("package")
    } else {
        defaults.contains(&PROBLEMS)
    };
    if !tests_problems {
        ui::warning(
            "a bare `cargo test` here tests only the root package or the `default-members`: \
             `cargo test --workspace` tests the problems too",
        );
    }
    for (file, folder, advice) in EXPECTED_RULES {
        let rules = text::read_tidy(&root.join(file)).unwrap_or_default();
        let mut words = rules
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(|line| line.split(['/', ' ']));
        if !words.any(|word| word == folder) {
            ui::warning(format!("your {file} does not name {folder}/: {advice}"));
        }
    }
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
            Origin::Package => bail!(
                "this tool was installed from a packaged crate, so it has no io-util and problem-kit to give. \
                 `init` needs one from git or from a clone: `cargo install --locked --force --git URL judge`, \
                 or `cargo install --locked --force --path crates/judge`"
            ),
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
            if table == "lints" {
                added.push("workspace.lints".into());
            }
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
