//! What `stress` is asked to look for, and with which programs.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// A part that is not given here comes from a setting, the model, or a file that is named for it.
#[derive(Default)]
pub struct Options {
    pub problem: Option<String>,
    pub goal: Goal,
    pub generators: Vec<PathBuf>,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    /// An input to try first.
    pub input: Option<PathBuf>,
    /// The default is a random one.
    pub seed: Option<u64>,
    /// How many inputs to try. Giving this lifts the search's limit on time.
    pub runs: Option<NonZeroUsize>,
    /// The name of the fixture that a finding becomes.
    pub save: Option<String>,
    pub json: bool,
    /// A program and its arguments, to test in place of the solution. It is empty for the solution.
    pub program: Vec<OsString>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Goal {
    /// The smallest input that fails.
    #[default]
    Failure,
    /// The input that costs most time and memory.
    Cost,
}
