//! Lets one thread or process at a time build a thing and take its copy of the result.

use crate::run::cancel;
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

/// How often a wait looks whether it has been cancelled.
const PAUSE: Duration = Duration::from_millis(20);

/// The lock lasts until the file that is returned is dropped.
pub fn acquire(path: &Path) -> Result<File> {
    let file = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| File::create(path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    // Where the file system has no locks, Cargo goes on without one too.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        cancel::check()?;
        std::thread::sleep(PAUSE);
    }
    Ok(file)
}
