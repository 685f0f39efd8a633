//! Lets one command at a time change a folder.

use crate::run::cancel;
use anyhow::{Context, Result};
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

/// How often a wait looks whether it has been cancelled.
const PAUSE: Duration = Duration::from_millis(20);

/// The lock lasts until this is dropped, or the process ends.
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    pub fn acquire(folder: &Path) -> Result<Self> {
        let file = open(folder).with_context(|| format!("cannot lock {}", folder.display()))?;
        // A file system may have no locks. A clash is then an error, as no case is ever overwritten.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            cancel::check()?;
            std::thread::sleep(PAUSE);
        }
        Ok(FolderLock { _file: file })
    }
}

#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so an empty file stands for it.
#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    let name = format!("judge-{:016x}.lock", crate::text::hash(folder.canonicalize()?));
    File::options().write(true).create(true).truncate(false).open(std::env::temp_dir().join(name))
}
