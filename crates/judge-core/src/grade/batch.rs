//! Judges many cases at once.

use super::grader::{Grader, Run, limits};
use super::verdict::Verdict;
use crate::problem::{Case, Problem, Workspace};
use crate::program::Built;
use crate::program::cargo::{self, Profile};
use crate::run::{Limits, Runner, crew};
use crate::text;
use anyhow::Result;
use itertools::Itertools;

/// The most output that is kept of a case with no answer.
const KEPT_OUTPUT: usize = 64 << 10;

/// Which cases are run again with checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Again {
    Failures,
    /// An overflow may also lie behind a right answer.
    All,
}

/// A program, the cases to judge it on, and in time their runs.
pub struct Entry {
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub built: Built,
    pub limits: Limits,
    /// One for each case, once they are judged.
    pub runs: Vec<Run>,
    pub grader: Grader,
}

impl Entry {
    pub fn new(
        workspace: &Workspace,
        problem: Problem,
        cases: Vec<Case>,
        built: Built,
    ) -> Result<Self> {
        let grader = Grader::new(workspace, &problem)?;
        let limits = limits(&problem);
        Ok(Entry { problem, cases, built, limits, runs: Vec::new(), grader })
    }

    fn judge(&self, runner: &mut Runner, case: &Case) -> Result<Run> {
        let program = match &self.built {
            Built::Program(program) => program,
            Built::Errors { messages, .. } => return Ok(Run::unrun(Verdict::CE, messages)),
        };
        let answer = case.answer.as_deref().map(text::read).transpose()?;
        let run =
            self.grader.run(runner, (program, self.limits), &case.input, answer.as_deref())?;
        // With an answer, the verdict's reason has all of the output that a report needs.
        let is_kept = answer.is_none() && run.stdout.len() <= KEPT_OUTPUT;
        Ok(Run {
            stdout: if is_kept { run.stdout } else { Vec::new() },
            is_output_dropped: !is_kept,
            ..run
        })
    }

    /// The indices of the cases to run again. Of those that went on until a limit stopped them, only
    /// the first is worth the wait.
    fn to_repeat(&self, again: Again) -> Vec<usize> {
        let own = self.runs.iter().positions(|run| match run.verdict() {
            Verdict::AC => again == Again::All,
            Verdict::CE | Verdict::JE => false,
            _ => true,
        });
        let (slow, quick): (Vec<_>, Vec<_>) =
            own.partition(|&at| self.runs[at].verdict().is_limit());
        quick.into_iter().chain(slow.into_iter().take(1)).collect()
    }
}

/// Fills in the runs. `done` is called after each. With `fails_fast`, the cases after the first failure
/// get no run.
pub fn judge(
    entries: &mut [Entry],
    runners: &mut [Runner],
    fails_fast: bool,
    done: &(dyn Fn() + Sync),
) -> Result<()> {
    let queue = entries
        .iter()
        .flat_map(|entry| entry.cases.iter().map(move |case| (entry, case)))
        .collect_vec();
    let work = |runner: &mut Runner, &(entry, case): &(&Entry, &Case)| {
        let run = entry.judge(runner, case)?;
        done();
        Ok(run)
    };
    let is_last = |run: &Run| fails_fast && run.verdict() != Verdict::AC;
    let mut runs = crew::until(runners, &queue, work, is_last)?.into_iter();
    for entry in entries {
        entry.runs = runs.by_ref().take(entry.cases.len()).collect();
    }
    Ok(())
}

/// Runs cases again on a build with checks, and notes their panics. If there is none to run, nothing
/// is built.
pub fn diagnose(
    workspace: &Workspace,
    entries: &mut [Entry],
    runners: &mut [Runner],
    again: Again,
) -> Result<()> {
    for entry in entries {
        let failures = entry.to_repeat(again);
        if failures.is_empty() {
            continue;
        }
        let Built::Program(checked) = cargo::solution(workspace, &entry.problem, Profile::Checked)?
        else {
            continue;
        };
        let panics = crew::all(runners, &failures, |runner, &index| {
            let look = entry.runs[index].look();
            entry.grader.diagnose(runner, &checked, &entry.problem, &entry.cases[index].input, look)
        })?;
        failures.into_iter().zip(panics).for_each(|(index, panic)| entry.runs[index].panic = panic);
    }
    Ok(())
}
