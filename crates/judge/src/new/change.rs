//! A change to the workspace that is made whole or not at all.

use crate::interrupt::{self, Deferred};
use crate::workspace::Workspace;
use crate::{cargo, fixtures, os};
use anyhow::{Context, Result};
use problem_kit::cases::Case;
use problem_kit::text;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Dropping it undoes its steps, unless it is kept. Ctrl-C waits for either.
pub struct Change {
    undo: Vec<Box<dyn FnOnce() -> io::Result<()>>>,
    _deferred: Deferred,
}

impl Change {
    pub fn begin() -> Result<Self> {
        Ok(Change { undo: Vec::new(), _deferred: interrupt::defer()? })
    }

    pub fn keep(&mut self) {
        self.undo.clear();
    }

    fn made(&mut self, path: &Path, remove: fn(PathBuf) -> io::Result<()>) {
        let path = path.to_path_buf();
        self.undo.push(Box::new(move || remove(path)));
    }

    pub fn folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            self.folder(path.parent().context("there is no such drive")?)?;
            fs::create_dir(path).with_context(|| format!("cannot create {}", path.display()))?;
            self.made(path, fs::remove_dir);
        }
        Ok(())
    }

    pub fn fixture(&mut self, folder: &Path, name: &str, case: &Case) -> Result<()> {
        fixtures::add(folder, name, File::open(&case.input)?, File::open(&case.answer)?)?;
        ["in", "out"].iter().for_each(|ending| {
            self.made(&folder.join(format!("{name}.{ending}")), fs::remove_file)
        });
        Ok(())
    }

    /// Makes a folder of files appear at once: half a crate would break the whole workspace.
    /// It is put together under `root`, which is on the same disk.
    pub fn tree(&mut self, root: &Path, folder: &Path, files: &[(&str, String)]) -> Result<()> {
        self.folder(folder.parent().context("there is no such drive")?)?;
        let write = || -> io::Result<()> {
            let scratch = tempfile::tempdir_in(root)?;
            let staged = scratch.path().join("staged");
            for (name, contents) in files {
                let path = staged.join(name);
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(path, contents)?;
            }
            fs::rename(staged, folder)
        };
        write().with_context(|| format!("cannot create {}", folder.display()))?;
        self.made(folder, fs::remove_dir_all);
        Ok(())
    }

    pub fn append(&mut self, path: &Path, text: &str) -> Result<()> {
        let mut file = File::options()
            .append(true)
            .open(path)
            .with_context(|| format!("cannot change {}", path.display()))?;
        let (length, handle) = (file.metadata()?.len(), path.to_path_buf());
        self.undo.push(Box::new(move || File::options().write(true).open(handle)?.set_len(length)));
        Ok(file.write_all(text.as_bytes())?)
    }

    /// Brings `Cargo.lock` up to date, which also proves that Cargo accepts the change.
    pub fn refresh(&mut self, workspace: &Workspace, name: &str) -> Result<()> {
        let lock = workspace.root().join("Cargo.lock");
        if let Ok(old) = text::read(&lock) {
            let lock = lock.clone();
            self.undo.push(Box::new(move || fs::write(lock, old)));
        }
        let update = |flags: &[&str]| {
            cargo::stdout(os::detach(cargo::command("update", &workspace.manifest()).args(flags)))
        };
        update(&["--workspace", "--offline"]).or_else(|_| update(&["--workspace"]))?;
        let listed =
            String::from_utf8_lossy(&text::read(&lock)?).contains(&format!("name = \"{name}\""));
        anyhow::ensure!(listed, "the workspace's `members` do not include crates/{name}");
        Ok(())
    }
}

impl Drop for Change {
    fn drop(&mut self) {
        for step in self.undo.drain(..).rev() {
            // The error that led here is the one to report.
            let _ = step();
        }
    }
}
