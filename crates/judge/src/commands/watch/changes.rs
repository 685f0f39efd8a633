//! What the keys of `watch` change in the user's files: cases, a tolerance, and the draft of a model.

use super::job::Job;
use super::session::{Event, Session};
use crate::commands::{add, stress};
use crate::import::Import;
use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::paste::Prompter;
use crate::terminal::ui;
use crate::workspace::batch::Batch;
use crate::workspace::{create, manifest};
use anyhow::{Context, Result, ensure};
use judge_core::problem::cases::Answers;
use judge_core::problem::{Case, FolderLock, Problem};
use judge_core::text;
use std::fs;

impl Session {
    /// Verifies again after the change, or shows why it was not made.
    pub fn change(&mut self, doing: &str, change: impl FnOnce(&mut Self, &Problem) -> Result<()>) {
        self.begin(doing);
        let problem = choose::problem(&self.workspace, self.problem.as_deref());
        match problem.and_then(|problem| change(self, &problem)) {
            Ok(()) => {
                self.notes = self.take_messages();
                self.start(Job::Verify);
            }
            Err(error) => self.give_up(&error),
        }
    }

    /// Asks for one input, and for its answer unless an interactor decides.
    pub fn add(&mut self, problem: &Problem, mut pasted: Vec<u8>) -> Result<()> {
        if let Some(screen) = &self.screen {
            screen.clear();
        }
        let mut for_later = Vec::new();
        let mut typed = || loop {
            if !pasted.is_empty() {
                return std::mem::take(&mut pasted);
            }
            match self.events.recv() {
                Ok(Event::Typed(typed)) if !typed.bytes.is_empty() => return typed.bytes,
                // The terminal has gone or a signal has come, so the session has to end too.
                Ok(event @ Event::Typed(_)) => {
                    for_later.push(event);
                    return Vec::new();
                }
                Ok(event) => for_later.push(event),
                Err(_) => return Vec::new(),
            }
        };
        let pairs = Prompter::new(&mut typed).pairs(problem.answers() == Answers::Required, 1);
        for event in for_later {
            let _ = self.sender.send(event);
        }
        ensure!(add::store_all(problem, None, pairs)? == Status::Passed, "a case was not stored");
        Ok(())
    }

    /// A key is easily pressed by mistake, so the input is put in the target folder.
    pub fn delete(&self, problem: &Problem, case: &Case) -> Result<()> {
        let input = text::read(&case.input)?;
        let folder = self.workspace.own_folder().join("deleted");
        fs::create_dir_all(&folder)?;
        fs::write(
            folder.join(format!("{}-{:08x}.in", problem.name, text::hash(&input) as u32)),
            input,
        )?;
        fs::remove_file(&case.input)
            .with_context(|| format!("cannot delete {}", case.input.display()))
    }

    pub fn tolerate(&mut self, problem: &Problem, tolerance: f64) -> Result<()> {
        manifest::set_tolerance(problem, tolerance)?;
        let manifest = ui::path(problem.package.manifest_path.as_std_path());
        ui::note(format!("set tolerance = {tolerance:e} in {manifest}"));
        self.reload()
    }

    /// A save must not draft anew, since a draft comes back as a save.
    pub fn draft_model_if_needed(&mut self) -> Result<()> {
        let Some(name) = &self.problem else { return Ok(()) };
        let problem = choose::problem(&self.workspace, Some(name))?;
        let is_unedited = problem.model().is_some() && create::model::may_be_drafted(&problem);
        if stress::has_inputs(&problem)? && !is_unedited {
            return Ok(());
        }
        let lock = FolderLock::acquire(self.workspace.root())?;
        let mut options = create::Options::default();
        options.outlines.model = true;
        Batch::new(lock, (*self.workspace).clone()).add(name, Import::default(), &options)?;
        self.notes = self.take_messages();
        self.reload()
    }
}
