//! Finds the workspace and the problems in it.

use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Metadata, Package};
use itertools::Itertools;
use problem_kit::Problem;
use std::path::{Path, PathBuf};

pub struct Workspace {
    /// The members alone, without their dependencies.
    pub metadata: Metadata,
}

/// The crate name that a user means: a bare number is a BOJ problem.
pub fn crate_name(word: &str) -> String {
    match word.parse::<u32>() {
        Ok(number) => format!("boj{number}"),
        Err(_) => word.to_string(),
    }
}

impl Workspace {
    /// The folder that `scripts/verify.sh`, or a user, has named in place of the current one.
    pub fn chosen() -> Option<PathBuf> {
        std::env::var_os("JUDGE_WORKSPACE").map(PathBuf::from)
    }

    /// The workspace around the chosen folder, or else around the current one.
    pub fn find() -> Result<Self> {
        let start = std::path::absolute(Self::chosen().unwrap_or(".".into()))?;
        let mut manifests = start.ancestors().map(|folder| folder.join("Cargo.toml"));
        let manifest = manifests
            .find(|path| path.is_file())
            .with_context(|| format!("{} is not inside a Cargo workspace", start.display()))?;
        let metadata = crate::cargo::metadata(&manifest, &["--no-deps"])?;
        Ok(Workspace { metadata })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn manifest(&self) -> PathBuf {
        self.root().join("Cargo.toml")
    }

    /// The names of all problems, in natural order.
    pub fn names(&self) -> Vec<&str> {
        let problems = self.metadata.packages.iter().filter(|package| Problem::is(package));
        let names = problems.map(|package| package.name.as_str());
        names.sorted_by(|a, b| natord::compare(a, b)).collect()
    }

    /// The package of the problem that a user names.
    pub fn package(&self, word: &str) -> Result<&Package> {
        let name = crate_name(word);
        let mut packages = self.metadata.packages.iter();
        let found = packages.find(|package| package.name == name && Problem::is(package));
        found.ok_or_else(|| {
            let names = self.names().into_iter();
            let nearest = names.sorted_by_key(|other| strsim::damerau_levenshtein(other, &name));
            match nearest.take(3).join(", ").as_str() {
                "" => anyhow!("no problem is named {name:?}; this workspace has none yet"),
                nearest => anyhow!("no problem is named {name:?}; the nearest are {nearest}"),
            }
        })
    }

    pub fn problem(&self, word: &str) -> Result<Problem> {
        Problem::new(&self.metadata, self.package(word)?)
    }
}
