//! The tasks that Competitive Companion has sent, on their way to becoming problems.
//!
//! A task is saved as `fixtures/.task-*.json` before it is acknowledged, and that file is deleted only
//! once its problem is whole. So neither a broken manifest nor the end of the tool loses one.

use crate::files;
use crate::import::companion;
use crate::terminal::interrupt::Shield;
use crate::terminal::{hint, ui};
use crate::workspace::batch::Batch;
use crate::workspace::create::Options;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::{FolderLock, Workspace};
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
pub struct Creator {
    root: PathBuf,
    options: Options,
    /// The last contest that was sent, and the name of its first problem.
    first_of_contest: Option<(String, String)>,
    tried: HashSet<PathBuf>,
    is_blocked: bool,
}

impl Creator {
    pub fn new(root: &Path, options: Options) -> Self {
        let tried = HashSet::new();
        Creator { root: root.into(), options, first_of_contest: None, tried, is_blocked: false }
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
        let batch = self.begin();
        self.is_blocked = batch.is_err();
        let mut batch = match batch {
            Ok(batch) => batch,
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
                match self.create(&mut batch, file) {
                    Ok(name) => current = Some(name),
                    Err(error) => ui::error(&error.context(format!("kept as {}", ui::path(file)))),
                }
            }
        }
        if let Err(error) = batch.end(current.as_deref()) {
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

    fn begin(&self) -> Result<Batch> {
        let root = &self.root;
        let lock = FolderLock::acquire(root)?;
        let workspace = Workspace::around(root)?;
        ensure!(workspace.root() == root, "Cargo cannot read the workspace {}", root.display());
        Ok(Batch::new(lock, workspace))
    }

    fn create(&mut self, batch: &mut Batch, file: &Path) -> Result<String> {
        let import = companion::read(&text::read(file)?)?;
        let name = batch.name_for(&import.url, &import.title).context("it has no address")?;
        let failed = format!("cannot add {:?}", import.title);
        let contest = import.batch.clone();
        let first =
            self.first_of_contest.clone().filter(|(last, _)| Some(last) == contest.as_ref());
        let mut options = self.options.clone();
        options.shows_steps &= first.is_none();
        batch.fetch(&name).and_then(|_| batch.add(&name, import, &options)).context(failed)?;
        fs::remove_file(file)?;
        let current = first.map_or(name, |(_, first)| first);
        self.first_of_contest = contest.map(|contest| (contest, current.clone()));
        Ok(current)
    }
}
