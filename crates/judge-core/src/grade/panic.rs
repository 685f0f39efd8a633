//! Reads a Rust program's report of its panic.

use crate::problem::Problem;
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
    /// innermost call from the problem's own files.
    pub fn find(stderr: &[u8], problem: &Problem) -> Option<Self> {
        let stderr = text::decode(stderr);
        let (origin, rest) = stderr.split_once(" panicked at ")?.1.split_once(":\n")?;
        let root = problem.fixtures.ancestors().nth(2)?;
        let frames = rest.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
        // The compiler counts from the root, and a backtrace from the current folder.
        let places = [root.join(origin)].into_iter().chain(frames.flat_map(path::absolute));
        let mut own = places.filter(|place| place.starts_with(&problem.folder));
        let place = own.next().unwrap_or(origin.into());
        let place = place.strip_prefix(root).unwrap_or(Path::new(&place)).display().to_string();
        Some(Panic { message: text::escape(rest.lines().next()?), place: text::escape(place) })
    }

    pub fn is_overflow(&self) -> bool {
        self.message.starts_with("attempt to ") && self.message.ends_with("overflow")
    }
}
