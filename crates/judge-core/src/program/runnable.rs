//! What every kind of program comes down to.

use super::sources::Sources;
use crate::problem::Workspace;
use crate::run::{Launch, Limits, environment};
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

/// A solution, a bundle, a model, a reference, a generator, a validator, a checker or an interactor.
#[derive(Clone, Default)]
pub struct Program {
    /// What messages call it.
    pub name: String,
    pub sources: Sources,
    /// The compiler's, if Cargo has built it.
    pub warnings: Vec<Diagnostic>,
    /// Whether it is a bundle, whose io-util does not repair a file as the crate's own build does.
    pub needs_tidy_input: bool,
    pub(super) words: Vec<OsString>,
    /// Where it runs, if not where we do.
    pub(super) folder: Option<PathBuf>,
    backtrace: bool,
    /// The folder of its own copy, which goes when the last clone does.
    copy: Option<Arc<TempDir>>,
}

/// What a build comes to.
#[derive(Clone)]
pub enum Built {
    Program(Program),
    /// It does not compile, and will not until one of these sources changes.
    Errors {
        messages: String,
        sources: Sources,
        /// A name that it may mean as a crate, though it has none of that name.
        unknown_crate: Option<String>,
    },
}

impl Built {
    pub fn errors(messages: String, sources: Sources) -> Self {
        Built::Errors { messages, sources, unknown_crate: None }
    }

    pub fn sources(&self) -> &Sources {
        match self {
            Built::Program(Program { sources, .. }) | Built::Errors { sources, .. } => sources,
        }
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        if let Built::Program(program) = self { &program.warnings } else { &[] }
    }

    pub fn program(self) -> Option<Program> {
        match self {
            Built::Program(program) => Some(program),
            Built::Errors { .. } => None,
        }
    }
}

impl Program {
    /// A command as it is, with no shell.
    pub fn command(words: Vec<OsString>) -> Self {
        let name = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        Program { name, words, ..Program::default() }
    }

    pub fn binary(path: impl Into<PathBuf>) -> Self {
        Program::command(vec![path.into().into()])
    }

    /// A binary that has just been built. A later build can neither replace the copy, nor be blocked
    /// by its running. `stack` is the size of its stack on Windows, where no limit sets that.
    pub fn copy_of(
        binary: &Path,
        workspace: &Workspace,
        sources: Sources,
        stack: u64,
    ) -> Result<Self> {
        let copies = workspace.own_folder().join("running");
        let failed = || format!("cannot copy {} to {}", binary.display(), copies.display());
        fs::create_dir_all(&copies).with_context(failed)?;
        let folder = tempfile::tempdir_in(&copies).with_context(failed)?;
        let copy = folder.path().join(binary.file_name().unwrap_or_default());
        // A linker makes a new file and never writes into the old one, so on Unix a link will do.
        if cfg!(windows) || fs::hard_link(binary, &copy).is_err() {
            fs::copy(binary, &copy).with_context(failed)?;
        }
        if cfg!(windows) && copy.extension().is_some_and(|ending| ending == "exe") {
            super::stack::reserve(&copy, stack).with_context(failed)?;
        }
        Ok(Program { sources, copy: Some(Arc::new(folder)), ..Program::binary(copy) })
    }

    /// The file that is started.
    pub fn file(&self) -> &Path {
        Path::new(&self.words[0])
    }

    pub fn made_from(self, sources: Sources) -> Self {
        Program { sources, ..self }
    }

    pub fn with_backtrace(self) -> Self {
        Program { backtrace: true, ..self }
    }

    /// Whether it is slow to start, as far as its command tells.
    pub fn is_interpreted(&self) -> bool {
        let first = self.file().file_name().unwrap_or_default().to_string_lossy();
        let interpreters = ["python", "pypy", "java", "node"];
        let is_script = first.ends_with(".py") || first.ends_with(".js");
        self.copy.is_none() && (is_script || interpreters.iter().any(|it| first.starts_with(it)))
    }

    /// For a [`Runner`](crate::run::Runner).
    pub fn launch(&self, limits: Limits) -> Launch {
        // A script or a virtual machine could not even start in a compiled program's confines.
        let limits = Limits { is_confined: limits.is_confined && self.copy.is_some(), ..limits };
        Launch::new(&self.words, self.folder.as_deref(), limits).backtrace(self.backtrace)
    }

    /// For a person to work with: on our own streams, and with no limits.
    pub fn attended(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        environment::as_on_a_judge(command.args(&self.words[1..]));
        command
    }
}
