//! What `watch` does in the background, and what that comes to.

use super::offers::{self, Offer};
use super::saves::Basis;
use crate::commands::bundle::{self, Delivery, Trial};
use crate::commands::stress::{self, Outcome};
use crate::commands::verify::{self, Verification};
use crate::status::Status;
use crate::terminal::ui;
use anyhow::Result;
use judge_core::grade::Verdict;
use judge_core::grade::batch::Again;
use judge_core::problem::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Verify,
    Stress,
    Copy,
}

/// What a job tells the session as it goes.
pub enum News {
    /// The build is done, and these are the files that it read.
    Built(Basis),
    /// The state of the job, for the title.
    Title(&'static str),
    /// The job has ended with an error, which has been shown.
    GaveUp,
    /// The first verdict that is not AC, or else AC.
    Verdict(Verdict),
    Offer(Offer),
    /// What to do next, which stays in view however long the report is.
    Advice(String),
    /// A bundle has been copied. If it passed its trial, this has the trial.
    Copied(Option<Trial>),
    /// A search has found the solution at fault, so that is the file to work on again.
    Blamed,
}

impl Job {
    pub fn doing(self) -> &'static str {
        match self {
            Job::Verify => "verifying",
            Job::Stress => "looking for a counter-example",
            Job::Copy => "bundling",
        }
    }

    /// `passed` is the trial that the last bundle has passed.
    pub fn run(
        self,
        workspace: &Workspace,
        name: String,
        mut passed: Option<Trial>,
        tell: &dyn Fn(News),
    ) -> Result<()> {
        let title = match self {
            Job::Verify => return verify(workspace, name, tell),
            Job::Stress => {
                let options = stress::Options { problem: Some(name), ..Default::default() };
                let outcome = stress::search(workspace, &options)?;
                if !matches!(outcome, Outcome::Clear | Outcome::Unchecked) {
                    tell(News::Blamed);
                }
                match outcome {
                    Outcome::Unbuilt => "does not compile",
                    Outcome::Clear => "nothing found",
                    Outcome::Unchecked => "no crash found; answers not checked",
                    Outcome::FailsAFixture => "failed on a fixture",
                    Outcome::Found(kept) => {
                        tell(News::Offer(offers::keep(kept)));
                        "failed on a counter-example"
                    }
                }
            }
            Job::Copy => {
                let options =
                    bundle::Options { problem: Some(name), copy: true, ..Default::default() };
                let delivery = bundle::deliver(workspace, &options, &mut passed)?;
                if delivery != Delivery::Refused {
                    tell(News::Copied(passed));
                }
                match delivery {
                    Delivery::Refused => "cannot be submitted",
                    Delivery::Failing => "copied, but failing",
                    Delivery::Untested => "copied, but untested",
                    Delivery::Passing => "copied",
                }
            }
        };
        tell(News::Title(title));
        Ok(())
    }
}

/// The verdict comes first. Then come the warnings, and what a build with checks has to add.
fn verify(workspace: &Workspace, name: String, tell: &dyn Fn(News)) -> Result<()> {
    let options = verify::Options { problems: vec![name], is_watched: true, ..Default::default() };
    let mut verification = Verification::new(workspace, &options)?;
    for entry in &verification.entries {
        tell(News::Built(Basis::of(workspace, entry)));
    }
    verification.judge()?;
    let status = verification.report();
    let Some(entry) = verification.entries.first() else {
        tell(News::GaveUp);
        return Ok(());
    };
    let is_unanswered = entry.cases.iter().all(|case| entry.problem.is_limits_only(case));
    if entry.cases.is_empty() && status == Status::Passed {
        ui::print("no fixtures yet");
        let case =
            if entry.grader.is_interactive() { "what the interactor reads" } else { "a sample" };
        tell(News::Advice(format!("press a to paste {case}")));
    }
    if let Some(hint) = verify::missing_crate(entry) {
        tell(News::Advice(hint));
    }
    let failure = verify::verdicts(entry).into_iter().find(|&verdict| verdict != Verdict::AC);
    match failure {
        Some(verdict) => tell(News::Verdict(verdict)),
        None if is_unanswered => {}
        None => tell(News::Verdict(Verdict::AC)),
    }
    for offer in offers::tolerance(entry).into_iter().chain(offers::unanswered(workspace, entry)) {
        tell(News::Offer(offer));
    }
    tell(News::Title(match status {
        Status::Passed if is_unanswered => "compiles, with no answer to check",
        Status::Passed if entry.built.warnings().is_empty() => "all is well",
        Status::Passed => "passes, with warnings",
        Status::Failed => "failed",
        Status::Broken => "cannot be judged",
    }));
    ui::compiler_warnings(entry.built.warnings());

    verification.diagnose(Again::All)?;
    verify::report_panics(&verification.entries);
    if let Some(panic) = verification.entries[0].runs.iter().find_map(|run| run.panic.as_ref()) {
        let message = panic.message.lines().next().unwrap_or_default();
        tell(News::Advice(format!("it panics at {}: {message}", panic.place)));
        if status == Status::Passed {
            tell(News::Title("passes, but panics with overflow checks"));
        }
    }
    Ok(())
}
