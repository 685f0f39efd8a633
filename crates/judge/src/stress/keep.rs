//! What both searches do with a finding: explain it, store it, or say how to.

use crate::cli::Stress;
use crate::{manifest, ui};
use anyhow::Result;
use judge_core::problem::{Problem, Workspace, store};
use judge_core::program::Program;
use judge_core::program::cargo::{self, Built, Profile};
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
    pub fn fixture_name(&self) -> Option<String> {
        let name = self.arguments.save.as_ref()?;
        Some(if self.arguments.max { store::limits_name(name) } else { name.clone() })
    }

    /// The solution's build with overflow checks, unless another program is under test.
    pub fn checked(&self) -> Result<Option<Program>> {
        if !self.arguments.program.is_empty() {
            return Ok(None);
        }
        match ui::busy("building with overflow checks", || {
            cargo::solution(self.workspace, self.problem, Profile::Checked)
        })? {
            Built::Program(program) => Ok(Some(program)),
            Built::Errors(_) => Ok(None),
        }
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
        if let Some(name) = self.fixture_name() {
            let files = store::add(
                &self.problem.fixtures,
                &name,
                &finding.input,
                finding.expected.as_deref(),
            )?;
            manifest::expect_fixtures(self.problem)?;
            ui::note(format!(
                "saved as {}{}",
                ui::path(&files[0]),
                if files.len() > 1 { " and .out" } else { "" }
            ));
        }
        Ok(())
    }
}
