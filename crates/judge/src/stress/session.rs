//! What both searches do with a finding: explain it, store it, or say how to.

use crate::cli::Stress;
use crate::{add, manifest, ui};
use anyhow::Result;
use judge_core::problem::store::{Offer, Store, Stored};
use judge_core::problem::{Problem, Workspace};
use judge_core::program::Program;
use judge_core::program::cargo::{self, Profile};
use judge_core::search::Finding;
use std::ffi::OsStr;

/// One call of `stress`.
pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub arguments: &'a Stress,
    pub seed: u64,
}

/// The words of this call that say what is searched, and with what.
pub fn words<'a>(problem: &'a Problem, arguments: &'a Stress) -> Vec<&'a OsStr> {
    let mut words = vec![OsStr::new("stress"), OsStr::new(&problem.name)];
    words.extend(arguments.max.then_some(OsStr::new("--max")));
    for (flag, files) in [
        ("--generator", &arguments.generator[..]),
        ("--reference", arguments.reference.as_slice()),
        ("--validator", arguments.validator.as_slice()),
    ] {
        words.extend(files.iter().flat_map(|file| [OsStr::new(flag), file.as_os_str()]));
    }
    words
}

impl Session<'_> {
    /// The solution's build with overflow checks, unless another program is under test.
    pub fn checked(&self) -> Result<Option<Program>> {
        if !self.arguments.program.is_empty() {
            return Ok(None);
        }
        let build = || cargo::solution(self.workspace, self.problem, Profile::Checked);
        Ok(ui::busy("building with overflow checks", build)?.program())
    }

    /// The command that repeats this search with so many runs, and stores its finding.
    pub fn repeat(&self, runs: usize) -> String {
        let (seed, runs) = (self.seed.to_string(), runs.to_string());
        let mut words = words(self.problem, self.arguments);
        words.extend(["--seed", &seed, "--runs", &runs, "--save", "NAME"].map(OsStr::new));
        ui::command_line("cargo judge", &words, &self.arguments.program)
    }

    /// Stores a finding as a fixture, if that was asked for.
    pub fn save(&self, finding: &Finding) -> Result<()> {
        let Some(name) = &self.arguments.save else {
            return Ok(());
        };
        let (input, answer) = (&finding.input, finding.expected.as_deref());
        let mut store = Store::open(&self.problem.fixtures, self.problem.answers())?;
        let stored = store.add(&Offer { name: Some(name), input, answer })?;
        match stored {
            Stored::Added(files) => {
                manifest::expect_fixtures(self.problem)?;
                ui::note(format!("saved as {}", add::shown(&files)));
            }
            Stored::Known(other) => ui::note(format!("not saved: it is the fixture {other}")),
            Stored::Contradicts(other) => ui::warning(format!(
                "not saved: the fixture {other} has this input with another answer; is the reference right?"
            )),
        }
        Ok(())
    }
}
