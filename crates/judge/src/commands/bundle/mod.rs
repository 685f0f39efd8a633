//! `cargo judge bundle`: makes the submission, judges it on the fixtures, and hands it over.

mod trial;

pub use trial::Trial;

use crate::files;
use crate::lookup::choose;
use crate::status::Status;
use crate::submission::{self, Made, Submission};
use crate::terminal::{clipboard, hint, ui};
use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use judge_core::grade::batch::{self, Entry};
use judge_core::grade::{Run, Verdict};
use judge_core::problem::{Problem, Workspace, cases};
use judge_core::program::Built;
use judge_core::run::{Runner, cancel, crew};
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
pub struct Options {
    pub problem: Option<String>,
    #[command(flatten)]
    pub submission: submission::Options,
    /// Write the file here, not to stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Put the file on the clipboard, not on stdout
    #[arg(long)]
    pub copy: bool,
    /// Hand it over even if it crashes or breaks a limit on a fixture
    #[arg(long)]
    pub force: bool,
}

/// What became of a bundle. All but a refused one are handed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    Refused,
    Failing,
    Untested,
    Passing,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let is_refused = deliver(workspace, options, &mut None)? == Delivery::Refused;
    Ok(if is_refused { Status::Failed } else { Status::Passed })
}

/// Does the command's work, and tells `watch` more than an exit status would.
///
/// The bundle is always made anew. `passed` holds the last trial if that was passed, and the very same
/// one is not held again.
pub fn deliver(
    workspace: &Workspace,
    options: &Options,
    passed: &mut Option<Trial>,
) -> Result<Delivery> {
    let mut problem = choose::problem(workspace, options.problem.as_deref())?;
    options.submission.apply_to(&mut problem);
    if let Some(path) = &options.output {
        refuse_own_file(workspace, path)?;
    }
    if problem.judge().is_none() {
        let why = match problem.settings.url.as_str() {
            "" => "it has no `url`",
            _ => "its `url` names no judge that we know",
        };
        ui::note(format!("{}: {why}, so this is for BOJ; --judge picks another", problem.name));
    }
    let submission = match ui::busy("bundling", || submission::make(workspace, &problem))? {
        Made::Submission(submission) => submission,
        Made::Refused(why) => {
            ui::error(&anyhow!("no submission for {}:\n{why}", problem.name));
            return Ok(Delivery::Refused);
        }
    };
    let Submission { text, judge, edition, .. } = &*submission;
    ui::compiler_warnings(&submission.program.warnings);
    let size = judge.size(text);
    let limit = judge.size_limit;
    let unit = judge.unit();
    ui::note(format!(
        "{}: compiles alone as Rust {edition}, {size} of {}'s {limit} {unit}",
        problem.name, judge.name
    ));
    let replayed = replay(workspace, &problem, &submission, options, passed);
    cancel::check()?;
    let delivery = replayed.unwrap_or_else(|error| {
        ui::warning(format!("{error:#}"));
        Delivery::Untested
    });
    if delivery == Delivery::Refused {
        return Ok(delivery);
    }
    submission.warnings.iter().for_each(ui::warning);

    let report = |done: &str| match delivery {
        Delivery::Failing => ui::warning(format!("{done}, but it FAILS a fixture")),
        Delivery::Untested => ui::note(format!("{done}, untested: submit it as Rust {edition}")),
        _ => ui::note(format!("{done}: submit it as Rust {edition}")),
    };
    if let Some(path) = &options.output {
        files::replace(path, text.as_bytes())?;
        report(&format!("wrote {}", path.display()));
    }
    if options.copy {
        match copy(workspace, &problem, text) {
            Ok(done) => report(done),
            Err(error) if delivery == Delivery::Failing => bail!("{error:#}; it FAILS a fixture"),
            Err(error) => return Err(error),
        }
    } else if options.output.is_none() {
        ui::print(text.trim_end());
        // The first warning has scrolled away by now.
        if delivery == Delivery::Failing {
            report("printed the bundle");
        }
    }
    Ok(delivery)
}

