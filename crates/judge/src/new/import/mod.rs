//! Reads a problem's samples and limits from what a user has saved.

mod archive;
pub mod companion;
mod page;

use anyhow::{Context, Result, bail, ensure};
use problem_kit::cases::{self, Case};
use problem_kit::text;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use tempfile::TempDir;

/// The largest page, and the largest JSON file or request.
const PAGE_LIMIT: usize = 16 << 20;
pub const JSON_LIMIT: usize = 64 << 20;

const INTERACTIVE: &str = "this problem is interactive: `verify` cannot judge it";

/// What a source tells of a problem. Text that it lacks is empty.
#[derive(Default)]
pub struct Import {
    pub title: String,
    pub url: String,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    pub cases: Vec<Case>,
    /// What the user should know.
    pub notes: Vec<String>,
    /// Holds the cases' files, unless they were files already.
    scratch: Option<TempDir>,
}

impl Import {
    pub fn from_path(path: &Path) -> Result<Self> {
        read(path).with_context(|| format!("cannot import {}", path.display()))
    }

    fn add_samples(&mut self, samples: impl IntoIterator<Item = [String; 2]>) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        for (number, [input, answer]) in (1..).zip(samples) {
            fs::write(scratch.path().join(format!("sample-{number}.in")), input)?;
            fs::write(scratch.path().join(format!("sample-{number}.out")), answer)?;
        }
        self.cases = cases::find(scratch.path())?;
        self.scratch = Some(scratch);
        Ok(())
    }
}

/// A limit, if it is a usable one.
fn limit(value: f64) -> Option<u32> {
    (1.0..=f64::from(u32::MAX)).contains(&value).then(|| value.round() as u32)
}

fn read(path: &Path) -> Result<Import> {
    if path.is_dir() {
        return folder(path);
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(JSON_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.starts_with(b"PK") {
        let scratch = tempfile::tempdir()?;
        archive::unpack(file, scratch.path())?;
        let inside = format!("{}{}", scratch.path().display(), std::path::MAIN_SEPARATOR);
        let import = folder(scratch.path())
            .map_err(|error| anyhow::anyhow!(format!("{error:#}").replace(&inside, "")))?;
        return Ok(Import { scratch: Some(scratch), ..import });
    }
    ensure!(bytes.len() <= JSON_LIMIT, "it is larger than {} MiB", JSON_LIMIT >> 20);
    let text = text::decode(&bytes).context("it is not a zip, nor text in UTF-8 or UTF-16")?;
    match text.trim_start().chars().next() {
        Some('{') => companion::read(text.trim_end_matches(['\x1A', '\r', '\n'])),
        Some('<') if bytes.len() > PAGE_LIMIT => {
            bail!("a page may be at most {} MiB", PAGE_LIMIT >> 20)
        }
        Some('<') => page::read(&text),
        _ if text.contains("MIME-Version:") => {
            bail!("it is a single-file web archive: save the page as HTML")
        }
        _ => bail!("it is not a saved BOJ page, Competitive Companion's JSON, a zip or a folder"),
    }
}

fn folder(path: &Path) -> Result<Import> {
    let cases = cases::find(path)?;
    ensure!(!cases.is_empty(), "it holds no cases, such as NAME.in and NAME.out");
    Ok(Import { cases, ..Import::default() })
}
