//! Finds out which files a build reads: beforehand by a guess, and afterwards from the compiler.

use crate::problem::is_source;
use crate::text;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Who wrote a rule for `make`. Both put a backslash before a space in a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Cargo and rustc.
    Rust,
    /// GCC and Clang, which also escape `#` and `$`, and break long lines.
    C,
}

/// The files that the first rule in `rule_file` depends on. A relative path counts from `folder`.
pub fn listed_in(rule_file: &Path, dialect: Dialect, folder: &Path) -> Option<Vec<PathBuf>> {
    let rule = fs::read(rule_file).ok()?;
    let names = prerequisites(&text::decode(&rule), dialect)?;
    Some(names.into_iter().map(|name| folder.join(name)).collect())
}

fn prerequisites(rule: &str, dialect: Dialect) -> Option<Vec<String>> {
    // No path holds a NUL, so that can stand for the spaces within paths.
    let mut rule = rule.replace("\r\n", "\n").replace("\\ ", "\0");
    if dialect == Dialect::C {
        rule = rule.replace("\\\n", " ").replace("\\#", "#").replace("$$", "$");
    }
    let (_target, names) = rule.lines().next()?.split_once(": ")?;
    let names = names.split(' ').filter(|name| !name.is_empty());
    Some(names.map(|name| name.replace('\0', " ")).collect())
}

/// The files under a folder, less the hidden ones.
pub fn under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    under_except(folder, |_| false)
}

/// The same, and less each file or folder that `is_left_out`.
pub fn under_except<F: Fn(&Path) -> bool>(
    folder: &Path,
    is_left_out: F,
) -> impl Iterator<Item = PathBuf> + use<F> {
    let is_shown = move |entry: &walkdir::DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && !is_left_out(entry.path())
    };
    let entries = walkdir::WalkDir::new(folder).follow_links(true).into_iter();
    let entries = entries.filter_entry(is_shown).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// The paths that a build script has named with `rerun-if-changed`. Cargo keeps what the script
/// printed near its `OUT_DIR`, in a file whose name differs between versions.
pub fn named_by_script(out_dir: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for file in under_except(&out_dir.with_file_name(""), |path| path == out_dir) {
        let printed = fs::read_to_string(file).unwrap_or_default();
        let orders = printed.lines().filter_map(|line| line.trim().strip_prefix("cargo:"));
        let orders = orders.map(|order| order.trim_start_matches(':'));
        let names = orders.filter_map(|order| order.strip_prefix("rerun-if-changed="));
        paths.extend(names.map(PathBuf::from));
    }
    paths
}

/// A C or C++ file, and every place where one of its headers is or could appear: beside the file
/// that includes it, and in each of `folders`.
pub fn with_headers(file: &Path, folders: &[&Path]) -> Vec<PathBuf> {
    reachable(file, |includer, source| {
        let beside = includer.with_file_name("");
        let places = [&[beside.as_path()], folders].concat();
        let headers = source.lines().filter_map(included_name);
        headers.flat_map(|name| places.iter().map(move |place| place.join(name))).collect()
    })
}

/// `testlib.h`, for `#include "testlib.h"`.
fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// A script, and the source files that it seems to load. For `import lib.geometry` in `check.py`
/// that is `lib/geometry.py`, and for `. ./common.sh` it is `common.sh`.
pub fn with_modules(script: &Path) -> Vec<PathBuf> {
    reachable(script, |script, source| {
        let ending = script.extension().unwrap_or_default();
        let words = source.split(|c: char| !c.is_alphanumeric() && !"_-./".contains(c));
        let words: BTreeSet<_> = words.map(|word| word.trim_start_matches('/')).collect();
        let meanings = words.into_iter().filter(|word| !word.is_empty()).flat_map(|word| {
            let module = word.trim_start_matches(['.', '/']).replace('.', "/");
            [word.into(), Path::new(&module).with_extension(ending)]
        });
        let files = meanings.map(|name| script.with_file_name("").join(name));
        let files = files.filter(|file| is_source(file) && file.is_file());
        files.filter_map(|file| file.canonicalize().ok()).collect()
    })
}

/// `first`, and all that `mentions` finds in its text, in the texts of those, and so on.
fn reachable(first: &Path, mentions: impl Fn(&Path, &str) -> Vec<PathBuf>) -> Vec<PathBuf> {
    let mut found = BTreeSet::new();
    // A file may be reached by endlessly many paths, as `../a/../a/x.h`. It is read once.
    let mut opened = BTreeSet::new();
    let mut waiting = vec![first.to_path_buf()];
    while let Some(file) = waiting.pop() {
        if file.is_file() && file.canonicalize().is_ok_and(|real| opened.insert(real)) {
            let source = fs::read(&file).unwrap_or_default();
            waiting.extend(mentions(&file, &text::decode(&source)));
        }
        found.insert(file);
    }
    found.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::{Dialect, prerequisites};

    #[test]
    fn only_a_plain_space_parts_two_paths() {
        let rule = "out: /a\u{3000}b/c\\ d.h \\\n /e\\#$$.h\n";
        assert_eq!(prerequisites(rule, Dialect::C).unwrap(), ["/a\u{3000}b/c d.h", "/e#$.h"]);
    }

    #[test]
    fn a_windows_path_keeps_its_colon_and_its_backslashes() {
        let rule = "C:\\out.exe: C:\\my\\ work\\$$.rs\r\n\r\nC:\\other.rs:\r\n";
        assert_eq!(prerequisites(rule, Dialect::Rust).unwrap(), ["C:\\my work\\$$.rs"]);
    }
}
