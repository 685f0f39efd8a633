//! `cargo judge verify`: choose the cases, build, run them in parallel, report.
//!
//! `options` says what can be asked for. `report` prints for people, and `json` for programs.
//! `which_test` finds the wrong one of several tests in an input. The
//! progress bars, the warnings and the errors of the set-up are printed here, in every format.

mod json;
mod options;
mod report;
mod which_test;

pub use options::Options;
pub use report::{missing_crate, report_panics, verdicts};

use crate::files::unzip::{self, Unpacked};
use crate::lookup::choose;
use crate::status::Status;
use crate::submission::{self, Made};
use crate::terminal::{hint, ui};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::grade::Verdict;
use judge_core::grade::batch::{self, Again, Entry};
use judge_core::problem::{Case, Problem, Workspace, cases};
use judge_core::program::cargo::{self, Profile};
use judge_core::program::{Built, Named, Sources};
use judge_core::run::{Runner, cancel, crew};
use std::collections::HashMap;
use std::path::Path;
use which_test::WrongTest;

pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let mut verification = Verification::new(workspace, options)?;
    if let [entry] = &verification.entries[..]
        && verification.errors.is_empty()
    {
        ui::compiler_warnings(entry.built.warnings());
    }
    verification.judge()?;
    if options.json {
        // Each case is one object, which has to hold its panic too.
        verification.diagnose(Again::Failures)?;
        return Ok(verification.report());
    }
    let status = verification.report();
    verification.diagnose(Again::Failures)?;
    report_panics(&verification.entries);
    Ok(status)
}

/// The steps of one `verify`, which `watch` takes in its own order.
pub struct Verification<'a> {
    pub entries: Vec<Entry>,
    workspace: &'a Workspace,
    options: &'a Options,

    /// One problem's broken set-up does not keep the others from being judged.
    errors: Vec<anyhow::Error>,
    runners: Vec<Runner>,
    /// By the name of the problem, and that of the case.
    wrong_tests: HashMap<(String, String), WrongTest>,
    /// Holds the files of a zip of cases.
    unpacked: Option<Unpacked>,
}

impl<'a> Verification<'a> {
    /// Chooses the problems and their cases, and builds the programs.
    pub fn new(workspace: &'a Workspace, options: &'a Options) -> Result<Self> {
        let packages = choose::packages(workspace, &options.problems)?;
        let is_for_one = options.cases.is_some() || options.has_program();
        let is_named = !options.problems.is_empty() || packages.len() == 1;
        ensure!(
            !is_for_one || is_named,
            "name the problem that these cases or this program are for"
        );
        let zip = options.cases.as_deref().filter(|path| path.is_file());
        let unpack =
            |zip| unzip::unpack(zip).with_context(|| format!("cannot use {}", zip.display()));
        let unpacked = zip.map(unpack).transpose()?;
        let folder = unpacked.as_ref().map(Unpacked::path).or(options.cases.as_deref());
        let plans = packages.iter().map(|package| plan(workspace, package, folder, options));
        let (plans, mut errors): (Vec<_>, Vec<_>) = plans.partition_result();
        if let Some(unpacked) = &unpacked {
            errors = errors.into_iter().map(|error| unpacked.name_the_zip(error)).collect();
        }
        let (lacking, mut plans): (Vec<_>, Vec<_>) =
            plans.into_iter().partition(|(problem, cases)| {
                cases.is_empty() && problem.settings.fixtures && !options.is_watched
            });
        errors.extend(lack_of_fixtures(&lacking));
        if let Some(name) = &options.case {
            let missing = choose::no_such_case(name, plans.iter().flat_map(|(_, cases)| cases));
            plans.retain_mut(|(_, cases)| {
                cases.retain(|case| choose::is_named(case, name));
                !cases.is_empty()
            });
            ensure!(!plans.is_empty() || !errors.is_empty(), missing);
        }

        let _spinner = ui::spinner("building");
        let built =
            build(workspace, &plans.iter().map(|(problem, _)| problem).collect_vec(), options)?;
        let mut entries = Vec::new();
        for ((problem, cases), built) in plans.into_iter().zip(built) {
            let mut entry = Entry::new(workspace, problem, cases, built)?;
            if options.debug {
                entry.limits = entry.limits.eased();
            }
            entries.push(entry);
        }
        Ok(Verification {
            entries,
            workspace,
            options,
            errors,
            runners: Runner::crew(options.jobs.map_or(crew::cores(), usize::from)),
            wrong_tests: HashMap::new(),
            unpacked,
        })
    }

