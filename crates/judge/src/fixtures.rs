//! Adds fixtures, and never overwrites one.

use anyhow::{Context, Result, ensure};
use problem_kit::cases::{self, Case};
use problem_kit::text;
use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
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

/// The offered cases whose input no fixture has, and those that contradict a fixture.
pub fn missing<'a>(folder: &Path, offered: &'a [Case]) -> Result<(Vec<&'a Case>, Vec<&'a Case>)> {
    let fixtures = cases::find_if_present(folder)?;
    if fixtures.is_empty() || offered.is_empty() {
        return Ok((offered.iter().collect(), Vec::new()));
    }
    let hasher = RandomState::new();
    let digest = |path: &Path| -> Result<u64> {
        let text = text::tidy(&text::read(path)?);
        let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
        Ok(hasher.hash_one(lines.map(<[u8]>::trim_ascii_end).collect::<Vec<_>>()))
    };
    let pair = |case: &Case| Ok((digest(&case.input)?, digest(&case.answer)?));
    let known: HashMap<u64, u64> = fixtures.iter().map(pair).collect::<Result<_>>()?;
    let (mut missing, mut conflicts) = (Vec::new(), Vec::new());
    for case in offered {
        let (input, answer) = pair(case)?;
        match known.get(&input) {
            None => missing.push(case),
            Some(&other) => conflicts.extend((other != answer).then_some(case)),
        }
    }
    Ok((missing, conflicts))
}
