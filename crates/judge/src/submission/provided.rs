//! Which of a solution's crates its judge has, in a version and with features that will do.

use cargo_metadata::{Artifact, Metadata, Package};
use itertools::Itertools;
use judge_core::problem::{Judge, Problem};
use judge_core::program::cargo::Build;
use std::collections::BTreeSet;

pub struct Provided<'a> {
    pub metadata: &'a Metadata,
    pub problem: &'a Problem,
    pub build: &'a Build,
    pub judge: &'a Judge,
}

impl Provided<'_> {
    /// Whether the judge has a crate as Cargo has built it.
    pub fn has(&self, package: &Package, artifact: &Artifact) -> bool {
        self.has_version(package) && self.lacking_features(package, artifact).is_empty()
    }

    /// A copy from a folder or a repository may have been changed.
    fn has_version(&self, package: &Package) -> bool {
        package.source.as_ref().is_some_and(|source| source.is_crates_io())
            && self.judge.provides(&package.name, &package.version)
    }

    fn lacking_features<'a>(&self, package: &Package, artifact: &'a Artifact) -> Vec<&'a String> {
        let mut waiting = vec!["default"];
        waiting.extend(self.judge.features_of(&package.name));
        waiting.extend(self.asked_by_its_other_crates(package));
        let mut present = BTreeSet::new();
        while let Some(feature) = waiting.pop() {
            // `rand_core/std` turns on `rand_core` too, if that is optional.
            let feature = feature.split('/').next().unwrap_or(feature);
            if present.insert(feature) {
                waiting.extend(
                    package.features.get(feature).into_iter().flatten().map(String::as_str),
                );
            }
        }
        artifact.features.iter().filter(|feature| !present.contains(feature.as_str())).collect()
    }

    /// `rand_distr` asks `num-traits` for `libm`, so a judge that has the first has that feature.
    fn asked_by_its_other_crates(&self, package: &Package) -> Vec<&str> {
        let mut asked = Vec::new();
        for artifact in &self.build.artifacts {
            let mut packages = self.metadata.packages.iter();
            let Some(other) =
                packages.find(|it| it.id == artifact.package_id && self.has_version(it))
            else {
                continue;
            };
            let edges = other.dependencies.iter().filter(|edge| edge.name == *package.name);
            asked.extend(edges.flat_map(|edge| &edge.features).map(String::as_str));
            let implied =
                artifact.features.iter().filter_map(|feature| other.features.get(feature));
            let passed_on = implied.flatten().filter_map(|feature| feature.split_once('/'));
            let ours = passed_on.filter(|(name, _)| name.trim_end_matches('?') == *package.name);
            asked.extend(ours.map(|(_, feature)| feature));
        }
        asked
    }

    /// How to make do with the judge's own copy of a crate, if it has one.
    pub fn advice(&self, package: &Package, artifact: &Artifact) -> Option<String> {
        let name = &package.name;
        let doubt = if self.judge.crates_confirmed { "" } else { " (unconfirmed)" };
        let has = format!("{} has {name} {}{doubt}", self.judge.name, self.judge.version_of(name)?);
        Some(if self.has_version(package) {
            let lacking = self.lacking_features(package, artifact);
            format!("{has}, but without these features: {}", lacking.iter().join(", "))
        } else {
            let command = add_command(self.problem, name, Some(self.judge));
            format!("{has}, not {}: pin that with `{command}`", package.version)
        })
    }
}

/// The command that gives a problem a crate, in the version and with the features that its judge has.
pub fn add_command(problem: &Problem, package: &str, judge: Option<&Judge>) -> String {
    let mut command = format!("cargo add -p {} {package}", problem.name);
    if let Some(judge) = judge {
        command.extend(judge.version_of(package).map(|version| format!("@={version}")));
        command.extend(judge.features_of(package).iter().map(|it| format!(" --features {it}")));
    }
    command
}
