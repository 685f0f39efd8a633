//! What `verify` is asked to judge, and how to report it.

use crate::submission;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(Default)]
pub struct Options {
    /// Names and patterns. An empty list means all problems.
    pub problems: Vec<String>,
    /// The name of the only case to judge.
    pub case: Option<String>,
    /// A folder or zip whose cases take the place of the fixtures.
    pub cases: Option<PathBuf>,
    pub subject: Subject,
    /// How many cases run at once. The default is one for each core.
    pub jobs: Option<NonZeroUsize>,
    pub fail_fast: bool,
    pub format: Format,
}

/// What is judged.
#[derive(Default)]
pub enum Subject {
    /// Cargo's optimised build of the solution.
    #[default]
    Release,
    /// The build with overflow checks. Its limits are eased, and all of its stderr is shown.
    Debug,
    /// The file that `bundle` makes.
    Submission(submission::Options),
    /// A source file or a program, followed by its arguments.
    Program(Vec<OsString>),
}

impl Subject {
    pub fn is_debug(&self) -> bool {
        matches!(self, Subject::Debug)
    }

    /// Whether this is some other program than the crate's solution.
    pub fn is_program(&self) -> bool {
        matches!(self, Subject::Program(_))
    }
}

/// Who reads the report.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// Text for the screen of `watch`. It has failures first, all stderr, and no commands to rerun.
    /// A problem with no fixtures is no error there, and is still built.
    Watch,
}
