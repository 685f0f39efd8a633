//! Adds fixtures, and never overwrites one.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub fn is_free(folder: &Path, name: &str) -> bool {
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

/// Writes both files or neither.
pub fn add(folder: &Path, name: &str, input: impl Read, answer: impl Read) -> Result<()> {
    let stage = |mut contents: Box<dyn Read + '_>| {
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        io::copy(&mut contents, &mut file).map(|_| file)
    };
    let write = || -> Result<()> {
        let _whole = crate::interrupt::defer()?;
        fs::create_dir_all(folder)?;
        let (input, answer) = (stage(Box::new(input))?, stage(Box::new(answer))?);
        let first = folder.join(format!("{name}.in"));
        input.persist_noclobber(&first)?;
        answer
            .persist_noclobber(folder.join(format!("{name}.out")))
            .inspect_err(|_| drop(fs::remove_file(first)))?;
        Ok(())
    };
    write().with_context(|| format!("cannot write the fixture {}", folder.join(name).display()))
}
