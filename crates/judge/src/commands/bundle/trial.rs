//! What the verdicts on a bundle rest on, so that `watch` can tell whether it has them already.

use crate::submission::Submission;
use anyhow::Result;
use judge_core::grade::batch::Entry;
use judge_core::problem::Workspace;
use judge_core::program::Sources;
use judge_core::text;
use walkdir::WalkDir;

/// One bundle before one set of cases and rules. Two trials are equal only if all of that is.
#[derive(Clone, PartialEq)]
pub struct Trial {
    text: String,
    /// A hash of the compiled bundle, which also tells of the compiler and of the judge's crates.
    program: u64,
    settings: serde_json::Value,
    /// The cases, the checker and the interactor.
    files: Sources,
}

impl Trial {
    pub fn of(workspace: &Workspace, submission: &Submission, entry: &Entry) -> Result<Self> {
        let Entry { problem, cases, grader, .. } = entry;
        let mut files = grader.sources.clone();
        files.add(cases.iter().flat_map(|case| case.answer.iter().chain([&case.input])).cloned());
        // A checker or an interactor runs in the crate's folder, and may read any file there.
        if problem.settings.checker.is_some() || problem.settings.interactor.is_some() {
            let all = WalkDir::new(&problem.folder).follow_links(true).into_iter();
            let own = all.filter_entry(|it| it.path() != workspace.metadata.target_directory);
            files.add(own.flatten().map(|it| it.into_path()));
        }
        Ok(Trial {
            text: submission.text.clone(),
            program: text::hash(text::read(submission.program.file())?),
            settings: problem.package.metadata.clone(),
            files,
        })
    }
}
