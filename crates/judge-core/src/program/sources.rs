//! What a program was made from. Content decides whether it is fresh; a modification time never does.

use crate::text;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Files, each with a hash of its content.
///
/// A file that was missing has no hash. It counts too, since its coming would change the program:
/// a header that hides another one, say.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Sources(BTreeMap<PathBuf, Option<u64>>);

fn content_hash(file: &Path) -> Option<u64> {
    // A pipe would never end.
    if !file.is_file() {
        return None;
    }
    fs::read(file).ok().map(text::hash)
}

impl Sources {
    /// These files as they are now.
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut sources = Sources::default();
        sources.add(files);
        sources
    }

    /// Adds, as they are now, the files that are not here yet.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            self.0.entry(file).or_insert_with_key(|file| content_hash(file));
        }
    }

    pub fn merge(&mut self, other: &Sources) {
        self.0.extend(other.0.clone());
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    pub fn has(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    /// These files as they were when this was taken. One that was not taken then is added as it is now.
    pub fn select(&self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let with_hash = |file: PathBuf| {
            let hash = self.0.get(&file).copied().unwrap_or_else(|| content_hash(&file));
            (file, hash)
        };
        Sources(files.into_iter().map(with_hash).collect())
    }

    /// Whether every file still has its content.
    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(file, hash)| content_hash(file) == *hash)
    }

    /// Whether a snapshot shows every file with the same content.
    fn agree_with(&self, snapshot: &Sources) -> bool {
        self.0.iter().all(|(file, hash)| snapshot.0.get(file) == Some(hash))
    }
}

/// What is kept of one build.
#[derive(Default, Deserialize, Serialize)]
pub struct Record {
    pub sources: Sources,
    /// A hash of the file that was made, if that is sure to have been made from just this content.
    product: Option<u64>,
}

impl Record {
    /// `before` was taken before the build, and `read` is what the compiler says that it has read.
    ///
    /// If one of those files changed during the build, or was not known before it, the record vouches
    /// for nothing. The next build then knows the file, and is made anew.
    pub fn after_build(before: &Sources, read: Vec<PathBuf>, product: &Path) -> Self {
        let is_sure = Sources::of(read.clone()).agree_with(before);
        let product = if is_sure { content_hash(product) } else { None };
        Record { sources: before.select(read), product }
    }

    /// A record that only says which files to look at.
    pub fn of_sources(sources: Sources) -> Self {
        Record { sources, product: None }
    }

    /// Whether the file `product` was made from the content that this snapshot shows.
    pub fn vouches_for(&self, product: &Path, snapshot: &Sources) -> bool {
        self.product.is_some()
            && self.sources.agree_with(snapshot)
            && content_hash(product) == self.product
    }

    /// A record that is missing or damaged vouches for nothing.
    pub fn load(file: &Path) -> Self {
        let json = fs::read(file).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        // JSON cannot hold a path that is not UTF-8. Such a program is built every time.
        let json = serde_json::to_vec(self).unwrap_or_default();
        if fs::read(file).is_ok_and(|kept| kept == json) {
            return Ok(());
        }
        fs::create_dir_all(file.with_file_name(""))
            .and_then(|()| fs::write(file, json))
            .with_context(|| format!("cannot write {}", file.display()))
    }
}
