//! Adds fixtures, and never overwrites one. Every command that stores a case does it here.

use super::cases::{self, Answers, Case, LIMITS_ONLY};
use super::lock::FolderLock;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 200;
/// Two inputs are compared in full only if their openings are alike. An opening is this many visible
/// characters, from no more than this many bytes.
const OPENING_CHARACTERS: usize = 1000;
const OPENING_BYTES: usize = 64 << 10;
/// The same text takes at most this many times the bytes in another file: a line end is one byte, and
/// four as CRLF in UTF-16.
const WIDEST_SAVING: u64 = 4;
/// The bytes that another file may have on top of that, as white space at the ends of lines.
const PADDING: u64 = 1 << 20;

/// A case that is offered.
pub struct Offer<'a> {
    /// `None` takes the next free `sample-N`.
    pub name: Option<&'a str>,
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

/// What became of an offer.
#[derive(Debug, PartialEq)]
pub enum Stored {
    /// The input's file, and the answer's if it has one.
    Added(Vec<PathBuf>),
    /// The case of this name is the same.
    Known(String),
    /// The case of this name has the same input, and another answer.
    Contradicts(String),
}

/// A folder of cases, in any of the layouts. While it is open, any other command waits to open it.
pub struct Store {
    folder: PathBuf,
    answers: Answers,
    /// In lower case, as some file systems go by that, and without the mark of a limits case.
    taken_names: HashSet<String>,
    next_number: usize,
    /// The cases that were there before, by the opening of their input.
    earlier: HashMap<u64, Vec<Earlier>>,
    /// The names of the cases added since, by a hash of their bytes. A package may well have two
    /// tests that differ only in white space, so only an exact copy of one of these is left out.
    added: HashMap<u64, String>,
    _lock: FolderLock,
}

struct Earlier {
    case: Case,
    /// The fingerprint of the input, which is computed when it is first needed.
    fingerprint: Option<u64>,
}

impl Store {
    /// `answers` says whether the problem's cases need them. If so, a case that is added without one
    /// becomes a limits case.
    pub fn open(folder: &Path, answers: Answers) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let lock = FolderLock::acquire(folder)?;
        let scan = cases::scan(folder, Answers::Optional)?;
        let names = scan.cases.iter().map(|case| &case.name);
        let names = names.chain(scan.faults.iter().map(|fault| &fault.case));
        let taken_names = names.map(|name| bare(name).to_lowercase()).collect();
        let mut earlier: HashMap<_, Vec<_>> = HashMap::new();
        for case in scan.cases {
            let mut start = Vec::new();
            File::open(&case.input)
                .and_then(|file| file.take(OPENING_BYTES as u64).read_to_end(&mut start))
                .with_context(|| format!("cannot read {}", case.input.display()))?;
            earlier.entry(opening(&start)).or_default().push(Earlier { case, fingerprint: None });
        }
        let added = HashMap::new();
        Ok(Store {
            folder: folder.into(),
            answers,
            taken_names,
            next_number: 1,
            earlier,
            added,
            _lock: lock,
        })
    }

    /// Fails unless a new case can have this name.
    pub fn check_name(&self, name: &str) -> Result<()> {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
        ensure!(
            is_plain && name.len() <= LONGEST_NAME,
            "{name:?} cannot name a fixture: use letters, digits, - and _"
        );
        ensure!(
            self.is_free(name),
            "the fixture {} exists already",
            self.folder.join(name).display()
        );
        Ok(())
    }

    fn is_free(&self, name: &str) -> bool {
        !self.taken_names.contains(&bare(name).to_lowercase())
    }

    pub fn add(&mut self, offer: &Offer) -> Result<Stored> {
        let bytes = text::hash((offer.input, offer.answer));
        if let Some(twin) = self.added.get(&bytes) {
            return Ok(Stored::Known(twin.clone()));
        }
        if let Some(refusal) = self.compare_with_earlier(offer)? {
            return Ok(refusal);
        }
        let mut name = match offer.name {
            Some(name) => self.check_name(name).map(|()| name.to_string())?,
            None => self.free_name(),
        };
        if offer.answer.is_none() && self.answers == Answers::Required {
            name = format!("{}{LIMITS_ONLY}", bare(&name));
        }
        let files = write(&self.folder, &name, offer).with_context(|| {
            format!("cannot write the fixture {}", self.folder.join(&name).display())
        })?;
        self.taken_names.insert(bare(&name).to_lowercase());
        self.added.insert(bytes, name);
        Ok(Stored::Added(files))
    }

    fn free_name(&mut self) -> String {
        loop {
            let name = format!("sample-{}", self.next_number);
            if self.is_free(&name) {
                return name;
            }
            self.next_number += 1;
        }
    }

    /// `None` if the offer is new. An answer to an input that had none is new.
    fn compare_with_earlier(&mut self, offer: &Offer) -> Result<Option<Stored>> {
        let Some(alike) = self.earlier.get_mut(&opening(offer.input)) else {
            return Ok(None);
        };
        let of_file = |file: &Path| text::read(file).map(|bytes| text::fingerprint(&bytes));
        let input = text::fingerprint(offer.input);
        let mut contradiction = None;
        for Earlier { case, fingerprint } in alike {
            if dwarfs(&case.input, offer.input) {
                continue;
            }
            if *fingerprint.insert(fingerprint.map_or_else(|| of_file(&case.input), Ok)?) != input {
                continue;
            }
            match (offer.answer, &case.answer) {
                (Some(_), None) => {}
                (Some(new), Some(old))
                    if dwarfs(old, new) || text::fingerprint(new) != of_file(old)? =>
                {
                    contradiction = Some(Stored::Contradicts(case.name.clone()));
                }
                _ => return Ok(Some(Stored::Known(case.name.clone()))),
            }
        }
        Ok(contradiction)
    }
}

/// Whether a file is too large to be this text, and so need not be read.
fn dwarfs(file: &Path, text: &[u8]) -> bool {
    file.metadata().is_ok_and(|it| it.len() > text.len() as u64 * WIDEST_SAVING + PADDING)
}

/// Gives a case that has no answer this one. `folder` is the one that its name counts from.
pub fn answer(folder: &Path, case: &Case, answer: &[u8]) -> Result<()> {
    let name = bare(&case.name);
    write(
        folder,
        name,
        &Offer { name: None, input: &text::read(&case.input)?, answer: Some(answer) },
    )
    .and_then(|_| Ok(fs::remove_file(&case.input)?))
    .with_context(|| format!("cannot write the fixture {}", folder.join(name).display()))
}

/// A case's name without the mark of a limits case.
pub fn bare(name: &str) -> &str {
    name.strip_suffix(LIMITS_ONLY).unwrap_or(name)
}

/// The same for two files that are the same text, whatever their encoding and white space.
fn opening(input: &[u8]) -> u64 {
    let start = text::decode(&input[..input.len().min(OPENING_BYTES)]);
    text::hash(Vec::from_iter(start.bytes().filter(u8::is_ascii_graphic).take(OPENING_CHARACTERS)))
}

/// Writes both files or neither, and gives their paths.
fn write(folder: &Path, name: &str, offer: &Offer) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let mut staged = Vec::new();
    for (ending, contents) in [("in", Some(offer.input)), ("out", offer.answer)] {
        if let Some(contents) = contents {
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            file.write_all(contents)?;
            staged.push((file, folder.join(format!("{name}.{ending}"))));
        }
    }
    let mut written = Vec::new();
    for (file, path) in staged {
        if let Err(error) = file.persist_noclobber(&path) {
            written.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(error.into());
        }
        written.push(path);
    }
    Ok(written)
}
