//! The crates behind a solution, as Cargo resolved and built them.

use super::credits::credits;
use super::provided::Provided;
use anyhow::{Context, Result};
use bundler::{Crate, Obstacle, Origin};
use cargo_metadata::{Artifact, DependencyKind, Package, PackageId, Target};
use judge_core::problem::{Judge, Problem, Workspace};
use judge_core::program::cargo::{Build, IO_UTIL};

/// The solution first, then all that it depends on.
#[derive(Default)]
pub struct Crates {
    pub sources: Vec<Crate>,
    /// What Cargo has built of each.
    pub artifacts: Vec<Artifact>,
}

pub fn find(
    workspace: &Workspace,
    problem: &Problem,
    build: &Build,
    judge: &Judge,
) -> Result<Crates> {
    let provided = Provided { metadata: &workspace.resolve()?, problem, build, judge };
    let mut crates = Crates::default();
    crates
        .add(&provided, &problem.package.id, true)?
        .context("Cargo did not build the solution")?;
    Ok(crates)
}

impl Crates {
    /// Adds a package's binary or library, if it was built. The metadata merges the features of the
    /// whole workspace; the build has those of this solution alone.
    fn add(&mut self, provided: &Provided, id: &PackageId, binary: bool) -> Result<Option<usize>> {
        let Provided { metadata, build, .. } = provided;
        let mut built = build.artifacts.iter().filter(|artifact| {
            let target = &artifact.target;
            artifact.package_id == *id && target.is_bin() == binary && !target.is_custom_build()
        });
        // A library that a build script uses too is built twice, and that copy is not optimised.
        let optimised = built.clone().find(|artifact| artifact.profile.opt_level != "0");
        let Some(artifact) = optimised.or_else(|| built.next()) else {
            return Ok(None);
        };
        if let Some(known) = self.artifacts.iter().position(|known| known == artifact) {
            return Ok(Some(known));
        }
        let index = self.sources.len();
        let krate = describe(provided, &metadata[id], artifact);
        let is_leaf = krate.origin == Origin::Judge || krate.obstacle.is_some();
        self.sources.push(krate);
        self.artifacts.push(artifact.clone());
        if is_leaf {
            return Ok(Some(index));
        }

        if binary && let Some(library) = self.add(provided, id, false)? {
            let name = self.sources[library].name.clone();
            self.sources[index].dependencies.insert(name, library);
        }
        let resolved = metadata.resolve.as_ref().context("Cargo resolved no dependencies")?;
        for dependency in &resolved[id].deps {
            let normal =
                dependency.dep_kinds.iter().any(|edge| edge.kind == DependencyKind::Normal);
            if normal && let Some(library) = self.add(provided, &dependency.pkg, false)? {
                self.sources[index].dependencies.insert(dependency.name.clone(), library);
            }
        }
        Ok(Some(index))
    }
}

fn describe(provided: &Provided, package: &Package, artifact: &Artifact) -> Crate {
    let Provided { metadata, problem, build, .. } = provided;
    let target = &artifact.target;
    let is_member = metadata.workspace_members.contains(&package.id);
    // In a user's own workspace io-util is no member, and still no stranger's crate.
    let is_ours = is_member || package.name == IO_UTIL;
    let origin = if is_ours && target.is_bin() {
        Origin::Solution
    } else if is_ours {
        Origin::Workspace
    } else if provided.has(package, artifact) {
        Origin::Judge
    } else {
        Origin::Outside
    };
    let script = build.scripts.iter().find(|script| script.package_id == package.id);
    let obstacle = if origin == Origin::Judge {
        None
    } else if target.is_proc_macro() {
        Some(Obstacle::ProceduralMacro)
    } else if script.is_some_and(|script| !script.linked_libs.is_empty()) {
        Some(Obstacle::NativeCode)
    } else {
        None
    };
    let mut features = artifact.features.clone();
    features.extend((package.name == IO_UTIL).then(|| "submission".into()));
    Crate {
        features,
        cfgs: script.map(|script| script.cfgs.clone()).unwrap_or_default(),
        obstacle,
        is_for_reading: package.name == IO_UTIL && problem.settings.plain,
        credits: credits(package, is_ours),
        advice: provided.advice(package, artifact).filter(|_| origin == Origin::Outside),
        ..unbuilt(package, target, origin)
    }
}

/// A crate as far as its manifest tells, with its default features and no dependencies.
pub fn unbuilt(package: &Package, target: &Target, origin: Origin) -> Crate {
    Crate {
        name: target.name.replace('-', "_"),
        package: package.name.to_string(),
        version: package.version.to_string(),
        folder: Problem::folder_of(package).into(),
        root: target.src_path.clone().into(),
        edition: target.edition,
        features: package.features.get("default").cloned().unwrap_or_default(),
        origin,
        is_io_util: package.name == IO_UTIL,
        ..Crate::default()
    }
}
