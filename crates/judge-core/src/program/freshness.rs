//! Holds Cargo's builds to the content of their sources.
//!
//! Cargo goes by modification times, so it misses an older file that is moved into place, and mixes
//! up two clones that share a target folder. So each file that it makes from the user's sources gets
//! a [`Record`]. When Cargo calls a file fresh and no record vouches for it, that file is removed and
//! Cargo is called again. No source is ever touched.
//!
//! A build script's record also holds the files that it reads when it runs, since only building the
//! script again makes Cargo run it again.

use super::reading::{self, Dialect};
use super::sources::{Record, Sources};
use crate::problem::{self, Problem, Workspace};
use crate::run::tool;
use crate::text;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, Target};
use itertools::Itertools;
use std::collections::HashMap;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

/// The tool's own libraries, which a model links. They are no sources of the user's.
const OWN_LIBRARIES: [&str; 4] = ["judge_core", "judge_search", "judge_text", "problem_kit"];

/// A binary or a test of a problem.
pub type Wanted<'a> = (&'a Problem, &'a Target);

/// The checks around the calls of Cargo for one set of targets.
pub struct Freshness<'a> {
    workspace: &'a Workspace,
    /// Every file that the build is expected to read, as it was before the build.
    before: Sources,
    /// The products that have been made, or vouched for, since then.
    trusted: HashMap<PathBuf, Sources>,
}

impl<'a> Freshness<'a> {
    pub fn before_build(workspace: &'a Workspace, wanted: &[Wanted]) -> Self {
        let mut before = Sources::default();
        for &one in wanted {
            let last = Record::load(&record_of_target(workspace, one));
            before.add(last.sources.files().map(PathBuf::from));
            before.add(likely_sources(workspace, one));
        }
        Freshness { workspace, before, trusted: HashMap::new() }
    }

