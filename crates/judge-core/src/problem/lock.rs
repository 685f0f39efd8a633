//! Lets one thread or process at a time change a folder, or build a thing.

use crate::run::cancel;
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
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
        Ok(FolderLock { _file: wait_for(file)? })
    }
}

/// Makes a file to lock. The lock lasts until the file that is returned is dropped.
pub fn on_file(path: &Path) -> Result<File> {
    let file = fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create(path));
    wait_for(file.with_context(|| format!("cannot write {}", path.display()))?)
}

/// Where the file system has no locks, this goes on without one, as Cargo does. Two commands may then
/// clash, which is an error and no loss, since no case is ever overwritten.
fn wait_for(file: File) -> Result<File> {
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        cancel::check()?;
        std::thread::sleep(PAUSE);
    }
    Ok(file)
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
