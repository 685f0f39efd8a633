//! Tells a full disk from a program's own failure.

use anyhow::{Context, Result};
use std::io::Write;
use std::path::Path;

/// More than a disk has left once a write to it has failed for want of room.
const PROBE: [u8; 16 << 10] = [0; 16 << 10];

/// Fails if this open file, which lies in `folder`, cannot grow.
pub(super) fn check_growth(mut file: impl Write, folder: &Path) -> Result<()> {
    file.write_all(&PROBE).with_context(|| format!("the disk of {} is full", folder.display()))
}

/// Fails if nothing more can be written in this folder.
pub fn check_room(folder: &Path) -> Result<()> {
    let file = tempfile::tempfile_in(folder);
    check_growth(file.with_context(|| format!("cannot write in {}", folder.display()))?, folder)
}
