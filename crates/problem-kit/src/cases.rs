//! Finds pairs of input and answer files.
//!
//! | Input | Answer | Case name |
//! |---|---|---|
//! | `NAME.in` | `NAME.out` or `NAME.ans` | `NAME` |
//! | `01` | `01.a` | `01` |
//! | `input/input0.txt` | `output/output0.txt` | `input0` |
//! | `input.txt`, `input1.txt` | `output.txt`, `output1.txt` | `input`, `input1` |
//!
//! Subfolders are searched, and become part of the name. Hidden files and files with other names
//! are passed over.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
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

#[derive(Clone, Copy)]
enum Role {
    Input,
    Answer,
}

/// The cases under `folder`, in natural order (`2` before `10`). An unpaired file is an error.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let mut pairs: BTreeMap<String, [Option<PathBuf>; 2]> = BTreeMap::new();
    for (relative, entry) in files(folder)? {
        let (is_plain, path) = (entry.file_type().is_file(), entry.into_path());
        let Some((name, role)) = classify(&relative, &path) else {
            continue;
        };
        ensure!(is_plain, "{} is not a plain file", path.display());
        let slot = &mut pairs.entry(name).or_default()[role as usize];
        if let Some(other) = slot {
            let (other, path) = (other.display(), path.display());
            bail!("{other} and {path} are the same part of one case: keep one");
        }
        *slot = Some(path);
    }
    let mut cases = Vec::new();
    for (name, pair) in pairs {
        match pair {
            [Some(input), Some(answer)] => cases.push(Case { name, input, answer }),
            [Some(input), None] => {
                bail!("{} has no answer file, such as {name}.out", input.display())
            }
            [None, answer] => {
                let answer = answer.unwrap_or_default();
                bail!("{} has no input file, such as {name}.in", answer.display())
            }
        }
    }
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

/// Like [`find`], but a missing folder has no cases. Git does not keep an empty one.
pub fn find_if_present(folder: &Path) -> Result<Vec<Case>> {
    if folder.exists() { find(folder) } else { Ok(Vec::new()) }
}

/// Each file, and its path from `folder` with `/` between the parts.
fn files(folder: &Path) -> Result<Vec<(String, walkdir::DirEntry)>> {
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(folder).follow_links(true);
    for entry in walk.into_iter().filter_entry(wanted) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        if !entry.file_type().is_dir() {
            let parts = entry.path().strip_prefix(folder)?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            files.push((parts.join("/"), entry));
        }
    }
    // An ICPC package also has inputs that are there to test its validators.
    if files.iter().any(|(name, _)| in_folder(name, &["/data/sample/", "/data/secret/"])) {
        let others = ["/invalid_input", "/invalid_output", "/valid_output/"];
        files.retain(|(name, _)| !in_folder(name, &others));
    }
    Ok(files)
}

fn in_folder(relative: &str, folders: &[&str]) -> bool {
    let path = format!("/{relative}");
    folders.iter().any(|folder| path.contains(folder))
}

/// The case that a file belongs to, and as what.
fn classify(relative: &str, path: &Path) -> Option<(String, Role)> {
    let (folder, file) = relative.split_at(relative.rfind('/').map_or(0, |slash| slash + 1));
    let lower = file.to_ascii_lowercase();
    // Notepad adds `.txt` to whatever it saves.
    let bare = lower.strip_suffix(".txt").unwrap_or(&lower);
    let (input, answer) = (Role::Input, Role::Answer);
    for (ending, role) in [(".in", input), (".out", answer), (".ans", answer)] {
        if let Some(stem) = bare.strip_suffix(ending) {
            return Some((format!("{folder}{}", &file[..stem.len()]), role));
        }
    }
    for (word, role) in [("input", input), ("output", answer)] {
        if let Some(number) = bare.strip_prefix(word).filter(|_| bare != lower) {
            let parent = folder.strip_suffix(&format!("{word}/"));
            let parent = parent.filter(|parent| parent.is_empty() || parent.ends_with('/'));
            return Some((format!("{}input{number}", parent.unwrap_or(folder)), role));
        }
    }
    // Polygon's names are numbers. Any other `.a` may be a static library.
    let numeric = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    match file.strip_suffix(".a") {
        Some(stem) if numeric(stem) || path.with_file_name(stem).is_file() => {
            Some((format!("{folder}{stem}"), answer))
        }
        None if numeric(file) || path.with_file_name(format!("{file}.a")).is_file() => {
            Some((relative.to_string(), input))
        }
        _ => None,
    }
}
