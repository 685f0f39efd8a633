//! Reads what a user has saved of a problem. An import runs nothing, and changes no workspace.
//!
//! Each kind of source has a module that gives an `Import`, which `contents` defines. A single file is a
//! BOJ `page`, the JSON of `companion`, or an old solution. A `folder` or a zip holds tests, and may be
//! a package of `kattis`, `polygon` or `testcase` (testcase.ac).
//!
//! A package is known by its description, a file such as `problem.yaml`. A new format needs a module
//! that reads its description, and that file's name in these places:
//!
//! - `folder::package` finds the package, and `folder::read` picks its module.
//! - `is_description` lets the user name that file in place of its folder.
//! - `judge_core::problem::layouts` knows which files are cases, and which folders of a package hold them.

pub mod companion;
mod contents;
mod folder;
mod kattis;
mod page;
mod polygon;
mod testcase;
#[cfg(test)]
mod tests;
mod yaml;

pub use contents::{Data, Import};
pub use testcase::is_clone;

use crate::files::unzip;
use crate::terminal::interrupt;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge_core::problem::cases::Answers;
use judge_core::text;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The largest page, and the largest JSON file or request.
const PAGE_LIMIT: usize = 16 << 20;
pub const JSON_LIMIT: usize = 64 << 20;

/// `name` is the problem's, and `answers` says whether its own settings need them.
pub fn read(path: &Path, name: &str, answers: Answers) -> Result<Import> {
    read_by_kind(path, name, answers).with_context(|| format!("cannot import {}", path.display()))
}

fn read_by_kind(path: &Path, name: &str, answers: Answers) -> Result<Import> {
    if is_clone(path) {
        folder::read(&testcase::folder_in_clone(path, name)?, answers)
    } else if path.is_dir() {
        folder::read(path, answers)
    } else if is_description(path) {
        folder::read(&path.with_file_name("."), answers)
    } else {
        file(path, answers)
    }
}

/// A package's description stands for the folder that it lies in.
fn is_description(path: &Path) -> bool {
    path.is_file() && (path.ends_with(kattis::DESCRIPTION) || path.ends_with(polygon::DESCRIPTION))
}

fn file(path: &Path, answers: Answers) -> Result<Import> {
    let mut bytes = Vec::new();
    interrupt::ending_on_signal(|| {
        File::open(path)?.take(JSON_LIMIT as u64 + 1).read_to_end(&mut bytes)
    })?;
    if bytes.starts_with(b"PK") {
        let unpacked = unzip::unpack(path)?;
        let import = folder::read(unpacked.path(), answers);
        let import = import.map_err(|error| unpacked.name_the_zip(error))?;
        return Ok(Import { _unpacked: Some(unpacked), ..import });
    }
    ensure!(bytes.len() <= JSON_LIMIT, "it is larger than {} MiB", JSON_LIMIT >> 20);
    let text =
        text::decode_whole(&bytes).context("it is not a zip, nor text in UTF-8 or UTF-16")?;
    if path.extension().is_some_and(|ending| ending == "rs") {
        return solution(path, &text);
    }
    match text.trim_start().chars().next() {
        Some('{') => companion::read(text.trim_end_matches(['\x1A', '\r', '\n']).as_bytes()),
        Some('<') if bytes.len() > PAGE_LIMIT => {
            bail!("a page may be at most {} MiB", PAGE_LIMIT >> 20)
        }
        Some('<') => page::read(&text),
        _ if text.contains("MIME-Version:") => {
            bail!("it is a single-file web archive: save the page as HTML")
        }
        _ => bail!(
            "it is not a saved BOJ page, Competitive Companion's JSON, a zip, a folder or an .rs file"
        ),
    }
}

/// A solution of the user's, with the files of its modules.
fn solution(path: &Path, source: &str) -> Result<Import> {
    let mut import = Import { solution: Some(source.as_bytes().into()), ..Import::default() };
    for file in bundler::files_behind(path).into_iter().unique() {
        let inner = file.strip_prefix(path.with_file_name("")).ok().and_then(Path::to_str);
        let inner = inner.filter(|inner| !inner.contains("..") && *inner != "main.rs").with_context(|| {
            format!("it needs {}, which has no place beside src/main.rs: copy that into its folder first", file.display())
        })?;
        import.files.push((format!("src/{}", inner.replace('\\', "/")), Data::File(file.clone())));
    }
    Ok(import)
}
