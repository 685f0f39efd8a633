//! What `watch` does on a save, a key, a job's news, or a problem that arrives.

use super::job::{self, Job, News, Offer};
use super::keys::Key;
use super::saves::{self, Work};
use super::screen::Screen;
use super::session::{Event, Session};
use crate::commands::add;
use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::paste::Prompter;
use crate::terminal::ui;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::cases::Answers;
use judge_core::problem::{Case, Problem, store};
use judge_core::text;
use std::fs;
use std::path::PathBuf;

impl Session {
    pub fn hear(&mut self, news: News) {
        match news {
            News::Built(basis) => {
                self.basis = basis;
                self.files.cover(&self.basis).unwrap_or_else(|error| ui::error(&error));
                // A file may have been saved during the build, before it was watched.
                self.react(&[]);
            }
            News::Title(state) => self.retitle(state),
            News::Verdict(verdict) => {
                self.verdicts.extend(self.problem.clone().map(|name| (name, verdict)))
            }
            News::Offer(offer) => self.offer = Some(offer),
        }
    }

    pub fn react(&mut self, saved: &[PathBuf]) {
        let is_stale = saved.iter().any(|path| saves::changes_workspace(&self.workspace, path));
        if is_stale && let Err(error) = self.reload() {
            self.begin("the workspace cannot be read");
            return ui::error(&error);
        }
        if is_stale && self.creator.is_blocked() {
            return self.receive();
        }
        let mut reruns = is_stale || self.basis.has_changed(saved);
        for work in
            saved.iter().filter_map(|path| saves::work_at(&self.workspace, path)).collect_vec()
        {
            let (Work::Crate(name) | Work::Fixtures(name)) = &work;
            if self.problem.as_ref() == Some(name) {
                // Until a build has told, any file of the crate may matter.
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

    pub fn press(&mut self, key: Key) {
        self.arrival_notes.clear();
        match (key, self.offer.take()) {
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
                self.retitle(job::UNDONE);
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
        self.screen.iter().for_each(Screen::clear);
        let mut for_later = Vec::new();
        let mut typed = || loop {
            if !pasted.is_empty() {
                return std::mem::take(&mut pasted);
            }
            match self.events.recv() {
                Ok(Event::Typed(bytes)) if !bytes.is_empty() => return bytes,
                // The session ends too.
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
        for_later.into_iter().for_each(|event| _ = self.sender.send(event));
        ensure!(add::store_all(problem, None, pairs)? == Status::Passed, "a case was not stored");
        Ok(())
    }

    pub fn receive(&mut self) {
        self.begin("adding a problem");
        let current = self.creator.create_all();
        let notes = self.take_sayings();
        self.arrival_notes.extend(notes);
        self.reload().unwrap_or_else(|error| ui::error(&error));
        current.into_iter().for_each(|name| self.turn_to(name));
        self.start(Job::Verify);
    }
}
