//! Where this tool was built from. A new workspace takes io-util and problem-kit from the same place.

use crate::files;
use std::env;
use std::path::{Path, PathBuf};

pub enum Origin {
    /// What `cargo install --git` was given, and the commit that it took.
    Git { url: String, commit: String },
    /// A clone, or any other folder.
    Folder(PathBuf),
    /// A `.crate` file, which holds the tool without the rest of its repository.
    Package,
}

/// The build script sets these for a checkout of Cargo's own.
const GIT_URL: Option<&str> = option_env!("JUDGE_GIT_URL");
const GIT_COMMIT: Option<&str> = option_env!("JUDGE_GIT_COMMIT");
const CRATE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn source_root() -> PathBuf {
    Path::new(CRATE_FOLDER).ancestors().nth(2).unwrap_or(Path::new(CRATE_FOLDER)).into()
}

/// A `.crate` file unpacks to a folder such as `judge-0.1.0`. The name decides, since a clone may be gone.
fn is_in_a_clone(crate_folder: &str) -> bool {
    Path::new(crate_folder).ends_with("crates/judge")
}

/// The URL as it was typed, from the list that `cargo install` keeps beside its `bin` folder. It is
/// better than the build script's: under `net.git-fetch-with-cli`, that one has lost its user name and
/// its `.git`. But a tool that was copied elsewhere has no such list.
fn installed_url(commit: &str) -> Option<String> {
    let tool = env::current_exe().ok()?.canonicalize().ok()?;
    let list = files::read_toml(&tool.parent()?.with_file_name(".crates.toml")).ok()?;
    let mut packages = list.get("v1")?.as_table()?.iter();
    packages.find_map(|(package, _)| url_in(package, commit)).map(String::from)
}

/// An installed package is listed as `judge 0.1.0 (git+URL?branch=main#COMMIT)`.
fn url_in<'a>(package: &'a str, commit: &str) -> Option<&'a str> {
    let (_version, source) = package.strip_prefix("judge ")?.split_once(" (git+")?;
    source.strip_suffix(&format!("#{commit})"))?.split('?').next()
}

impl Origin {
    pub fn of_this_tool() -> Self {
        match GIT_URL.zip(GIT_COMMIT) {
            Some((url, commit)) => {
                let url = installed_url(commit).unwrap_or(url.into());
                Origin::Git { url, commit: commit.into() }
            }
            None if is_in_a_clone(CRATE_FOLDER) => Origin::Folder(source_root()),
            None => Origin::Package,
        }
    }

    /// The clone, if this is `cargo judge` and not an installed tool.
    pub fn clone_that_cargo_runs() -> Option<PathBuf> {
        env::var_os("CARGO_MANIFEST_DIR")
            .filter(|folder| folder == CRATE_FOLDER)
            .map(|_| source_root())
    }
}

#[test]
fn the_url_is_that_of_this_tool_at_this_commit() {
    let package = "judge 0.1.0 (git+ssh://git@example.com/oj.git?branch=main#abc)";
    assert_eq!(url_in(package, "abc"), Some("ssh://git@example.com/oj.git"));
    assert_eq!(url_in(package, "def"), None);
    assert_eq!(url_in(&package.replace("judge", "judge-two"), "abc"), None);
}

#[test]
fn an_unpacked_crate_is_no_clone() {
    assert!(is_in_a_clone(CRATE_FOLDER));
    assert!(!is_in_a_clone("/home/me/crates/judge-0.1.0"));
}