    /// Records what Cargo has just made, and gives what it has wrongly left as it was.
    pub fn stale<'b>(
        &mut self,
        artifacts: &[&'b Artifact],
        scripts: &[BuildScript],
    ) -> Result<Vec<&'b Artifact>> {
        let mut stale = Vec::new();
        for &artifact in artifacts.iter().filter(|artifact| is_the_user_s(artifact)) {
            let product = product(artifact);
            if artifact.fresh && self.trusted.contains_key(product) {
                continue;
            }
            let file = record_file(self.workspace, (&artifact.manifest_path, product));
            let mut record = Record::load(&file);
            let data = self.data_of_script(artifact, scripts);
            let has_new_data = data.iter().any(|file| !record.sources.has(file));
            if !artifact.fresh {
                let read = [self.files_read(artifact)?, data].concat();
                record = Record::after_build(&self.before, read, product);
                record.save(&file)?;
            } else if has_new_data || !record.vouches_for(product, &self.before) {
                stale.push(artifact);
                continue;
            }
            self.trusted.insert(product.into(), record.sources);
        }
        Ok(stale)
    }

    /// Makes Cargo build these again. `flags` choose the profile and the platform.
    pub fn discard(&self, stale: &[&Artifact], flags: &[&str]) -> Result<()> {
        let mut packages = Vec::new();
        for artifact in stale {
            if artifact.target.is_bin() || artifact.target.is_custom_build() {
                // Of these Cargo names only a copy, which it would simply make again.
                packages.extend(["--package", &artifact.package_id.repr]);
            } else {
                let product = product(artifact);
                fs::remove_file(product)
                    .with_context(|| format!("cannot remove {}", product.display()))?;
            }
        }
        if !packages.is_empty() {
            let mut clean = problem::cargo(self.workspace.root(), "clean");
            tool::stdout(clean.args(packages).args(flags))?;
        }
        Ok(())
    }

    /// What a target rests on, whether it has compiled or not. `artifacts` are its own and those of
    /// the libraries, and `blamed` is the files that the compiler's errors point to.
    pub fn conclude(
        &self,
        wanted: Wanted,
        artifacts: &[&Artifact],
        blamed: Vec<PathBuf>,
    ) -> Result<Sources> {
        let file = record_of_target(self.workspace, wanted);
        let mut sources = self.before.select(blamed);
        for own in artifacts.iter().filter_map(|artifact| self.trusted.get(product(artifact))) {
            sources.merge(own);
        }
        if artifacts.iter().all(|artifact| artifact.executable.is_none()) {
            // A failed build does not say what it has read.
            let last = Record::load(&file).sources;
            let likely = likely_sources(self.workspace, wanted);
            sources.merge(&self.before.select(last.files().map(PathBuf::from).chain(likely)));
        }
        Record::of_sources(sources.clone()).save(&file)?;
        Ok(sources)
    }

    /// The compiler leaves a list beside each product.
    fn files_read(&self, artifact: &Artifact) -> Result<Vec<PathBuf>> {
        let product = product(artifact);
        let list = product.with_extension("d");
        let name = list.file_name().unwrap_or_default().to_string_lossy();
        let list = if artifact.target.is_custom_build() {
            let mut beside = reading::under(&product.with_file_name(""));
            beside.find(|file| file.extension().is_some_and(|ending| ending == "d"))
        } else if artifact.executable.is_none() {
            Some(list.with_file_name(name.strip_prefix("lib").unwrap_or(&name)))
        } else {
            Some(list.clone())
        };
        let files = list
            .and_then(|list| reading::listed_in(&list, Dialect::Rust, self.workspace.root()))
            .with_context(|| {
                format!("Cargo left no list of the sources of {}", product.display())
            })?;
        Ok(self.files_among(files))
    }

    /// The files that a build script names with `rerun-if-changed`. One that names none rests on its
    /// whole package, as it does for Cargo.
    fn data_of_script(&self, artifact: &Artifact, scripts: &[BuildScript]) -> Vec<PathBuf> {
        if !artifact.target.is_custom_build() {
            return Vec::new();
        }
        let package = artifact.manifest_path.as_std_path().with_file_name("");
        let runs = scripts.iter().filter(|script| script.package_id == artifact.package_id);
        let named = runs.flat_map(|run| reading::named_by_script(run.out_dir.as_std_path()));
        let paths = named.map(|name| package.join(name)).collect_vec();
        self.files_among(if paths.is_empty() { vec![package] } else { paths })
    }

    /// These files and the files in these folders, less what Cargo and build scripts generate.
    fn files_among(&self, paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let metadata = &self.workspace.metadata;
        let outputs = [Some(&metadata.target_directory), metadata.build_directory.as_ref()];
        let is_generated = |path: &Path| outputs.iter().flatten().any(|it| path.starts_with(it));
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(reading::under_except(&path, is_generated));
            } else if !is_generated(&path) {
                files.push(path);
            }
        }
        files
    }
}

/// What comes from a registry or a repository never changes.
fn is_the_user_s(artifact: &Artifact) -> bool {
    artifact.package_id.repr.starts_with("path+")
        && !OWN_LIBRARIES.contains(&artifact.target.name.as_str())
}

fn product(artifact: &Artifact) -> &Path {
    let file = artifact.executable.as_ref().or(artifact.filenames.first());
    file.unwrap_or(&artifact.manifest_path).as_std_path()
}

/// The files beside a target's first one, and the `src` of each crate that it takes from a folder.
fn likely_sources(workspace: &Workspace, (problem, target): Wanted) -> Vec<PathBuf> {
    let mut files = vec![target.src_path.clone().into_std_path_buf()];
    let beside = files[0].with_file_name("");
    if beside != problem.folder {
        files.extend(reading::under(&beside));
    }
    for folder in workspace.crate_folders(&problem.package) {
        files.extend(reading::under(&folder.join("src")));
        files.push(folder.join("build.rs"));
    }
    files
}

fn record_of_target(workspace: &Workspace, (problem, target): Wanted) -> PathBuf {
    record_file(workspace, (&problem.package.manifest_path, &target.src_path))
}

/// Each key holds the path of a manifest, so two clones never read each other's records.
fn record_file(workspace: &Workspace, key: impl Hash) -> PathBuf {
    workspace.own_folder().join(format!("sources/{:016x}.json", text::hash(key)))
}
