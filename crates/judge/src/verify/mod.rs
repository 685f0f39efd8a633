//! `cargo judge verify`: choose the cases, build, run them in parallel, report.

pub mod batch;
mod report;

use crate::bundle::{self, Judge, Submission};
use crate::cargo::Build;
use crate::cli::Verify;
use crate::workspace::Workspace;
use crate::{Status, ui};
use anyhow::{Result, ensure};
use batch::{Entry, Program};
use itertools::Itertools;
use problem_kit::Problem;
use problem_kit::cases::{self, Case};

pub fn run(workspace: &Workspace, arguments: &Verify) -> Result<Status> {
    // One problem's broken set-up does not keep the others from being judged.
    let names = chosen(workspace, arguments)?;
    let (mut plans, errors): (Vec<_>, Vec<_>) =
        names.iter().map(|name| plan(workspace, name, arguments)).partition_result();
    if let Some(name) = &arguments.case {
        let all = plans.iter().flat_map(|(_, cases)| cases).map(|case| &case.name);
        let nearest =
            all.unique().sorted_by_key(|other| strsim::levenshtein(other, name)).take(3).join(", ");
        plans.retain_mut(|(_, cases)| {
            cases.retain(|case| case.name == *name);
            !cases.is_empty()
        });
        ensure!(
            !plans.is_empty() || !errors.is_empty(),
            "no case is named {name:?}; the nearest are {nearest}"
        );
    }

    let mut submissions = Vec::new();
    let programs = programs(workspace, &plans, arguments, &mut submissions)?;
    let entries = plans.into_iter().zip(programs).map(|((problem, cases), program)| Entry {
        problem,
        cases,
        program,
    });
    let entries = entries.collect_vec();
    let runs = batch::run(&entries, arguments.jobs)?;
    if arguments.json {
        report::json(&entries, &runs);
    } else if !entries.is_empty() {
        report::text(&entries, &runs, arguments);
    }
    errors.iter().for_each(ui::error);
    let statuses = runs.iter().flatten().map(|run| Status::from(run.verdict()));
    Ok(statuses.chain(errors.iter().map(|_| Status::Broken)).max().unwrap_or(Status::Broken))
}

fn chosen<'a>(workspace: &'a Workspace, arguments: &Verify) -> Result<Vec<&'a str>> {
    if arguments.problems.is_empty() {
        let all = workspace.names();
        ensure!(!all.is_empty(), "this workspace has no problems: `cargo judge new` adds one");
        let for_one = arguments.cases.is_some() || !arguments.program.is_empty();
        ensure!(
            !for_one || all.len() == 1,
            "name the problem that these cases or this program are for"
        );
        return Ok(all);
    }
    let names = arguments.problems.iter().map(|word| Ok(workspace.package(word)?.name.as_str()));
    names.process_results(|names| names.unique().collect())
}

fn plan(workspace: &Workspace, name: &str, arguments: &Verify) -> Result<(Problem, Vec<Case>)> {
    let problem = workspace.problem(name)?;
    let Some(folder) = &arguments.cases else {
        return problem.cases().map(|cases| (problem, cases));
    };
    let cases = cases::find(folder)?;
    ensure!(!cases.is_empty(), "{} holds no cases, such as NAME.in and NAME.out", folder.display());
    Ok((problem, cases))
}

/// `submissions` keeps the bundles' binaries in being.
fn programs(
    workspace: &Workspace,
    plans: &[(Problem, Vec<Case>)],
    arguments: &Verify,
    submissions: &mut Vec<Submission>,
) -> Result<Vec<Program>> {
    if !arguments.program.is_empty() || plans.is_empty() {
        return Ok(vec![Ok(arguments.program.clone()); plans.len()]);
    }
    let packages: Vec<_> =
        plans.iter().map(|(problem, _)| workspace.package(&problem.name)).try_collect()?;
    if arguments.submission {
        let made =
            packages.iter().map(|package| bundle::make(workspace, package, Judge::default()));
        let program = |submission: Submission| {
            submission.warnings.iter().for_each(ui::warning);
            let program = vec![submission.binary.path.clone().into()];
            submissions.push(submission);
            program
        };
        return Ok(made.collect::<Result<Vec<_>>>()?.into_iter().map_ok(program).collect());
    }
    let binaries = packages.iter().map(|package| Build::solution(workspace, package));
    binaries.map_ok(|(_, binary)| binary.map(|binary| vec![binary.into()])).collect()
}
