//! A stretch of the parser that is being written.

use super::reads::Read;
use itertools::Itertools;

/// Statements, and the variables that they leave.
#[derive(Default)]
pub struct Code {
    pub lines: Vec<String>,
    /// Each with its type.
    pub variables: Vec<(String, String)>,
}

impl Code {
    pub fn add(&mut self, statements: impl AsRef<str>) {
        self.lines.extend(statements.as_ref().lines().map(String::from));
    }

    pub fn add_indented(&mut self, inner: &[String]) {
        self.lines.extend(inner.iter().map(|line| format!("    {line}")));
    }

    /// Adds a read's statement, and its variable.
    pub fn keep(&mut self, read: Read) {
        self.add(read.statement);
        self.variables.push((read.name, read.rust_type));
    }

    /// Keeps the last reads of a line, and ends it unless the very last has.
    pub fn keep_line(&mut self, reads: Vec<Read>) {
        let has_ended = reads.last().is_some_and(|read| read.ends_line);
        reads.into_iter().for_each(|read| self.keep(read));
        if !has_ended {
            self.add("input.end_line()?;");
        }
    }

    pub fn names(&self) -> String {
        self.variables.iter().map(|(name, _)| name).join(", ")
    }

    pub fn types(&self) -> String {
        self.variables.iter().map(|(_, rust_type)| rust_type).join(", ")
    }
}
