//! Finds the workspace and the problems in it.

use super::member::Problem;
use crate::run::{environment, tool};
use anyhow::Result;
use cargo_metadata::{DependencyKind, Metadata, Package};
use itertools::Itertools;
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// The folder in which problems are put away, out of Cargo's sight.
pub const ARCHIVE: &str = "archive";

#[derive(Clone)]
pub struct Workspace {
    /// The members alone, without their dependencies.
    pub metadata: Metadata,
}

/// A Cargo command in this folder, whose toolchain and configuration then apply.
pub fn cargo(folder: &Path, subcommand: &str) -> Command {
    let path = |name| path::absolute(env::var_os(name)?).ok();
    let mut command =
        Command::new(path("CARGO").filter(|cargo| cargo.exists()).unwrap_or("cargo".into()));
    // These count from our folder, not from the one that Cargo runs in.
    for name in ["CARGO_TARGET_DIR", "CARGO_HOME"] {
        command.envs(path(name).map(|folder| (name, folder)));
    }
    environment::forget(&mut command, environment::describes_us);
    command.current_dir(folder).args([subcommand, "--quiet", "--color=never"]);
    command
}

fn metadata(folder: &Path, flags: &[&str]) -> Result<Metadata> {
    let json = tool::stdout(cargo(folder, "metadata").arg("--format-version=1").args(flags))?;
    Ok(serde_json::from_slice(&json)?)
}

/// Why [`Workspace::around`] found none.
#[derive(Debug)]
pub enum NoWorkspace {
    /// There is no manifest in this folder, or above it.
    NoManifest(PathBuf),
    /// Cargo could not read the nearest manifest.
    Unreadable(anyhow::Error),
}

impl From<NoWorkspace> for anyhow::Error {
    fn from(why: NoWorkspace) -> Self {
        match why {
            NoWorkspace::NoManifest(folder) => {
                anyhow::anyhow!("{} is not inside a Cargo workspace", folder.display())
            }
            NoWorkspace::Unreadable(error) => error,
        }
    }
}

fn folders_linked_by(package: &Package) -> impl Iterator<Item = &Path> {
    let needed = package.dependencies.iter().filter(|it| it.kind != DependencyKind::Development);
    needed.filter_map(|dependency| Some(dependency.path.as_ref()?.as_std_path()))
}

/// The names of the folders in a folder, less the hidden ones. A link that leads nowhere counts.
pub fn folders_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let folders = entries.filter(|entry| !entry.path().is_file());
    let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| !name.starts_with('.')).sorted().collect()
}

impl Workspace {
    pub fn around(folder: &Path) -> Result<Self, NoWorkspace> {
        let start =
            path::absolute(folder).map_err(|error| NoWorkspace::Unreadable(error.into()))?;
        // A template may have a manifest, and yet be no member.
        let manifests = start.ancestors().filter(|folder| folder.join("Cargo.toml").is_file());
        let found =
            manifests.map(|folder| metadata(folder, &["--no-deps"])).find_or_first(Result::is_ok);
        match found {
            Some(Ok(metadata)) => Ok(Workspace { metadata }),
            Some(Err(error)) => Err(NoWorkspace::Unreadable(error)),
            None => Err(NoWorkspace::NoManifest(start)),
        }
    }

    /// With every dependency for this platform. Cargo would otherwise download those of all.
    pub fn resolve(&self) -> Result<Metadata> {
        let host = self.ask_rustc("host-tuple")?;
        metadata(self.root(), &["--filter-platform", &host])
    }

    /// The folder of the toolchain that rustup picks in this workspace.
    pub fn sysroot(&self) -> Result<PathBuf> {
        self.ask_rustc("sysroot").map(PathBuf::from)
    }

    fn ask_rustc(&self, question: &str) -> Result<String> {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let answer = tool::stdout(rustc.current_dir(self.root()).args(["--print", question]))?;
        Ok(crate::text::decode(&answer).trim().into())
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Where we keep what we build or find, under Cargo's own target folder.
    pub fn own_folder(&self) -> PathBuf {
        self.metadata.target_directory.join("judge").into()
    }

    /// A package, and the members that its binary depends on, however indirectly.
    pub fn members_behind<'a>(&'a self, package: &'a Package) -> Vec<&'a Package> {
        let mut found = vec![package];
        let mut done = 0;
        while let Some(&next) = found.get(done) {
            for folder in folders_linked_by(next) {
                let mut members = self.metadata.packages.iter();
                let member = members.find(|member| Problem::folder_of(member) == folder);
                found.extend(member.filter(|member| found.iter().all(|it| it.id != member.id)));
            }
            done += 1;
        }
        found
    }

    /// The folders of those members, and of the crates that they take from other folders.
    pub fn crate_folders<'a>(&'a self, package: &'a Package) -> Vec<&'a Path> {
        let linked = self.members_behind(package).into_iter().flat_map(folders_linked_by);
        [Problem::folder_of(package)].into_iter().chain(linked).unique().collect()
    }

    /// The packages that are problems, in natural order.
    pub fn problems(&self) -> Vec<&Package> {
        let problems = self.metadata.packages.iter().filter(|package| Problem::is(package));
        problems.sorted_by(|a, b| natord::compare(&a.name, &b.name)).collect()
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        let mut packages = self.metadata.packages.iter();
        packages.find(|package| package.name == name && Problem::is(package))
    }

    fn archived_crates(&self) -> PathBuf {
        self.root().join(ARCHIVE).join("crates")
    }

    /// The names of the problems that are put away.
    pub fn archived(&self) -> Vec<String> {
        folders_in(&self.archived_crates())
    }

    pub fn is_archived(&self, name: &str) -> bool {
        let is_plain = Path::new(name).file_name().is_some_and(|own| own == name);
        let place = self.archived_crates().join(name);
        is_plain && (place.is_dir() || place.is_symlink())
    }

    /// A crate that is a relative link was moved as it is, so the link still counts from `crates`.
    pub fn archived_manifest(&self, name: &str) -> PathBuf {
        let place = self.archived_crates().join(name);
        let linked = place.read_link().map(|target| self.root().join("crates").join(target));
        linked.unwrap_or(place).join("Cargo.toml")
    }

    pub fn problem(&self, package: &Package) -> Result<Problem> {
        Problem::new(&self.metadata, package)
    }
}
