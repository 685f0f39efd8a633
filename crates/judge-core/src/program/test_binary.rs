//! Holds the binary that `cargo test` has built to the content of its sources.
//!
//! No call of ours is around that build, so the binary has no record. The content of its sources is
//! noted when a test first sees it. Before that, only the system can tell that a file was moved in.

use super::cargo::{self, IO_UTIL, Profile};
use super::freshness::{likely_sources, record_file};
use super::reading;
use super::sources::content_hash;
use crate::problem::{Problem, Workspace};
use crate::text;
use anyhow::Result;
use cargo_metadata::{DependencyKind, Package, Target};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The last binary that was trusted.
#[derive(Deserialize, PartialEq, Serialize)]
struct Seen {
    built: SystemTime,
    /// A hash of each source's path and content.
    sources: BTreeSet<u64>,
}

/// Whether the solution's sources may have changed in a way that Cargo has not built.
pub fn cargo_missed_a_change(
    workspace: &Workspace,
    problem: &Problem,
    binary: &Path,
) -> Result<bool> {
    let solution = problem.solution()?;
    let mut files = likely_sources(workspace, &problem.package, solution);
    if may_read_elsewhere(workspace, &problem.package) {
        // Only a build tells which files those are.
        let built = cargo::solution(workspace, problem, Profile::Checked)?;
        files.extend(built.sources().files().map(PathBuf::from));
    }
    // The path counts from the root, so that two clones that share the binary are compared too.
    let hash = |file: &PathBuf| {
        text::hash((file.strip_prefix(workspace.root()).unwrap_or(file), content_hash(file)))
    };
    let now =
        Seen { built: binary.metadata()?.modified()?, sources: files.iter().map(hash).collect() };
    let record = record_file(workspace, binary).with_extension("seen");
    if let Ok(last) = serde_json::from_slice::<Seen>(&fs::read(&record).unwrap_or_default()) {
        if last.built == now.built {
            return Ok(last != now);
        }
        // The binary is new, but it may be linked to a library that Cargo has left as it was.
        let is_old = |file: &&PathBuf| {
            file.metadata().and_then(|it| it.modified()).is_ok_and(|time| time < last.built)
        };
        if files.iter().filter(is_old).any(|file| !last.sources.contains(&hash(file))) {
            return Ok(true);
        }
    }
    if files.iter().any(|file| is_moved_after(file, binary)) {
        return Ok(true);
    }
    fs::create_dir_all(record.with_file_name(""))?;
    fs::write(record, serde_json::to_vec(&now)?)?;
    Ok(false)
}

/// Whether the build may read a file that is in no member's `src`. Most problems do not, and they
/// are spared a second build.
fn may_read_elsewhere(workspace: &Workspace, package: &Package) -> bool {
    let members = workspace.members_behind(package);
    let is_member = |folder: &Path| members.iter().any(|it| Problem::folder_of(it) == folder);
    let has_outside_crate = |member: &Package| {
        let needed = member.dependencies.iter().filter(|it| it.kind != DependencyKind::Development);
        let mut folders = needed.filter(|it| it.name != IO_UTIL).flat_map(|it| &it.path);
        folders.any(|folder| !is_member(folder.as_std_path()))
    };
    let reads_elsewhere = |member: &Package| {
        let src = Problem::folder_of(member).join("src");
        let is_linked = |it: &&Target| !(it.is_test() || it.is_bench() || it.is_example());
        has_outside_crate(member)
            || member.targets.iter().filter(is_linked).any(|it| !it.src_path.starts_with(&src))
            || reading::under(&src).any(|file| names_a_file(&contents(&file)))
    };
    contents(&workspace.root().join("Cargo.toml")).contains("[patch")
        || members.iter().any(|member| member.name != IO_UTIL && reads_elsewhere(member))
}

fn contents(file: &Path) -> String {
    fs::read_to_string(file).unwrap_or_default()
}

/// Whether Rust code seems to name a file, as `#[path = "../a.rs"]` and `include_str!("../a")` do.
fn names_a_file(code: &str) -> bool {
    let code: String = code.split_whitespace().collect();
    ["[path=", ",path=", "include!", "include_"].iter().any(|sign| code.contains(sign))
}

/// Moving a file, or giving it an old time, does not hide when that was done.
fn is_moved_after(file: &Path, binary: &Path) -> bool {
    let (Ok(file), Ok(binary)) = (file.metadata(), binary.metadata()) else {
        return false;
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (file.ctime(), file.ctime_nsec()) > (binary.mtime(), binary.mtime_nsec())
    }
    #[cfg(not(unix))]
    {
        file.created().ok() > binary.modified().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::names_a_file;

    #[test]
    fn code_that_names_a_file_is_told_from_code_that_does_not() {
        assert!(names_a_file("#[ path = \"../a.rs\" ] mod a;"));
        assert!(names_a_file("#[cfg_attr(unix, path = \"../a.rs\")] mod a;"));
        assert!(names_a_file("std::include! { \"../a.rs\" }"));
        assert!(names_a_file("const A: &[u8] = include_bytes!(\"../a\");"));
        assert!(!names_a_file("let path = vec![0]; // The ends are included."));
    }
}
