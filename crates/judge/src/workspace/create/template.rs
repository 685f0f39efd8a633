//! The files of a new problem, from the built-in template or from the user's own.

use crate::files;
use crate::import::Import;
use crate::lookup::names;
use crate::workspace::manifest::{self, LIBRARY};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use itertools::Itertools;
use judge_core::problem::{JUDGES, Judge, Problem, Workspace};
use judge_core::text;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, Table};

pub const MAIN: &str = "src/main.rs";

pub struct Template {
    pub manifest: DocumentMut,
    /// Every file but the manifest: its path in the crate, and its contents.
    files: BTreeMap<PathBuf, Vec<u8>>,
}

/// The folder that the workspace names for this judge, or else for all.
pub fn configured(workspace: &Workspace, judge: Option<&Judge>) -> Result<Option<PathBuf>> {
    let Some(table) = workspace.metadata.workspace_metadata.pointer("/judge/templates") else {
        return Ok(None);
    };
    let keys = || ["default"].into_iter().chain(JUDGES.iter().map(|judge| judge.key));
    let is_sound = table.as_object().is_some_and(|all| {
        all.iter().all(|(key, folder)| keys().contains(&key.as_str()) && folder.is_string())
    });
    ensure!(
        is_sound,
        "in [workspace.metadata.judge.templates], each key must be one of {} and name a folder",
        keys().join(", ")
    );
    let folder = judge.and_then(|judge| table.get(judge.key)).or(table.get("default"));
    Ok(folder.and_then(|folder| folder.as_str()).map(|folder| workspace.root().join(folder)))
}

impl Template {
    pub fn built_in(name: &str, import: &Import) -> Result<Self> {
        let mut manifest: DocumentMut = include_str!("../../../templates/manifest.toml").parse()?;
        manifest["package"]["name"] = toml_edit::value(name);
        // This keeps `cargo run -p NAME` working once there is a brute force in `src/bin`.
        manifest["package"]["default-run"] = toml_edit::value(name);
        manifest::set(manifest::settings(&mut manifest)?, "title", name.into());
        // In the judge's version a crate stays a `use`, and is not inlined.
        if let Some(version) = Judge::at(&import.url).and_then(|it| it.version_of("itertools")) {
            manifest["dependencies"]["itertools"] = toml_edit::value(format!("={version}"));
        }
        let main = format!(
            "{}\n{}",
            heading(name, import),
            include_str!("../../../templates/main.rs.txt")
        );
        let files = [
            (MAIN, main.as_str()),
            ("tests/fixtures.rs", include_str!("../../../templates/fixtures.rs.txt")),
        ];
        Ok(Template {
            manifest,
            files: files.map(|(path, text)| (path.into(), text.into())).into(),
        })
    }

    /// All of the crate's files, with the manifest.
    pub fn into_files(mut self) -> BTreeMap<PathBuf, Vec<u8>> {
        self.put("Cargo.toml", self.manifest.to_string().into());
        self.files
    }

    /// Depends on the workspace's own library, if it has one. `home` is the new crate's folder.
    pub fn add_library(&mut self, workspace: &Workspace, home: &Path) {
        let library = workspace.metadata.packages.iter().find(|package| {
            package.name == LIBRARY && package.targets.iter().any(|target| target.is_lib())
        });
        if let Some(library) = library {
            let path = relative_path(home, Problem::folder_of(library));
            self.manifest["dependencies"][LIBRARY] =
                toml_edit::value(InlineTable::from_iter([("path", path)]));
        }
    }

    /// Has Cargo build in the edition that the bundle will have, where the workspace's is another.
    pub fn take_edition_of(&mut self, judge: &Judge, workspace: &Workspace) -> Result<()> {
        let root = files::read_toml(&workspace.root().join("Cargo.toml"))?;
        let shared =
            root.get("workspace").and_then(|it| it.get("package")?.get("edition")?.as_str());
        if let Ok(shared) = serde_json::from_value::<Edition>(shared.into())
            && judge.edition(shared) != shared
        {
            self.manifest["package"]["edition"] = toml_edit::value(judge.edition(shared).as_str());
        }
        Ok(())
    }

    pub fn put(&mut self, path: impl Into<PathBuf>, contents: Vec<u8>) {
        self.files.insert(path.into(), contents);
    }

    /// Puts the title and the link in place of `{{title}}` and `{{url}}`, on comment lines alone.
    pub fn fill_in_comments(&mut self, name: &str, import: &Import) {
        let fill_in = |line: &str| {
            let start = line.trim_start_matches('\u{FEFF}').trim_start();
            if !start.starts_with("//") {
                return line.to_string();
            }
            let is_doc = start.starts_with("//!") || start.starts_with("///");
            let title =
                if is_doc { comment(title(name, import)) } else { one_line(title(name, import)) };
            // A title that holds `{{url}}` stays as it is.
            line.split("{{title}}")
                .map(|part| part.replace("{{url}}", &one_line(&import.url)))
                .join(&title)
        };
        for (path, contents) in &mut self.files {
            if path.extension().is_some_and(|ending| ending == "rs")
                && let Ok(source) = str::from_utf8(contents)
            {
                *contents = source.split('\n').map(fill_in).join("\n").into();
            }
        }
    }

