//! Where this tool was built from. A new workspace takes io-util and problem-kit from the same place.

use std::env;
use std::path::{Path, PathBuf};

pub enum Origin {
    /// What `cargo install --git` was given, and the commit that it took.
    Git { url: String, commit: String },
    /// A clone, or any other folder.
    Folder(PathBuf),
}

/// The build script sets these for a checkout of Cargo's own.
const GIT_URL: Option<&str> = option_env!("JUDGE_GIT_URL");
const GIT_COMMIT: Option<&str> = option_env!("JUDGE_GIT_COMMIT");
const CRATE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn source_root() -> PathBuf {
    Path::new(CRATE_FOLDER).ancestors().nth(2).unwrap_or(Path::new(CRATE_FOLDER)).into()
}

impl Origin {
    pub fn of_this_tool() -> Self {
        match GIT_URL.zip(GIT_COMMIT) {
            Some((url, commit)) => Origin::Git { url: url.into(), commit: commit.into() },
            None => Origin::Folder(source_root()),
        }
    }

    /// The clone, if this is `cargo judge` and not an installed tool.
    pub fn clone_that_cargo_runs() -> Option<PathBuf> {
        env::var_os("CARGO_MANIFEST_DIR")
            .filter(|folder| folder == CRATE_FOLDER)
            .map(|_| source_root())
    }
}
