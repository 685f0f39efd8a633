//! `cargo judge verify`: choose the cases, build, run them in parallel, report.

mod report;

use crate::cli::Verify;

use crate::status::Status;
use crate::submission::{self, Made, Submission};
use crate::{archive, choose, ui};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::grade::Verdict;
use judge_core::grade::batch::{self, Entry};
use judge_core::problem::{Case, Problem, Workspace, cases};
use judge_core::program::cargo::{self, Profile};
use judge_core::program::{Built, Program, Sources};
use judge_core::run::{Runner, crew};
use std::path::Path;

pub fn run(workspace: &Workspace, arguments: &Verify) -> Result<Status> {
    run_observed(workspace, arguments, &|_| {})
}

/// `built` hears of each problem once its programs are built, before any case is run.
pub fn run_observed(
    workspace: &Workspace,
    arguments: &Verify,
    built: &dyn Fn(&Entry),
) -> Result<Status> {
    let mut verified = Verified::new(workspace, arguments)?;
    verified.entries.iter().for_each(built);
    verified.judge()?;
    if arguments.json {
        // Each case is one object, which has to hold its panic too.
        verified.diagnose(workspace, arguments)?;
        return Ok(verified.report(arguments));
    }
    let status = verified.report(arguments);
    verified.diagnose(workspace, arguments)?;
    report::panics(&verified.entries);
    Ok(status)
}

/// Says so if a pass rests on memory that the judge is only reported to give.
pub fn warn_of_allowance(entry: &Entry) {
    let passed = entry.runs.iter().filter(|run| run.verdict() == Verdict::AC);
    let peak = passed.map(|run| run.outcome.memory_kib).max().unwrap_or(0);
    ui::warn_of_allowance(&entry.problem, peak, &entry.limits);
}

struct Verified {
    entries: Vec<Entry>,
    /// One problem's broken set-up does not keep the others from being judged.
    errors: Vec<anyhow::Error>,
    runners: Vec<Runner>,
    /// These hold the files of the bundles, and of a zip of cases.
    submissions: Vec<Submission>,
    _unpacked: Option<archive::Unpacked>,
}

impl Verified {
    fn new(workspace: &Workspace, arguments: &Verify) -> Result<Self> {
        let packages = choose::packages(workspace, &arguments.problems)?;
        let is_for_one = arguments.cases.is_some() || !arguments.program.is_empty();
        let is_named = !arguments.problems.is_empty() || packages.len() == 1;
        ensure!(
            !is_for_one || is_named,
            "name the problem that these cases or this program are for"
        );
        let unpacked = arguments
            .cases
            .as_deref()
            .filter(|path| path.is_file())
            .map(archive::unpack)
            .transpose()?;
        let folder = unpacked.as_ref().map(archive::Unpacked::path).or(arguments.cases.as_deref());
        let plans = packages.iter().map(|package| plan(workspace, package, folder, arguments));
        let (mut plans, errors): (Vec<_>, Vec<_>) = plans.partition_result();
        if let Some(name) = &arguments.case {
            let missing = choose::no_such_case(name, plans.iter().flat_map(|(_, cases)| cases));
            plans.retain_mut(|(_, cases)| {
                cases.retain(|case| choose::is_named(case, name));
                !cases.is_empty()
            });
            ensure!(!plans.is_empty() || !errors.is_empty(), missing);
        }

        let runners = Runner::crew(arguments.jobs.map_or(crew::cores(), usize::from));
        let mut verified = Verified {
            entries: Vec::new(),
            errors,
            runners,
            submissions: Vec::new(),
            _unpacked: unpacked,
        };
        let built = verified.build(
            workspace,
            &plans.iter().map(|(problem, _)| problem).collect_vec(),
            arguments,
        )?;
        for ((problem, cases), built) in plans.into_iter().zip(built) {
            let mut entry = ui::busy("building", || Entry::new(workspace, problem, cases, built))?;
            if arguments.debug {
                entry.limits = entry.limits.eased();
            }
            verified.entries.push(entry);
        }
        Ok(verified)
    }

    fn judge(&mut self) -> Result<()> {
        let bar = ui::progress("judging", self.entries.iter().map(|entry| entry.cases.len()).sum());
        batch::judge(&mut self.entries, &mut self.runners, &|| bar.inc(1))
    }

    fn build(
        &mut self,
        workspace: &Workspace,
        problems: &[&Problem],
        arguments: &Verify,
    ) -> Result<Vec<Built>> {
        if !arguments.program.is_empty() {
            return Ok(vec![
                Built::Program(Program::command(arguments.program.clone()));
                problems.len()
            ]);
        }
        if !arguments.submission {
            let profile = if arguments.debug { Profile::Checked } else { Profile::Release };
            return ui::busy("building", || cargo::solutions(workspace, problems, profile));
        }
        let mut built = Vec::new();
        for problem in problems {
            built.push(
                match submission::make(workspace, problem, arguments.judge, arguments.plain)? {
                    Made::Refused(messages) => {
                        Built::Errors { messages, sources: Sources::default() }
                    }
                    Made::Submission(submission) => {
                        let program = submission.program.clone();
                        self.submissions.push(submission);
                        Built::Program(program)
                    }
                },
            );
        }
        self.submissions
            .iter()
            .flat_map(|submission| &submission.warnings)
            .unique()
            .for_each(ui::warning);
        Ok(built)
    }

    fn diagnose(&mut self, workspace: &Workspace, arguments: &Verify) -> Result<()> {
        if !arguments.program.is_empty() {
            return Ok(());
        }
        ui::busy("running the failures with overflow checks", || {
            batch::diagnose(workspace, &mut self.entries, &mut self.runners)
        })
    }

    fn report(&self, arguments: &Verify) -> Status {
        if arguments.json {
            report::json(&self.entries);
        } else if !self.entries.is_empty() {
            report::text(&self.entries, arguments);
        }
        self.entries.iter().for_each(warn_of_allowance);
        self.errors.iter().for_each(ui::error);
        let verdicts = self.entries.iter().flat_map(report::verdicts).map(Status::from);
        verdicts.chain(self.errors.iter().map(|_| Status::Broken)).max().unwrap_or(Status::Passed)
    }
}

fn plan(
    workspace: &Workspace,
    package: &Package,
    folder: Option<&Path>,
    arguments: &Verify,
) -> Result<(Problem, Vec<Case>)> {
    let problem = workspace.problem(package)?;
    choose::warn_of_slips(&problem);
    if arguments.program.is_empty() {
        problem.solution()?;
    }
    let Some(folder) = folder else {
        return problem.cases().map(|cases| (problem, cases));
    };
    let cases = cases::find(folder, problem.answers())?;
    ensure!(!cases.is_empty(), "{} holds no cases, such as NAME.in and NAME.out", folder.display());
    Ok((problem, cases))
}
