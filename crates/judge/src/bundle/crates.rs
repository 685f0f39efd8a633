//! The crates behind a solution, as Cargo resolved and built them.

use super::Judge;
use crate::cargo::{self, Build};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, DependencyKind, Metadata, Package, PackageId};
use std::collections::BTreeMap;

/// The solution's index among the crates.
pub const SOLUTION: usize = 0;

pub struct Crate {
    pub package: Package,
    pub artifact: Artifact,
    pub script: Option<BuildScript>,
    pub origin: Origin,
    /// The index of each dependency, under the name that this crate's code uses for it.
    pub dependencies: BTreeMap<String, usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Solution,
    Workspace,
    Outside,
    /// The judge has it, so it is not inlined.
    Judge,
}

impl Crate {
    /// Its name in Rust code.
    pub fn name(&self) -> String {
        self.artifact.target.name.replace('-', "_")
    }

    /// Why it can never be inlined.
    pub fn obstacle(&self) -> Option<&'static str> {
        let links = self.script.as_ref().is_some_and(|script| !script.linked_libs.is_empty());
        if self.artifact.target.is_proc_macro() {
            Some("it is a procedural macro, which runs inside the compiler")
        } else {
            links.then_some("it links native code")
        }
    }
}

/// The solution first, then all that it depends on.
pub fn find(
    workspace: &Workspace,
    package: &Package,
    build: &Build,
    judge: Judge,
) -> Result<Vec<Crate>> {
    // Without the filter, Cargo would download the dependencies of every platform.
    let host = cargo::stdout(cargo::rustc().args(["--print", "host-tuple"]))?;
    let flags = ["--filter-platform", str::from_utf8(&host)?.trim()];
    let metadata = cargo::metadata(&workspace.manifest(), &flags)?;
    let mut finder = Finder { metadata, build, judge, crates: Vec::new() };
    finder.add(&package.id, true)?.context("Cargo did not build the solution")?;
    Ok(finder.crates)
}

struct Finder<'a> {
    metadata: Metadata,
    build: &'a Build,
    judge: Judge,
    crates: Vec<Crate>,
}

impl Finder<'_> {
    /// Adds a package's binary or library, if it was built. The metadata merges the features of the
    /// whole workspace; the build has those of this solution alone.
    fn add(&mut self, id: &PackageId, binary: bool) -> Result<Option<usize>> {
        let mut built = self.build.artifacts.iter().filter(|artifact| {
            let target = &artifact.target;
            artifact.package_id == *id && target.is_bin() == binary && !target.is_custom_build()
        });
        // A library that a build script uses too is built twice, and that copy is not optimised.
        let optimised = built.clone().find(|artifact| artifact.profile.opt_level != "0");
        let Some(artifact) = optimised.or_else(|| built.next()) else {
            return Ok(None);
        };
        if let Some(known) = self.crates.iter().position(|known| known.artifact == *artifact) {
            return Ok(Some(known));
        }
        let package = self.metadata[id].clone();
        let origin = match self.metadata.workspace_members.contains(id) {
            true if binary => Origin::Solution,
            true => Origin::Workspace,
            false if self.judge.provides(&package.name) => Origin::Judge,
            false => Origin::Outside,
        };
        let script = self.build.scripts.iter().find(|script| script.package_id == *id).cloned();
        let (index, artifact) = (self.crates.len(), artifact.clone());
        self.crates.push(Crate {
            package,
            artifact,
            script,
            origin,
            dependencies: BTreeMap::new(),
        });
        if origin == Origin::Judge || self.crates[index].obstacle().is_some() {
            return Ok(Some(index));
        }

        if binary && let Some(library) = self.add(id, false)? {
            let name = self.crates[library].name();
            self.crates[index].dependencies.insert(name, library);
        }
        let resolved = self.metadata.resolve.as_ref().context("Cargo resolved no dependencies")?;
        for dependency in resolved[id].deps.clone() {
            let normal =
                dependency.dep_kinds.iter().any(|edge| edge.kind == DependencyKind::Normal);
            if normal && let Some(library) = self.add(&dependency.pkg, false)? {
                self.crates[index].dependencies.insert(dependency.name, library);
            }
        }
        Ok(Some(index))
    }
}
