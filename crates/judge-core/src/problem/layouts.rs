//! How archives and packages name their test files. docs/verifying.md has the table.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// All files under a folder, each as its path from there with `/` between the parts.
pub struct Listing<'a> {
    files: BTreeSet<&'a str>,
    /// The folder of each package's description, and the only folders in it that hold cases.
    packages: Vec<(&'a str, &'static [&'static str])>,
    has_icpc_data: bool,
    /// The cases that have an input, and no answer under any of the usual names.
    unanswered: BTreeSet<String>,
}

const ENDINGS: [(&str, Role); 3] =
    [(".in", Role::Input), (".out", Role::Answer), (".ans", Role::Answer)];
/// These have other uses too, so `1.sol` is an answer only if `1.in` has no other.
const RARE_ENDINGS: [(&str, Role); 2] = [(".sol", Role::Answer), (".ok", Role::Answer)];
const WORDS: [(&str, Role); 2] = [("input", Role::Input), ("output", Role::Answer)];
const ICPC_DATA: [&str; 2] = ["data/sample/", "data/secret/"];

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn is_under(path: &str, folders: &[&str]) -> bool {
    folders.iter().any(|folder| format!("/{path}").contains(&format!("/{folder}")))
}

impl<'a> Listing<'a> {
    pub fn new(files: impl Iterator<Item = &'a str>) -> Self {
        let files: BTreeSet<_> = files.collect();
        let packages = files.iter().filter_map(|path| match split(path) {
            (folder, "problem.yaml") => Some((folder, &ICPC_DATA[..])),
            (folder, "problem.xml") => Some((folder, &["tests/"][..])),
            _ => None,
        });
        let has_icpc_data = files.iter().any(|path| is_under(path, &ICPC_DATA));
        let packages = packages.collect();
        let mut listing = Listing { packages, has_icpc_data, files, unanswered: BTreeSet::new() };
        listing.unanswered = &listing.cases_with(Role::Input) - &listing.cases_with(Role::Answer);
        listing
    }

    fn cases_with(&self, wanted: Role) -> BTreeSet<String> {
        let parts = self.files.iter().filter_map(|path| self.by_usual_name(path));
        parts.filter(|&(_, role)| role == wanted).map(|(case, _)| case).collect()
    }

    /// Whether a file only looks like part of a case: a package's own tests of its validators, what
    /// its statement shows, or the files that come with a case.
    pub fn is_decoy(&self, path: &str) -> bool {
        let outside_the_cases = |&(package, cases): &(&str, &[&str])| {
            let inner = path.strip_prefix(package).filter(|inner| inner.contains('/'));
            inner.is_some_and(|inner| !cases.iter().any(|folder| inner.starts_with(folder)))
        };
        let for_display = || {
            let stem = path.strip_suffix(".out");
            is_under(path, &ICPC_DATA) && stem.is_some_and(|stem| self.has(&format!("{stem}.ans")))
        };
        let for_validators = ["invalid_input", "invalid_output", "valid_output/"];
        self.packages.iter().any(outside_the_cases)
            || is_under(path, &["files/tests/checker-tests/", "files/tests/validator-tests/"])
            || self.has_icpc_data
                && (is_under(path, &for_validators) || path.contains(".files/") || for_display())
    }

    fn has(&self, path: &str) -> bool {
        self.files.contains(path)
    }

    /// The case that a file belongs to, and as what.
    pub fn classify(&self, path: &str) -> Option<(String, Role)> {
        self.by_usual_name(path).or_else(|| {
            let (folder, file) = split(path);
            let part = self.by_ending(folder, file, &RARE_ENDINGS);
            part.filter(|(case, _)| self.unanswered.contains(case))
        })
    }

    fn by_usual_name(&self, path: &str) -> Option<(String, Role)> {
        let (folder, file) = split(path);
        self.by_ending(folder, file, &ENDINGS)
            .or_else(|| by_word(folder, file))
            .or_else(|| by_folder(folder, file))
            .or_else(|| self.by_number(folder, file))
            .or_else(|| self.by_name_and_word(folder, file))
    }

    /// `NAME.in`, `NAME.in.1`, `NAME.in.2a` and `in/NAME.in`.
    fn by_ending(
        &self,
        folder: &str,
        file: &str,
        endings: &[(&str, Role)],
    ) -> Option<(String, Role)> {
        let lower = file.to_ascii_lowercase();
        // Notepad adds `.txt` to whatever it saves.
        let bare = lower.strip_suffix(".txt").unwrap_or(&lower);
        let number = bare.rfind('.').filter(|&dot| is_numbered(&bare[dot + 1..]));
        let (bare, number) = bare.split_at(number.unwrap_or(bare.len()));
        let &(ending, role) = endings.iter().find(|(ending, _)| bare.ends_with(ending))?;
        let stem = &file[..bare.len() - ending.len()];
        let has_partner_here = ENDINGS
            .iter()
            .chain(&RARE_ENDINGS)
            .any(|&(other, its)| its != role && self.has(&format!("{folder}{stem}{other}")));
        let parent = if has_partner_here { None } else { above(folder, role) };
        Some((format!("{}{stem}{number}", parent.unwrap_or(folder)), role))
    }

    /// `NAME.input0.txt`. With no number, as in `notes.output.txt`, only a whole pair counts.
    fn by_name_and_word(&self, folder: &str, file: &str) -> Option<(String, Role)> {
        let lower = file.to_ascii_lowercase();
        let (name, last) = lower.strip_suffix(".txt")?.rsplit_once('.')?;
        let name = &file[..name.len()];
        let (word, role) = WORDS.into_iter().find(|(word, _)| last.starts_with(word))?;
        let number = &last[word.len()..];
        let is_pair =
            WORDS.iter().all(|(word, _)| self.has(&format!("{folder}{name}.{word}{number}.txt")));
        let folder = around(folder, word).unwrap_or(folder);
        (is_numbered(number) || is_pair).then(|| (format!("{folder}{name}.input{number}"), role))
    }

    /// Polygon's `01` and `01.a`. Any other `.a` may be a static library.
    fn by_number(&self, folder: &str, file: &str) -> Option<(String, Role)> {
        match file.strip_suffix(".a") {
            Some(stem) if is_number(stem) || self.has(&format!("{folder}{stem}")) => {
                Some((format!("{folder}{stem}"), Role::Answer))
            }
            None if is_number(file) || self.has(&format!("{folder}{file}.a")) => {
                Some((format!("{folder}{file}"), Role::Input))
            }
            _ => None,
        }
    }
}

pub fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// A test's number, perhaps with a letter or two for its place in a group: `12`, `2a`.
fn is_numbered(name: &str) -> bool {
    let number = name.trim_end_matches(|c: char| c.is_ascii_lowercase());
    is_number(number) && name.len() - number.len() <= 2
}

/// The folder around `folder`, if the name of that is `last`.
fn around<'a>(folder: &'a str, last: &str) -> Option<&'a str> {
    let (parent, name) = split(folder.strip_suffix('/')?);
    (name == last).then_some(parent)
}

/// The folder around `in/` or `out/`.
fn above(folder: &str, role: Role) -> Option<&str> {
    around(folder, if role == Role::Input { "in" } else { "out" })
}

/// `input1.txt` and `input/input1.txt`.
fn by_word(folder: &str, file: &str) -> Option<(String, Role)> {
    let lower = file.to_ascii_lowercase();
    WORDS.into_iter().find_map(|(word, role)| {
        let number = lower.strip_suffix(".txt")?.strip_prefix(word)?;
        Some((format!("{}input{number}", around(folder, word).unwrap_or(folder)), role))
    })
}

/// `in/NAME.txt` and `out/NAME.txt`.
fn by_folder(folder: &str, file: &str) -> Option<(String, Role)> {
    let stem = file.strip_suffix(".txt")?;
    let named = |role| Some((format!("{}{stem}", above(folder, role)?), role));
    named(Role::Input).or_else(|| named(Role::Answer))
}