/// Returns the words that say how the text was copied. With no clipboard, as over SSH, the terminal
/// is asked to copy it. A terminal may ignore that request, so the text is also written to a file.
fn copy(workspace: &Workspace, problem: &Problem, text: &str) -> Result<&'static str> {
    let Err(why) = clipboard::copy(text) else {
        return Ok("copied");
    };
    let file = workspace.own_folder().join("submissions").join(format!("{}.rs", problem.name));
    std::fs::create_dir_all(file.with_file_name(""))?;
    files::replace(&file, text.as_bytes())?;
    let file = ui::path(&file);
    ensure!(
        clipboard::ask_the_terminal(text),
        "no clipboard here ({why:#}), and no terminal: it is in {file}, or use -o FILE"
    );
    ui::note(format!("if nothing pastes, it is in {file}"));
    Ok("copied through the terminal")
}

/// Judges the bundle on the fixtures, and says how it did.
fn replay(
    workspace: &Workspace,
    problem: &Problem,
    submission: &Submission,
    options: &Options,
    passed: &mut Option<Trial>,
) -> Result<Delivery> {
    let passed_before = passed.take();
    let built = Built::Program(submission.program.clone());
    let mut entries = [Entry::new(
        workspace,
        problem.clone(),
        cases::find_if_present(&problem.fixtures, problem.answers())?,
        built,
    )?];
    let trial = Trial::of(workspace, submission, &entries[0])?;
    if passed_before.as_ref() == Some(&trial) {
        let fixtures = ui::count(entries[0].cases.len(), "fixture");
        ui::note(format!("{}: this same bundle has just passed {fixtures}", problem.name));
        *passed = passed_before;
        return Ok(Delivery::Passing);
    }
    batch::judge(&mut entries, &mut Runner::crew(crew::cores()), false, &|| {})?;
    let [Entry { cases, runs, .. }] = &entries;
    let failed = cases.iter().zip(runs).filter(|(_, run)| run.verdict() != Verdict::AC);
    let failed =
        failed.map(|(case, run)| format!("{} ({})", case.name, run.verdict())).collect_vec();
    if cases.is_empty() {
        ui::note(format!("{}: no fixtures to replay", problem.name));
        return Ok(Delivery::Untested);
    }
    if failed.is_empty() {
        ui::note(format!(
            "{}: the bundle passes {}",
            problem.name,
            ui::count(cases.len(), "fixture")
        ));
        ui::warn_of_allowance_in(&entries[0]);
        *passed = Some(trial);
        return Ok(Delivery::Passing);
    }
    let failure = format!(
        "the bundle FAILS {} of {}: {}\nsee why with `{} {}`",
        failed.len(),
        ui::count(cases.len(), "fixture"),
        failed.iter().take(5).join(", "),
        hint::command(["verify", &problem.name]),
        options.submission.flags().join(" ")
    );
    // An answer may be right in a way that the comparison does not know. A crash or a broken limit cannot be.
    let is_fatal = |run: &Run| run.verdict() == Verdict::RE || run.verdict().is_limit();
    if options.force || !runs.iter().any(is_fatal) && submission.disorder.is_none() {
        ui::warning(failure);
        return Ok(Delivery::Failing);
    }
    let cause = submission.disorder.iter().map(|cause| format!("\n{cause}")).join("");
    ui::error(&anyhow!(
        "{failure}{cause}\nnothing was handed over: `bundle --force` does that all the same"
    ));
    Ok(Delivery::Refused)
}

/// Refuses to replace a file that the user's work consists of.
fn refuse_own_file(workspace: &Workspace, path: &Path) -> Result<()> {
    let Ok(existing) = path.canonicalize() else {
        return Ok(());
    };
    let packages = workspace.metadata.packages.iter();
    let manifests = packages.map(|package| package.manifest_path.as_std_path());
    let of_crates = manifests.flat_map(|manifest| {
        ["Cargo.toml", "src", "tests"].map(|part| manifest.with_file_name(part))
    });
    let mut own_files =
        of_crates.chain(["Cargo.toml", "fixtures"].map(|part| workspace.root().join(part)));
    let is_own_file =
        own_files.any(|own| own.canonicalize().is_ok_and(|own| existing.starts_with(own)));
    ensure!(
        !is_own_file,
        "{} is one of the workspace's own files: choose another for -o",
        path.display()
    );
    Ok(())
}
