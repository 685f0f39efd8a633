//! `cargo judge bundle`.

use super::{Submission, clipboard};
use crate::cli::Bundle;
use crate::verify::batch::{self, Entry};
use crate::workspace::Workspace;
use crate::{Status, ui};
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use problem_kit::{Problem, Verdict};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

pub fn run(workspace: &Workspace, arguments: &Bundle) -> Result<Status> {
    let problem = workspace.problem(&arguments.problem)?;
    if let Some(path) = &arguments.output {
        protect(workspace, path)?;
    }
    let submission =
        match super::make(workspace, workspace.package(&problem.name)?, arguments.judge)? {
            Ok(submission) => submission,
            Err(why) => {
                ui::error(&anyhow!("no submission for {}:\n{why}", problem.name));
                return Ok(Status::Failed);
            }
        };
    let (size, limit, unit) = arguments.judge.size(&submission.text);
    let (judge, edition) = (arguments.judge.name(), submission.edition);
    ui::note(format!(
        "{}: compiles alone as Rust {edition}, {size} of {judge}'s {limit} {unit}",
        problem.name
    ));
    match replay(&problem, &submission) {
        Ok(cases) => {
            ui::note(format!("{}: the bundle passes {}", problem.name, ui::count(cases, "fixture")))
        }
        Err(error) => ui::warning(format!("{error:#}")),
    }
    submission.warnings.iter().for_each(ui::warning);

    if let Some(path) = &arguments.output {
        write(path, &submission.text)
            .with_context(|| format!("cannot write {}", path.display()))?;
        ui::note(format!("wrote {}: submit it as Rust {edition}", path.display()));
    }
    if arguments.copy {
        clipboard::copy(&submission.text)
            .map_err(|why| anyhow!("no clipboard here ({why:#}); use -o FILE"))?;
        ui::note(format!("copied: paste it into the submit box and choose Rust {edition}"));
    } else if arguments.output.is_none() {
        ui::print(submission.text.trim_end());
    }
    Ok(Status::Passed)
}

/// The number of fixtures, if the bundle passes them all.
fn replay(problem: &Problem, submission: &Submission) -> Result<usize> {
    let program = Ok(vec![submission.binary.path.clone().into()]);
    let entries = [Entry { problem: problem.clone(), cases: problem.cases()?, program }];
    let (cases, runs) = (&entries[0].cases, batch::run(&entries, None)?.concat());
    let failed = cases.iter().zip(runs).filter(|(_, run)| run.verdict() != Verdict::AC);
    let failed =
        failed.map(|(case, run)| format!("{} ({})", case.name, run.verdict())).collect_vec();
    ensure!(
        failed.is_empty(),
        "the bundle FAILS {} of {}: {}\nsee why with `cargo judge verify {} --submission`",
        failed.len(),
        ui::count(cases.len(), "fixture"),
        failed.iter().take(5).join(", "),
        problem.name
    );
    Ok(cases.len())
}

/// Refuses to replace a file that the user's work consists of.
fn protect(workspace: &Workspace, path: &Path) -> Result<()> {
    let Ok(existing) = path.canonicalize() else {
        return Ok(());
    };
    let packages = workspace.metadata.packages.iter();
    let manifests = packages.map(|package| package.manifest_path.as_std_path());
    let of_crates = manifests.flat_map(|manifest| {
        ["Cargo.toml", "src", "tests"].map(|part| manifest.with_file_name(part))
    });
    let mut precious =
        of_crates.chain(["Cargo.toml", "fixtures"].map(|part| workspace.root().join(part)));
    let is_precious =
        precious.any(|own| own.canonicalize().is_ok_and(|own| existing.starts_with(own)));
    ensure!(
        !is_precious,
        "{} is one of the workspace's own files: choose another for -o",
        path.display()
    );
    Ok(())
}

/// Replaces a file in one step, so that a failure leaves the old one.
fn write(path: &Path, text: &str) -> Result<()> {
    if path.exists() && !path.is_file() {
        return Ok(fs::write(path, text)?);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("it is not a file")?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
