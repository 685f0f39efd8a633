//! A change to the workspace that is made whole or not at all.

use super::lockfile;
use crate::files;
use crate::terminal::interrupt::Shield;
use anyhow::{Context, Result, ensure};
use judge_core::problem::Workspace;
use judge_core::problem::store::{Offer, Store, Stored};
use judge_core::run::cancel;
use judge_core::text;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Dropping it undoes its steps, unless it is kept. Ctrl-C waits for either.
pub struct Change {
    undo: Vec<Box<dyn FnOnce() -> io::Result<()>>>,
    _shield: Shield,
}

impl Change {
    pub fn begin() -> Result<Self> {
        let change = Change { undo: Vec::new(), _shield: Shield::raise() };
        cancel::check().map(|()| change)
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

    pub fn fixture(&mut self, store: &mut Store, offer: &Offer) -> Result<Stored> {
        let stored = store.add(offer)?;
        if let Stored::Added(files) = &stored {
            files.iter().for_each(|file| self.made(file, fs::remove_file));
        }
        Ok(stored)
    }

    /// A file that is not there yet.
    pub fn file(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.folder(path.parent().context("there is no such drive")?)?;
        let failed = || format!("cannot create {}", path.display());
        let mut file = File::create_new(path).with_context(failed)?;
        self.made(path, fs::remove_file);
        file.write_all(contents).and_then(|()| allow_running(path, contents)).with_context(failed)
    }

    /// Makes a folder of files appear at once: half a crate would break the whole workspace.
    /// It is put together under `root`, which is on the same disk.
    pub fn tree(&mut self, root: &Path, folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
        self.folder(folder.parent().context("there is no such drive")?)?;
        let write = || -> io::Result<()> {
            let scratch = tempfile::tempdir_in(root)?;
            let staged = scratch.path().join("staged");
            for (name, contents) in files {
                let path = staged.join(name);
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(&path, contents)?;
                allow_running(&path, contents)?;
            }
            fs::rename(staged, folder)
        };
        write().with_context(|| format!("cannot create {}", folder.display()))?;
        self.made(folder, fs::remove_dir_all);
        Ok(())
    }

    fn remember(&mut self, path: &Path) {
        let (old, path) = (text::read(path).ok(), path.to_path_buf());
        self.undo.push(Box::new(move || {
            old.map_or_else(|| fs::remove_file(&path), |old| fs::write(&path, old))
        }));
    }

    pub fn replace(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.remember(path);
        files::replace(path, contents)
    }

    /// Moves a folder to a place that is free.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        ensure!(to.symlink_metadata().is_err(), "{} exists already", to.display());
        self.folder(to.parent().context("there is no such drive")?)?;
        fs::rename(from, to)
            .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))?;
        let (from, to) = (from.to_path_buf(), to.to_path_buf());
        self.undo.push(Box::new(move || fs::rename(to, from)));
        Ok(())
    }

    /// Brings `Cargo.lock` up to date, which also proves that Cargo accepts the change. Gives the
    /// workspace as it is now.
    pub fn refresh(&mut self, root: &Path) -> Result<Workspace> {
        self.remember(&lockfile::path(root));
        lockfile::update(root)?;
        Ok(Workspace::around(root)?)
    }
}

/// Lets a script be started by its `#!` line, as `verify.sh` and a Kattis validator's `run` are.
fn allow_running(path: &Path, contents: &[u8]) -> io::Result<()> {
    if contents.starts_with(b"#!/") && path.extension().is_none_or(|ending| ending == "sh") {
        #[cfg(unix)]
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

impl Drop for Change {
    fn drop(&mut self) {
        for step in self.undo.drain(..).rev() {
            // The error that led here is the one to report.
            let _ = step();
        }
    }
}