    pub fn judge(&mut self) -> Result<()> {
        let bar = ui::progress("judging", self.entries.iter().map(|entry| entry.cases.len()).sum());
        batch::judge(&mut self.entries, &mut self.runners, self.options.fail_fast, &|| bar.inc(1))?;
        for entry in &self.entries {
            let failures =
                entry.cases.iter().zip(&entry.runs).filter(|(_, run)| run.verdict() != Verdict::AC);
            for (case, _) in
                failures.take(report::EXPLAINED).filter(|(_, run)| run.verdict() == Verdict::WA)
            {
                if let Some(test) = which_test::find(entry, case, &mut self.runners[0]) {
                    self.wrong_tests.insert((entry.problem.name.clone(), case.name.clone()), test);
                }
            }
        }
        cancel::check()
    }

    fn wrong_test(&self, problem: &Problem, case: &Case) -> Option<&WrongTest> {
        self.wrong_tests.get(&(problem.name.clone(), case.name.clone()))
    }

    /// Runs cases again on the build with overflow checks, to find where the solution panics.
    pub fn diagnose(&mut self, again: Again) -> Result<()> {
        if self.options.has_program() {
            return Ok(());
        }
        let _spinner = ui::spinner("running again with overflow checks");
        batch::diagnose(self.workspace, &mut self.entries, &mut self.runners, again)
    }

    /// Prints the results and the errors of the set-up, and gives the exit status.
    pub fn report(&self) -> Status {
        if self.options.json {
            json::print(self);
        } else if !self.entries.is_empty() {
            report::text(self);
        }
        let left_out = self.entries.iter().map(|entry| entry.cases.len() - entry.runs.len()).sum();
        if left_out > 0 {
            ui::note(format!(
                "stopped at the first failure, with {} not run",
                ui::count(left_out, "case")
            ));
        }
        self.entries.iter().for_each(ui::warn_of_allowance_in);
        self.warn_of_differences();
        let all = self.entries.iter().flat_map(verdicts);
        let mut status = all.map(Status::from).max().unwrap_or(Status::Passed);
        for error in &self.errors {
            ui::error(error);
            status = Status::Broken;
        }
        status
    }

    /// Warns where Cargo's build of a solution does not do what its submission would.
    fn warn_of_differences(&self) {
        if self.options.submission || self.options.has_program() {
            return;
        }
        for Entry { problem, built, runs, .. } in &self.entries {
            if let Some(warning) = submission::mixed_output(problem, built.sources()) {
                ui::warning(warning);
            }
            if runs.iter().any(|run| run.verdict() != Verdict::AC)
                && let Some(name) = submission::judge_only_code(problem, built.sources())
            {
                let command = hint::command(["verify", &problem.name, "--submission"]);
                ui::note(format!(
                    "only the judge sets `cfg({name})`: `{command}` builds as it does"
                ));
            }
        }
    }
}

/// One error that names every problem without fixtures.
fn lack_of_fixtures(lacking: &[(Problem, Vec<Case>)]) -> Option<anyhow::Error> {
    let (first, _) = lacking.first()?;
    Some(anyhow::anyhow!(
        "{} {} no fixtures: paste one into `{}`, or put it in {} and .out",
        lacking.iter().map(|(problem, _)| &problem.name).join(", "),
        if lacking.len() == 1 { "has" } else { "have" },
        hint::command(["add", &first.name]),
        ui::path(&first.fixtures.join("sample-1.in"))
    ))
}

/// Reads a problem, and finds its cases in `folder` or else among its fixtures.
fn plan(
    workspace: &Workspace,
    package: &Package,
    folder: Option<&Path>,
    options: &Options,
) -> Result<(Problem, Vec<Case>)> {
    let mut problem = workspace.problem(package)?;
    options.bundle.apply_to(&mut problem);
    choose::warn_of_settings(&problem);
    if !options.has_program() {
        problem.solution()?;
    }
    let Some(folder) = folder else {
        return cases::find_if_present(&problem.fixtures, problem.answers())
            .map(|cases| (problem, cases));
    };
    let cases = cases::find(folder, problem.answers())?;
    ensure!(!cases.is_empty(), "{} holds no cases, such as NAME.in and NAME.out", folder.display());
    Ok((problem, cases))
}

fn build(workspace: &Workspace, problems: &[&Problem], options: &Options) -> Result<Vec<Built>> {
    let each = problems.iter();
    if options.has_program() {
        each.map(|problem| Named::solution(options.program.clone(), workspace, problem)).collect()
    } else if options.submission {
        each.map(|problem| submission_of(workspace, problem)).collect()
    } else {
        let profile = if options.debug { Profile::Checked } else { Profile::Release };
        cargo::solutions(workspace, problems, profile)
    }
}

fn submission_of(workspace: &Workspace, problem: &Problem) -> Result<Built> {
    Ok(match submission::make(workspace, problem)? {
        Made::Refused(messages) => Built::errors(messages, Sources::default()),
        Made::Submission(submission) => {
            submission.warnings.iter().for_each(ui::warning);
            Built::Program(submission.program)
        }
    })
}
