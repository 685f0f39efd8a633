//! How `watch` changes the user's files: by an offer, a pasted case, or the draft of a model.

use super::job::Job;
use super::session::{Event, Session};
use crate::commands::{add, stress};
use crate::import::Import;
use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::paste::Prompter;
use crate::workspace::batch::Batch;
use crate::workspace::create;
use anyhow::{Result, ensure};
use judge_core::problem::cases::Answers;
use judge_core::problem::{FolderLock, Problem};

impl Session {
    /// Verifies again after the change, or shows why it was not made.
    pub fn change(&mut self, change: impl FnOnce(&mut Self, &Problem) -> Result<()>) {
        self.begin("changing the problem");
        let problem = choose::problem(&self.workspace, self.problem.as_deref());
        match problem.and_then(|problem| change(self, &problem)).and_then(|()| self.reload()) {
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
