//! The tasks that Competitive Companion has sent, on their way to becoming problems.
//!
//! A task is saved as `fixtures/.task-*.json` before it is acknowledged, and that file is deleted only
//! once its problem is whole. So neither a broken manifest nor the end of the tool loses one.

use crate::files;
use crate::import::Import;
use crate::import::companion::Task;
use crate::terminal::interrupt::Shield;
use crate::terminal::{hint, ui};
use crate::workspace::archive;
use crate::workspace::change::Change;
use crate::workspace::create::place::{self, Places};
use crate::workspace::create::{Options, create};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::{FolderLock, Judge, Workspace};
use judge_core::text;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

const FOLDER: &str = "fixtures";
const PREFIX: &str = ".task-";

pub fn save(root: &Path, json: &[u8]) -> Result<()> {
    let folder = root.join(FOLDER);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let time = UNIX_EPOCH.elapsed()?.as_nanos();
    files::replace(&folder.join(format!("{PREFIX}{time}-{}.json", std::process::id())), json)
}

/// The saved tasks, the oldest first.
pub fn waiting(root: &Path) -> Vec<PathBuf> {
    let entries = root.join(FOLDER).read_dir().into_iter().flatten().flatten();
    let tasks = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    tasks.map(|entry| entry.path()).sorted().collect()
}

/// Makes problems of the saved tasks. A contest's tasks come one by one, and the first of them
/// stays the current problem.
pub struct Creator<'a> {
    root: PathBuf,
    options: Options<'a>,
    /// The last batch, and the name of its first problem.
    first_of_batch: Option<(String, String)>,
    tried: HashSet<PathBuf>,
    is_blocked: bool,
}

impl<'a> Creator<'a> {
    pub fn new(root: &Path, options: Options<'a>) -> Self {
        let tried = HashSet::new();
        Creator { root: root.into(), options, first_of_batch: None, tried, is_blocked: false }
    }

    /// Whether a task has come that has not been tried.
    pub fn has_news(&self) -> bool {
        !self.untried().is_empty()
    }

    /// Whether tasks wait for a manifest to be mended.
    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    fn untried(&self) -> Vec<PathBuf> {
        waiting(&self.root).into_iter().filter(|file| !self.tried.contains(file)).collect()
    }

    /// Gives the problem to work on now. A task that cannot be added stays saved, and the reason is shown.
    pub fn create_all(&mut self) -> Option<String> {
        let _shield = Shield::raise();
        let news = self.untried();
        let burst = Burst::begin(&self.root);
        self.is_blocked = burst.is_err();
        let mut burst = match burst {
            Ok(burst) => burst,
            Err(error) => {
                if !news.is_empty() {
                    ui::error(&error.context("what was sent is kept until this is mended"));
                }
                self.tried.extend(news);
                return None;
            }
        };

        self.tried.clear();
        let mut current = None;
        while let files @ [_, ..] = &self.untried()[..] {
            for file in files {
                self.tried.insert(file.clone());
                match self.create(&mut burst, file) {
                    Ok(name) => current = Some(name),
                    Err(error) => ui::error(&error.context(format!("kept as {}", ui::path(file)))),
                }
            }
        }
        if let Err(error) = burst.end(current.as_deref()) {
            ui::error(&error);
        }
        current
    }

    /// Tries once more, and says what is left.
    pub fn finish(&mut self) {
        if !waiting(&self.root).is_empty() {
            self.create_all();
        }
        let left = waiting(&self.root).len();
        if left > 0 {
            ui::warning(format!(
                "{} kept in {FOLDER}/{PREFIX}*.json: `{}` tries again",
                ui::count(left, "task"),
                hint::command(["new", "--listen"])
            ));
        }
    }

    fn create(&mut self, burst: &mut Burst, file: &Path) -> Result<String> {
        let import = Task::parse(&text::read(file)?)?.import();
        let title = import.title.clone();
        let batch = import.batch.clone();
        let first = self.first_of_batch.clone().filter(|(last, _)| Some(last) == batch.as_ref());
        let options =
            Options { shows_steps: self.options.shows_steps && first.is_none(), ..self.options };
        let name = burst.add(import, options).with_context(|| format!("cannot add {title:?}"))?;
        fs::remove_file(file)?;
        let current = first.map_or(name, |(_, first)| first);
        self.first_of_batch = batch.map(|batch| (batch, current.clone()));
        Ok(current)
    }
}

/// Tasks that are added in one go. Each call of Cargo reads every manifest, so they share a few calls.
struct Burst {
    workspace: Workspace,
    places: Places,
    /// The problems that have been made, or given a title, since Cargo last read the workspace.
    unread: HashSet<String>,
    /// The judges of which Cargo has accepted a problem. Their other problems have the same template.
    proven: HashSet<Option<&'static str>>,
    _lock: FolderLock,
}

impl Burst {
    fn begin(root: &Path) -> Result<Self> {
        let lock = FolderLock::acquire(root)?;
        let workspace = Workspace::around(root)?;
        ensure!(workspace.root() == root, "Cargo cannot read the workspace {}", root.display());
        let places = Places::with_archived(&workspace);
        Ok(Burst { workspace, places, unread: HashSet::new(), proven: HashSet::new(), _lock: lock })
    }

    /// Gives the name of the task's problem.
    fn add(&mut self, import: Import, options: Options) -> Result<String> {
        let name = self.places.name_for(&import).context("it has no address")?;
        if self.unread.contains(&name) {
            self.refresh()?;
        }
        if let Some(after) = archive::restore(&self.workspace, &name)? {
            self.workspace = after;
        }
        let existing = self.workspace.package(&name);
        let gains_title = existing.is_none_or(place::is_untitled);
        let judge = Judge::at(&import.url).map(|judge| judge.key);
        let defers_cargo = existing.is_some() || self.proven.contains(&judge);
        let known = place::Known::new(&name, &import.url, &import.title);
        let options = Options { defers_cargo, ..options };
        if let Some(after) = create(&self.workspace, &self.places, &name, import, options)? {
            self.workspace = after;
            self.unread.clear();
            self.proven.insert(judge);
        } else if gains_title {
            self.unread.insert(name.clone());
        }
        if gains_title {
            self.places.record(known);
        }
        Ok(name)
    }

    fn refresh(&mut self) -> Result<()> {
        let mut change = Change::begin()?;
        self.workspace = change.refresh(self.workspace.root())?;
        change.keep();
        self.unread.clear();
        Ok(())
    }

    fn end(mut self, current: Option<&str>) -> Result<()> {
        if !self.unread.is_empty() {
            self.refresh()?;
        }
        current.map_or(Ok(()), |name| place::make_current(&self.workspace, name))
    }
}
