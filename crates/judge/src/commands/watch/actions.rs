//! What `watch` does on a save, a key, a job's news, or a problem that arrives.

use super::job::{self, Job, News, Offer};
use super::keys::Key;
use super::saves::{self, Work};
use super::session::{Event, Session};
use crate::commands::{add, stress};
use crate::import::Import;
use crate::workspace::create::outlines::Outline;
use crate::workspace::create::place::Places;
use crate::workspace::create;
use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::paste::Prompter;
use crate::terminal::ui;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::cases::Answers;
use judge_core::problem::{Case, FolderLock, Problem, store};
use judge_core::text;
use std::fs;
use std::path::PathBuf;

impl Session {
    pub fn on_news(&mut self, news: News) {
        match news {
            News::Built(basis) => {
                self.basis = basis;
                if let Err(error) = self.files.cover(&self.basis) {
                    ui::error(&error);
                }
                // A file may have been saved during the build, before it was watched.
                self.on_saves(&[]);
            }
            News::Title(state) => self.retitle(state),
            News::Verdict(verdict) => {
                if let Some(name) = &self.problem {
                    self.verdicts.insert(name.clone(), verdict);
                }
            }
            News::Searched => self.awaits_model = false,
            News::Offer(offer) => self.offer = Some(offer),
        }
    }

    /// Verifies again if one of these files matters, after reading the workspace anew if it has changed.
    pub fn on_saves(&mut self, saved: &[PathBuf]) {
        let is_stale = saved.iter().any(|path| saves::changes_workspace(&self.workspace, path));
        if is_stale && let Err(error) = self.reload() {
            self.begin("the workspace cannot be read");
            return ui::error(&error);
        }
        if is_stale && self.creator.is_blocked() {
            return self.on_arrival();
        }
        if self.awaits_model && self.has_model_among(saved) {
            return self.start(Job::Stress);
        }
        let mut reruns = is_stale || self.basis.has_changed(saved);
        for work in
            saved.iter().filter_map(|path| saves::work_at(&self.workspace, path)).collect_vec()
        {
            let (Work::Crate(name) | Work::Fixtures(name)) = &work;
            if self.problem.as_ref() == Some(name) {
                // Until a build has listed its sources, any file of the crate may matter.
                reruns |= matches!(work, Work::Fixtures(_)) || self.basis.is_unknown();
            } else if self.follows {
                self.turn_to(name.clone());
                reruns = true;
            }
        }
        if reruns {
            if !is_stale {
                self.arrival_notes.clear();
            }
            self.start(Job::Verify);
        }
    }

    pub fn on_key(&mut self, key: Key) {
        self.arrival_notes.clear();
        match (key, self.offer.take()) {
            (Key::Start(Job::Stress), _) => self.search(),
            (Key::Start(job), _) => self.start(job),
            (Key::Add(pasted), _) => self
                .change_fixtures("adding a case", |session, problem| session.add(problem, pasted)),
            (Key::Accept, Some(Offer::Unanswered(case, Some(output)))) => self
                .change_fixtures("accepting", |_, problem| {
                    store::answer(&problem.fixtures, &case, &output)
                }),
            (Key::Delete, Some(Offer::Unanswered(case, _))) => {
                self.change_fixtures("deleting", |session, problem| session.delete(problem, &case))
            }
            (Key::Keep, Some(Offer::Finding(kept))) => {
                self.change_fixtures("keeping", |_, problem| kept.store(problem, None))
            }
            (key, offer) => {
                self.offer = offer;
                match (key, &mut self.screen) {
                    (Key::Move(by), _) => self.move_by(by),
                    (Key::ScrollLines(lines), Some(screen)) => screen.scroll(lines, 0),
                    (Key::ScrollPages(pages), Some(screen)) => screen.scroll(0, pages),
                    _ => {}
                }
            }
        }
    }

    /// A problem that has nothing to search by gets the draft of a model first. The search then names
    /// the lines that are left to fill in.
    fn search(&mut self) {
        self.begin(Job::Stress.doing());
        self.awaits_model = true;
        match self.draft_model_if_needed() {
            Ok(()) => self.start(Job::Stress),
            Err(error) => {
                ui::error(&error);
                self.retitle(job::NOT_DONE);
            }
        }
    }

    fn draft_model_if_needed(&mut self) -> Result<()> {
        let Some(name) = &self.problem else { return Ok(()) };
        let problem = choose::problem(&self.workspace, Some(name))?;
        if stress::has_inputs(&problem)? {
            return Ok(());
        }
        let _lock = FolderLock::acquire(self.workspace.root())?;
        let options = create::Options { outlines: &[Outline::Model], ..create::Options::default() };
        create::create(&self.workspace, &Places::of(&self.workspace), name, Import::default(), options)?;
        self.arrival_notes = self.take_messages();
        self.arrival_notes.push("drafted a model: the search starts when it is saved with its limits".into());
        self.reload()
    }

    fn has_model_among(&self, saved: &[PathBuf]) -> bool {
        let problem = choose::problem(&self.workspace, self.problem.as_deref());
        let model = problem.as_ref().ok().and_then(Problem::model);
        model.is_some_and(|model| saved.iter().any(|path| *path == model.src_path))
    }

    fn move_by(&mut self, by: isize) {
        let contest = self.contest();
        if let Some(own) = contest.iter().position(|name| self.problem.as_ref() == Some(name)) {
            self.turn_to(
                contest[(own as isize + by).rem_euclid(contest.len() as isize) as usize].clone(),
            );
            self.start(Job::Verify);
        }
    }

    /// Verifies again after the change, or shows why it was not made.
    fn change_fixtures(
        &mut self,
        doing: &str,
        change: impl FnOnce(&mut Self, &Problem) -> Result<()>,
    ) {
        self.begin(doing);
        let problem = choose::problem(&self.workspace, self.problem.as_deref());
        match problem.and_then(|problem| change(self, &problem)) {
            Ok(()) => self.start(Job::Verify),
            Err(error) => {
                ui::error(&error);
                self.retitle(job::NOT_DONE);
            }
        }
    }

    /// A key is easily pressed by mistake, so the input is put in the target folder.
    fn delete(&self, problem: &Problem, case: &Case) -> Result<()> {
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

    fn add(&mut self, problem: &Problem, mut pasted: Vec<u8>) -> Result<()> {
        if let Some(screen) = &self.screen {
            screen.clear();
        }
        let mut for_later = Vec::new();
        let mut typed = || loop {
            if !pasted.is_empty() {
                return std::mem::take(&mut pasted);
            }
            match self.events.recv() {
                Ok(Event::Typed(bytes)) if !bytes.is_empty() => return bytes,
                // The terminal has gone or a signal has come, so the session has to end too.
                Ok(event @ Event::Typed(_)) => {
                    for_later.push(event);
                    return Vec::new();
                }
                Ok(event) => for_later.push(event),
                Err(_) => return Vec::new(),
            }
        };
        let pairs =
            Prompter::new(&mut typed).pairs(problem.answers() == Answers::Required, usize::MAX);
        for event in for_later {
            let _ = self.sender.send(event);
        }
        ensure!(add::store_all(problem, None, pairs)? == Status::Passed, "a case was not stored");
        Ok(())
    }

    /// Creates the problems that the browser has sent, and turns to the first of them.
    pub fn on_arrival(&mut self) {
        self.begin("adding a problem");
        let current = self.creator.create_all();
        let notes = self.take_messages();
        self.arrival_notes.extend(notes);
        if let Err(error) = self.reload() {
            ui::error(&error);
        }
        if let Some(name) = current {
            self.turn_to(name);
        }
        self.start(Job::Verify);
    }
}