    /// A template that began as a copy of a solution still has that problem's heading, such as
    /// `//! # boj1000` above its link. The new problem's heading takes its place.
    pub fn replace_copied_heading(&mut self, workspace: &Workspace, name: &str, import: &Import) {
        let Ok(source) = str::from_utf8(&self.files[Path::new(MAIN)]) else { return };
        let lines = source.split_inclusive('\n').collect_vec();
        let line = |index: usize| lines.get(index).map_or("", |line| line.trim_end());
        let Some(title) = line(0).strip_prefix("//! # ") else { return };
        let link = line(2).strip_prefix("//! <").and_then(|rest| rest.strip_suffix('>'));
        let has_link = line(1) == "//!" && link.is_some();
        let is_copied = has_link && link.and_then(Judge::at).is_some()
            || workspace
                .problems()
                .iter()
                .any(|problem| comment(names::setting(problem, "title")) == title);
        if is_copied {
            let rest = lines[if has_link { 3 } else { 1 }..].concat();
            self.put(MAIN, (heading(name, import) + &rest).into());
        }
    }

    /// Takes the files under a folder's `src` as they are, and the dependencies of its manifest.
    /// `home` is the new crate's folder.
    pub fn overlay(&mut self, folder: &Path, home: &Path) -> Result<()> {
        ensure!(folder.join(MAIN).is_file(), "the template {} has no {MAIN}", folder.display());
        for entry in walkdir::WalkDir::new(folder.join("src")).follow_links(true) {
            let entry = entry?;
            if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with('.')
            {
                self.put(entry.path().strip_prefix(folder)?, text::read(entry.path())?);
            }
        }
        let path = folder.join("Cargo.toml");
        let own = if path.exists() { files::read_toml(&path)? } else { DocumentMut::new() };
        if let Some(edition) =
            own.get("package").and_then(|package| package.get("edition")?.as_str())
        {
            self.manifest["package"]["edition"] = toml_edit::value(edition);
        }
        for kind in ["dependencies", "dev-dependencies"] {
            for (name, dependency) in own
                .get(kind)
                .and_then(Item::as_table_like)
                .into_iter()
                .flat_map(|table| table.iter())
            {
                let mut dependency = dependency.clone();
                if let Some(path) = dependency.get("path").and_then(Item::as_str) {
                    let target = folder
                        .join(path)
                        .canonicalize()
                        .with_context(|| format!("the template's {name} is not at {path}"))?;
                    dependency["path"] = toml_edit::value(relative_path(home, &target));
                }
                if dependency.as_table().is_some_and(|table| !table.is_dotted()) {
                    dependency.make_value();
                }
                self.manifest[kind][name] = dependency;
            }
        }
        Ok(())
    }
}

pub fn add_model_target(manifest: &mut DocumentMut) -> Result<()> {
    let tests = manifest.entry("test").or_insert(toml_edit::array());
    let target = Table::from_iter([
        ("name", toml_edit::value("model")),
        ("harness", toml_edit::value(false)),
    ]);
    let tests = tests
        .as_array_of_tables_mut()
        .context("`test` in its Cargo.toml is not written as [[test]]")?;
    if !tests.iter().any(|test| test.get("name").and_then(|name| name.as_str()) == Some("model")) {
        tests.push(target);
    }
    Ok(())
}

/// The relative path from one folder to another.
fn relative_path(from: &Path, to: &Path) -> String {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".into());
    up.chain(to.iter().skip(shared).map(|part| part.to_string_lossy())).join("/")
}

/// The first lines of a solution: its title, and its link if it has one.
fn heading(name: &str, import: &Import) -> String {
    let title = comment(title(name, import));
    let is_link = import.url.starts_with("http")
        && import.url.chars().all(|c| c.is_ascii_graphic() && !"<>".contains(c));
    let link = if is_link { format!("//!\n//! <{}>\n", import.url) } else { String::new() };
    format!("//! # {title}\n{link}")
}

fn title<'a>(name: &'a str, import: &'a Import) -> &'a str {
    if import.title.trim().is_empty() { name } else { &import.title }
}

/// Text that can end no comment, not even a block around its line.
fn one_line(text: &str) -> String {
    text::escape(text.split_whitespace().join(" ")).replace("*/", "* /").replace("/*", "/ *")
}

/// One line that neither the compiler nor rustdoc makes anything of.
fn comment(text: &str) -> String {
    let line = one_line(text);
    let mut escaped = String::new();
    for character in line.chars() {
        if "[]<`".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
