//! Finds the inputs under a folder, and pairs each with its answer.

use super::layouts::{Listing, Role};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How the name of a case ends that has no answer, and is judged on time, memory and crashes alone.
pub const LIMITS_ONLY: &str = ".limits";

#[derive(Clone, Debug)]
pub struct Case {
    /// Its name within its folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    Required,
    /// An interactor needs none.
    Optional,
}

/// A file that should be part of a case, and is not.
#[derive(Debug)]
pub struct Fault {
    /// The name of that case.
    pub case: String,
    pub path: PathBuf,
    /// What is wrong. It starts with the file's path from the folder that was scanned.
    pub message: String,
}

impl Fault {
    fn new(case: &str, file: &File, complaint: String) -> Self {
        let message = format!("{} {complaint}", file.relative);
        Fault { case: case.into(), path: file.path.clone(), message }
    }
}

/// All that a folder holds.
#[derive(Default)]
pub struct Scan {
    /// In natural order: `2` before `10`.
    pub cases: Vec<Case>,
    pub faults: Vec<Fault>,
    /// The files that only look like cases.
    pub decoys: Vec<String>,
    /// The files with other names.
    pub others: Vec<String>,
}

/// The cases under `folder`. An unpaired file is an error, since it would go unjudged.
pub fn find(folder: &Path, answers: Answers) -> Result<Vec<Case>> {
    let Scan { cases, faults, .. } = scan(folder, answers)?;
    if let Some(fault) = faults.first() {
        bail!("{}{}", folder.join("").display(), fault.message);
    }
    Ok(cases)
}

/// Like [`find`], but a missing folder has no cases. Git does not keep an empty one.
pub fn find_if_present(folder: &Path, answers: Answers) -> Result<Vec<Case>> {
    if folder.exists() { find(folder, answers) } else { Ok(Vec::new()) }
}

pub fn scan(folder: &Path, answers: Answers) -> Result<Scan> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let files = files(folder)?;
    let listing = Listing::new(files.iter().map(|file| file.relative.as_str()));
    let mut scan = Scan::default();
    let mut parts: BTreeMap<String, [Vec<&File>; 2]> = BTreeMap::new();
    for file in &files {
        match listing.classify(&file.relative) {
            None => scan.others.push(file.relative.clone()),
            Some(_) if listing.is_decoy(&file.relative) => scan.decoys.push(file.relative.clone()),
            Some((name, _)) if !file.is_plain => {
                scan.faults.push(Fault::new(&name, file, "is not a plain file".into()))
            }
            Some((name, role)) => parts.entry(name).or_default()[role as usize].push(file),
        }
    }
    for (name, pair) in parts {
        let may_lack_answer = answers == Answers::Optional || name.ends_with(LIMITS_ONLY);
        match (&pair[Role::Input as usize][..], &pair[Role::Answer as usize][..]) {
            ([one, other, ..], _) | (_, [one, other, ..]) => {
                let complaint =
                    format!("and {} are the same part of one case: keep one", other.relative);
                scan.faults.push(Fault::new(&name, one, complaint));
            }
            ([input], []) if !may_lack_answer => {
                let complaint = format!("has no answer file, such as {name}.out");
                scan.faults.push(Fault::new(&name, input, complaint));
            }
            ([input], answer) => {
                let answer = answer.first().map(|file| file.path.clone());
                scan.cases.push(Case { name, input: input.path.clone(), answer });
            }
            ([], [answer]) => {
                let complaint = format!("has no input file, such as {name}.in");
                scan.faults.push(Fault::new(&name, answer, complaint));
            }
            ([], []) => {}
        }
    }
    scan.cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(scan)
}

struct File {
    relative: String,
    path: PathBuf,
    is_plain: bool,
}

/// All but the hidden ones, with links followed. A link that leads nowhere is no plain file.
fn files(folder: &Path) -> Result<Vec<File>> {
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(wanted) {
        let (is_plain, path) = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => (entry.file_type().is_file(), entry.into_path()),
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => (false, link.into()),
                None => Err(error).with_context(|| format!("cannot read {}", folder.display()))?,
            },
        };
        let relative =
            path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).join("/");
        files.push(File { relative, path, is_plain });
    }
    files.sort_by(|a, b| a.relative.cmp(&b.relative));
    Ok(files)
}
