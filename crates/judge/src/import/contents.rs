//! [`Import`], which holds what a source tells of a problem, and the helpers that all formats share.

use crate::files::unzip::Unpacked;
use anyhow::{Result, ensure};
use itertools::Itertools;
use judge_core::problem::is_source;
use judge_core::text;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use toml_edit::Value;

/// The folder of a crate that holds the programs which came with it.
pub const PROGRAMS: &str = "programs";

pub const USES_FILES: &str =
    "this problem's judge uses files in place of stdin and stdout: `verify` cannot judge it";
pub const IS_SCORED: &str =
    "this problem is scored: `verify` cannot judge a score, and passes only what is wholly right";
pub const RUNS_TWICE: &str =
    "this problem's program is run more than once: `verify` cannot judge it";
pub const NEEDS_CHECKER: &str =
    "this problem has a special judge: set `tolerance` or `checker` in its Cargo.toml";

pub enum Data {
    File(PathBuf),
    Text(String),
}

impl Data {
    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Data::File(path) => text::read(path).map(Cow::from),
            Data::Text(text) => Ok(text.as_bytes().into()),
        }
    }
}

pub struct Offered {
    pub name: String,
    pub input: Data,
    pub answer: Option<Data>,
}

/// A problem as its source describes it. `title` and `url` are empty if the source has none.
#[derive(Default)]
pub struct Import {
    pub title: String,
    pub url: String,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    /// Any other settings, in order.
    pub settings: Vec<(&'static str, Value)>,
    /// The keys in `settings` that come from a flag such as `--checker`. They are written even if the
    /// manifest has other settings for grading.
    pub asked_for: Vec<&'static str>,
    pub is_interactive: bool,
    /// What Competitive Companion calls the contest that this came with.
    pub batch: Option<String>,
    pub cases: Vec<Offered>,
    /// Files for the crate, each with its path there.
    pub files: Vec<(String, Data)>,
    /// An old solution.
    pub solution: Option<Vec<u8>>,
    /// What the user should know.
    pub notes: Vec<String>,
    /// Holds the files, if they came in a zip.
    pub _unpacked: Option<Unpacked>,
}

impl Import {
    pub fn add_samples(&mut self, samples: impl IntoIterator<Item = [String; 2]>) {
        self.cases.extend((1..).zip(samples).map(|(number, [input, answer])| Offered {
            name: format!("sample-{number}"),
            input: Data::Text(input),
            answer: Some(Data::Text(answer)),
        }));
    }

    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        self.settings.push((key, value.into()));
    }

    /// Sets a key that the user has asked for: see `asked_for`.
    pub fn insist_on(&mut self, key: &'static str, value: impl Into<Value>) {
        self.asked_for.push(key);
        self.set(key, value);
    }

    /// Names the keys of a description that are neither applied nor known to be without effect on a
    /// verdict. Every import ends its reading of keys with this, so that no rule is lost unsaid.
    pub fn note_unapplied(&mut self, place: &str, keys: impl IntoIterator<Item = String>) {
        let keys = keys.into_iter().unique().join(", ");
        if !keys.is_empty() {
            self.notes.push(format!(
                "not applied from {place}, so a verdict here may differ from the judge's: {keys}"
            ));
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.settings.iter().any(|(own, _)| *own == key)
    }

    /// Takes a file into a folder of the crate, and gives its path there.
    pub fn bring(&mut self, file: &Path, folder: &str) -> String {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        self.bring_as(file, [folder, &name].iter().filter(|part| !part.is_empty()).join("/"))
    }

    pub fn bring_as(&mut self, file: &Path, path: String) -> String {
        if self.files.iter().all(|(other, _)| *other != path) {
            self.files.push((path.clone(), Data::File(file.into())));
        }
        path
    }

    /// Whether another file of this name has been taken. Some systems ignore letter case.
    fn has_namesake_of(&self, file: &Path) -> bool {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_ascii_lowercase();
        self.files.iter().any(|(_, data)| {
            matches!(data, Data::File(other) if other != file && name(other) == name(file))
        })
    }

    /// Takes a program for the setting of this name. One that we cannot build gets a note.
    pub fn bring_program(&mut self, role: &'static str, file: &Path) {
        if is_source(file) && file.is_file() {
            // Java needs a file to keep its name, so a second `Main.java` gets a folder of its own.
            let path = if self.has_namesake_of(file) {
                self.bring(file, &format!("{PROGRAMS}/{role}"))
            } else {
                self.bring(file, PROGRAMS)
            };
            return self.set(role, path);
        }
        let why =
            if file.is_file() { "is in a language that we do not build" } else { "is missing" };
        let name = file.file_name().unwrap_or_default().display();
        self.notes
            .push(format!("its {role} {name} {why}: set `{role}` in its Cargo.toml yourself"));
    }
}

/// A limit, if it is a usable one.
pub fn limit(value: f64) -> Option<u32> {
    (1.0..=f64::from(u32::MAX)).contains(&value).then(|| value.round() as u32)
}

/// What a folder holds, by name and without the hidden. A missing folder holds nothing.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    shown.map(|entry| entry.path()).sorted().collect()
}

/// A file that a package's description names. It may not lie outside the package.
pub fn within(package: &Path, path: &str) -> Result<PathBuf> {
    let stays = Path::new(path)
        .components()
        .all(|part| matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir));
    ensure!(stays, "{path:?} points outside the package");
    Ok(package.join(path))
}
