//! Adds fixtures, and never overwrites one.

use super::cases::{self, Answers, LIMITS_ONLY};
use crate::text;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

fn is_free(folder: &Path, name: &str) -> bool {
    let taken = |ending| folder.join(format!("{name}.{ending}")).symlink_metadata().is_ok();
    !["in", "out", "ans", "in.txt", "out.txt"].into_iter().any(taken)
}

pub fn check_free(folder: &Path, name: &str) -> Result<()> {
    let plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    ensure!(
        plain && name.len() <= 200,
        "{name:?} cannot name a fixture: use letters, digits, - and _"
    );
    ensure!(is_free(folder, name), "the fixture {} exists already", folder.join(name).display());
    Ok(())
}

/// The name under which an input is judged on time, memory and crashes alone.
pub fn limits_name(name: &str) -> String {
    format!("{}{LIMITS_ONLY}", name.strip_suffix(LIMITS_ONLY).unwrap_or(name))
}

/// `sample-1`, `sample-2` and so on, less those that are taken.
pub fn free_names(folder: &Path) -> impl Iterator<Item = String> {
    let names = (1..).map(|number| format!("sample-{number}"));
    names.filter(|name| is_free(folder, name) && is_free(folder, &limits_name(name)))
}

/// Writes both files or neither, and gives their paths.
pub fn add(folder: &Path, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Vec<PathBuf>> {
    let stage = |(ending, contents): (&str, &[u8])| -> Result<_> {
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(contents)?;
        Ok((file, folder.join(format!("{name}.{ending}"))))
    };
    let mut written = Vec::new();
    let mut write = || -> Result<()> {
        fs::create_dir_all(folder)?;
        let parts = [("in", input)].into_iter().chain(answer.map(|answer| ("out", answer)));
        for (file, path) in parts.map(stage).collect::<Result<Vec<_>>>()? {
            file.persist_noclobber(&path)?;
            written.push(path);
        }
        Ok(())
    };
    write()
        .inspect_err(|_| written.iter().for_each(|path| drop(fs::remove_file(path))))
        .with_context(|| format!("cannot write the fixture {}", folder.join(name).display()))?;
    Ok(written)
}

/// How a case that is offered stands to those that are there.
#[derive(Debug, PartialEq)]
pub enum Novelty {
    New,
    /// The case of this name is the same.
    Known(String),
    /// The case of this name has the same input, and another answer.
    Contradicts(String),
}

/// The cases in a folder, by the fingerprint of their input.
#[derive(Default)]
pub struct Known(HashMap<u64, (String, Option<u64>)>);

impl Known {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let mut known = Known::default();
        if folder.exists() {
            for case in cases::scan(folder, Answers::Optional)?.cases {
                let answer = case.answer.as_deref().map(text::read).transpose()?;
                known.note(&case.name, &text::read(&case.input)?, answer.as_deref());
            }
        }
        Ok(known)
    }

    pub fn note(&mut self, name: &str, input: &[u8], answer: Option<&[u8]>) {
        let (input, answer) = (text::fingerprint(input), answer.map(text::fingerprint));
        if answer.is_some() || !self.0.contains_key(&input) {
            self.0.insert(input, (name.into(), answer));
        }
    }

    /// An answer to an input that had none is new.
    pub fn novelty(&self, input: &[u8], answer: Option<&[u8]>) -> Novelty {
        let known = (!self.0.is_empty()).then(|| self.0.get(&text::fingerprint(input))).flatten();
        match known {
            Some((name, own)) if answer.is_none() || *own == answer.map(text::fingerprint) => {
                Novelty::Known(name.clone())
            }
            Some((name, Some(_))) => Novelty::Contradicts(name.clone()),
            _ => Novelty::New,
        }
    }
}
