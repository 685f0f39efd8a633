//! Reads a Rust program's report of its panic.

use crate::text;
use serde::Serialize;
use std::path::{self, Path};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panic {
    pub message: String,
    /// `file:line:column`, from the workspace's root.
    pub place: String,
}

impl Panic {
    /// The first panic. If it lies in a library, as an overflow in `sum` does, its place is the
    /// innermost call from the files in `crate_folder`.
    pub fn find(stderr: &[u8], crate_folder: &Path) -> Option<Self> {
        let stderr = text::decode(stderr).replace("\r\n", "\n");
        let (origin, rest) = stderr.split_once(" panicked at ")?.1.split_once(":\n")?;
        let root = crate_folder
            .ancestors()
            .find(|it| it.join("Cargo.lock").is_file())
            .unwrap_or(crate_folder);
        let frames = rest.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
        // The compiler counts from the root, and a backtrace from the current folder.
        let places = [root.join(origin)].into_iter().chain(frames.flat_map(path::absolute));
        let mut own = places.filter(|place| place.starts_with(crate_folder));
        let place = own.next().unwrap_or(origin.into());
        let place = place.strip_prefix(root).unwrap_or(&place).display().to_string();
        Some(Panic { message: text::escape(rest.lines().next()?), place: text::escape(place) })
    }

    /// Leaves of a program's stderr what comes before its backtrace.
    pub fn cut_backtrace(stderr: &mut Vec<u8>) {
        stderr.truncate(memchr::memmem::find(stderr, b"stack backtrace:").unwrap_or(stderr.len()));
    }
}
