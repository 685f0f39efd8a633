//! A change to the workspace that is made whole or not at all.

use super::lockfile;
use crate::files;
use crate::terminal::interrupt::Shield;
use anyhow::{Context, Result, ensure};
use judge_core::problem::Workspace;
use judge_core::problem::store::{Offer, Store, Stored};
use judge_core::run::cancel;
use judge_core::text;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Dropping a change undoes its steps, unless `keep` was called. Ctrl-C waits until it is dropped.
pub struct Change {
    undo: Vec<Box<dyn FnOnce() -> io::Result<()>>>,
    _shield: Shield,
}

impl Change {
    pub fn begin() -> Result<Self> {
        let change = Change { undo: Vec::new(), _shield: Shield::raise() };
        cancel::check()?;
        Ok(change)
    }

    pub fn keep(&mut self) {
        self.undo.clear();
    }

    fn remove_on_undo(&mut self, path: &Path, remove: fn(PathBuf) -> io::Result<()>) {
        let path = path.to_path_buf();
        self.undo.push(Box::new(move || remove(path)));
    }

    pub fn folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            self.folder(path.parent().context("there is no such drive")?)?;
            fs::create_dir(path).with_context(|| format!("cannot create {}", path.display()))?;
            self.remove_on_undo(path, fs::remove_dir);
        }
        Ok(())
    }

    pub fn fixture(&mut self, store: &mut Store, offer: &Offer) -> Result<Stored> {
        let stored = store.add(offer)?;
        if let Stored::Added(files) = &stored {
            for file in files {
                self.remove_on_undo(file, fs::remove_file);
            }
        }
        Ok(stored)
    }

    /// Creates a file that is not there yet.
    pub fn file(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.folder(path.parent().context("there is no such drive")?)?;
        let failed = || format!("cannot create {}", path.display());
        let mut file = File::create_new(path).with_context(failed)?;
        self.remove_on_undo(path, fs::remove_file);
        file.write_all(contents).and_then(|()| allow_running(path, contents)).with_context(failed)
    }

    /// Makes a folder of files appear at once: half a crate would break the whole workspace.
    /// It is put together under `root`, which is on the same disk.
    pub fn tree(
        &mut self,
        root: &Path,
        folder: &Path,
        files: &BTreeMap<PathBuf, Vec<u8>>,
    ) -> Result<()> {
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
        self.remove_on_undo(folder, fs::remove_dir_all);
        Ok(())
    }

    fn restore_on_undo(&mut self, path: &Path) {
        let old = text::read(path).ok();
        let path = path.to_path_buf();
        self.undo.push(Box::new(move || match old {
            Some(old) => fs::write(&path, old),
            None => fs::remove_file(&path),
        }));
    }

    pub fn replace(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.restore_on_undo(path);
        files::replace(path, contents)
    }

    /// Moves a folder to a place that is free.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        ensure!(to.symlink_metadata().is_err(), "{} exists already", to.display());
        self.folder(to.parent().context("there is no such drive")?)?;
        fs::rename(from, to)
            .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))?;
        let from = from.to_path_buf();
        let to = to.to_path_buf();
        self.undo.push(Box::new(move || fs::rename(to, from)));
        Ok(())
    }

    /// Brings `Cargo.lock` up to date, which also proves that Cargo accepts the change. Gives the
    /// workspace as it is now.
    pub fn refresh(&mut self, root: &Path) -> Result<Workspace> {
        self.restore_on_undo(&lockfile::path(root));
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
