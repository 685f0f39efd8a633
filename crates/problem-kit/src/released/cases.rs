//! Finds pairs of input and answer files, such as `NAME.in` and `NAME.out`, by the names that
//! archives and packages give them. Subfolders are searched, and become part of a case's name.
//!
//! Kept for earlier releases. `cargo judge verify --cases DIR` judges such a folder.

use anyhow::Result;
use judge_core::problem::cases::{self, Answers};
use std::path::{Path, PathBuf};

/// An input and its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Its name within its folder.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// The answer file.
    pub answer: PathBuf,
}

/// The cases under `folder`, in natural order (`2` before `10`). An unpaired file is an error,
/// except a `NAME.limits.in`, which is left out.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    cases::find(folder, Answers::Required).map(answered)
}

/// Like [`find`], but a missing folder has no cases. Git does not keep an empty one.
pub fn find_if_present(folder: &Path) -> Result<Vec<Case>> {
    cases::find_if_present(folder, Answers::Required).map(answered)
}

fn answered(cases: Vec<cases::Case>) -> Vec<Case> {
    let pair = |cases::Case { name, input, answer }| Some(Case { name, input, answer: answer? });
    cases.into_iter().filter_map(pair).collect()
}
