//! What every kind of program comes down to.

use crate::run::{Launch, Limits, environment};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A solution, a bundle, a model, a reference, a generator, a validator, a checker or an interactor.
#[derive(Clone)]
pub struct Program {
    /// What messages call it.
    pub name: String,
    pub(super) words: Vec<OsString>,
    /// Where it runs, if not where we do.
    pub(super) folder: Option<PathBuf>,
    pub(super) backtrace: bool,
}

impl Program {
    /// A command as it is, with no shell.
    pub fn command(words: Vec<OsString>) -> Self {
        let name = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        Program { name, words, folder: None, backtrace: false }
    }

    pub fn binary(path: impl Into<PathBuf>) -> Self {
        Program::command(vec![path.into().into()])
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Program { folder: Some(folder.into()), ..self }
    }

    pub fn with_backtrace(self) -> Self {
        Program { backtrace: true, ..self }
    }

    /// Whether it is slow to start, as far as its command tells.
    pub fn is_interpreted(&self) -> bool {
        let first = Path::new(&self.words[0]).file_name().unwrap_or_default().to_string_lossy();
        let interpreters = ["python", "pypy", "java", "node"];
        interpreters.iter().any(|name| first.starts_with(name))
            || first.ends_with(".py")
            || first.ends_with(".js")
    }

    /// For a [`Runner`](crate::run::Runner).
    pub fn launch(&self, limits: Limits) -> Launch {
        Launch::new(&self.words, self.folder.as_deref(), limits).backtrace(self.backtrace)
    }

    /// For a person to work with: on our own streams, and with no limits.
    pub fn attended(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        environment::as_on_a_judge(command.args(&self.words[1..]));
        command
    }
}
