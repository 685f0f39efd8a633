//! Adds problems in one go. Each call of Cargo reads every manifest, so they share a few calls.

use super::archive;
use super::change::Change;
use super::create::place::{self, Known, Places};
use super::create::{Job, Options};
use crate::import::Import;
use anyhow::{Result, ensure};
use judge_core::problem::{FolderLock, Judge, Workspace};
use std::collections::HashSet;
use std::fs::File;
use std::time::SystemTime;

pub struct Batch {
    /// As Cargo last read it. `fetch` brings it up to date for one problem.
    pub workspace: Workspace,
    places: Places,
    /// The problems that have been made, or given a title, since then.
    unread: HashSet<String>,
    /// The judges of which Cargo has accepted a new problem. Their other problems have the same template.
    proven: HashSet<Option<&'static str>>,
    _lock: FolderLock,
}

impl Batch {
    /// The lock is that of the workspace's root.
    pub fn new(_lock: FolderLock, workspace: Workspace) -> Self {
        let places = Places::of(&workspace);
        Batch { workspace, places, unread: HashSet::new(), proven: HashSet::new(), _lock }
    }

    /// The name of the crate for a problem that is known by its address.
    pub fn name_for(&mut self, url: &str, title: &str) -> Option<String> {
        self.places.add_archived(&self.workspace);
        self.places.name_for(url, title)
    }

    /// Has `workspace` hold the problem of this name, if there is one. Gives whether it was in the archive.
    pub fn fetch(&mut self, name: &str) -> Result<bool> {
        let root = self.workspace.root();
        if self.unread.contains(name) {
            self.refresh()?;
        } else if self.workspace.package(name).is_none() && root.join("crates").join(name).exists()
        {
            // Another command may have made the problem before this one got the lock.
            self.workspace = Workspace::around(root)?;
        }
        let is_archived =
            self.workspace.package(name).is_none() && self.workspace.is_archived(name);
        if is_archived {
            self.workspace = archive::restore(self.workspace.root(), name)?;
        }
        Ok(is_archived)
    }

    /// Creates a problem, or adds to one that has been fetched, and says what was done.
    pub fn add(&mut self, name: &str, mut import: Import, options: &Options) -> Result<()> {
        let existing = self.workspace.package(name);
        place::settle_link(name, existing, &mut import)?;
        let is_new = existing.is_none();
        let gains_title = existing.is_some_and(place::is_untitled) && !import.title.is_empty();
        let known = Known::new(name, &import.url, &import.title);
        let judge = Judge::at(&import.url).map(|judge| judge.key);

        let mut job = Job::write(&self.workspace, &self.places, name, import, options)?;
        if is_new && !self.proven.contains(&judge) {
            let after = job.change.refresh(self.workspace.root())?;
            let is_member = after.package(name).is_some();
            ensure!(is_member, "the workspace's `members` do not include crates/{name}");
            self.workspace = after;
            self.unread.clear();
            self.proven.insert(judge);
        } else if is_new || gains_title {
            self.unread.insert(name.into());
        }
        if is_new || gains_title {
            self.places.record(known);
        }
        job.keep()
    }

    fn refresh(&mut self) -> Result<()> {
        let mut change = Change::begin()?;
        self.workspace = change.refresh(self.workspace.root())?;
        change.keep();
        self.unread.clear();
        Ok(())
    }

    /// The current problem is the one edited last, so the manifest of `current` gets the latest time.
    pub fn end(mut self, current: Option<&str>) -> Result<()> {
        if !self.unread.is_empty() {
            self.refresh()?;
        }
        if let Some(package) = current.and_then(|name| self.workspace.package(name)) {
            File::options()
                .write(true)
                .open(&package.manifest_path)?
                .set_modified(SystemTime::now())?;
        }
        Ok(())
    }
}
