//! What `watch` does on a save, a key, a job's news, or a problem that arrives.

use super::job::{Job, News};
use super::keys::Key;
use super::saves::{self, Work};
use super::session::Session;
use crate::terminal::editor::Editor;
use crate::terminal::ui;
use anyhow::{Context, Result};
use itertools::Itertools;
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
            News::Title(state) => self.view.state = state.into(),
            News::GaveUp if self.shows_model() => {
                self.view.state = "cannot search yet".into();
                self.view.advice = Some("the search starts when the model is saved".into());
            }
            News::GaveUp => self.view.state = "could not be done".into(),
            News::Verdict(verdict) => {
                if let Some(name) = &self.problem {
                    self.verdicts.insert(name.clone(), verdict);
                }
            }
            News::Blamed => self.view.file = self.solution_file(),
            News::Offer(offer) => self.view.offers.push(offer),
            News::Advice(advice) => self.view.advice = Some(advice),
            News::Copied(passed) => {
                self.passed = passed;
                // The last line of that report says how to submit.
                if let Some(screen) = &mut self.screen {
                    screen.scroll_to_the_end();
                }
            }
        }
    }

    /// Shows why the work that has begun was not done.
    pub fn give_up(&mut self, error: &anyhow::Error) {
        ui::error(error);
        self.on_news(News::GaveUp);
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
        // Drafting a model changes the manifest too, which must not end the wait for its limits.
        let is_model_saved = self.awaited_model().is_some_and(|model| saved.contains(&model));
        if is_model_saved || is_stale && self.shows_model() {
            return self.start_search();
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
            // A change of our own comes back as a save too, and must not wipe out its note.
            let fixtures = self.workspace.root().join("fixtures");
            if !is_stale && !saved.iter().all(|path| path.starts_with(&fixtures)) {
                self.notes.clear();
            }
            self.start(Job::Verify);
        }
    }

    pub fn on_key(&mut self, key: Key) {
        self.notes.clear();
        match (key, &mut self.screen) {
            (Key::Start(Job::Stress), _) => self.search(),
            (Key::Start(job), _) => self.start(job),
            (Key::Edit, _) => self.edit().unwrap_or_else(|error| {
                self.view.advice = Some(format!("{error:#}"));
            }),
            (Key::Add(pasted), _) => self.change(|session, problem| session.add(problem, pasted)),
            (Key::Letter(letter), _) => {
                if let Some(index) = self.view.offers.iter().position(|offer| offer.key == letter) {
                    let offer = self.view.offers.remove(index);
                    self.change(|_, problem| (offer.change)(problem));
                }
            }
            (Key::Move(by), _) => self.move_by(by),
            (Key::ScrollLines(lines), Some(screen)) => screen.scroll(lines, 0),
            (Key::ScrollPages(pages), Some(screen)) => screen.scroll(0, pages),
            _ => {}
        }
    }

    /// A problem that has nothing to search by gets the draft of a model first. The search then names
    /// the lines that are left to fill in, and until it finds a fault, the model is the file to open.
    fn search(&mut self) {
        self.begin(Job::Stress.doing());
        self.awaits_model = true;
        if let Err(error) = self.draft_model_if_needed() {
            return self.give_up(&error);
        }
        self.start_search();
    }

    fn start_search(&mut self) {
        self.start(Job::Stress);
        if let Some(model) = self.awaited_model() {
            self.view.file = Some(model);
        }
    }

    /// The job goes on while an editor has the terminal. What it says waits in the queue, as the saves do.
    fn edit(&mut self) -> Result<()> {
        let editor = Editor::of_the_user()?;
        let file = self.view.file.as_ref().context("there is no solution to open")?;
        match (&self.keyboard, &self.screen) {
            (Some(keyboard), Some(screen)) if !editor.has_a_window() => {
                screen.lend(|| keyboard.lend(|| editor.open_here(file)))
            }
            _ => editor.open_beside(file),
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

    /// Creates the problems that the browser has sent, and turns to the first of them.
    pub fn on_arrival(&mut self) {
        self.begin("adding a problem");
        let current = self.creator.create_all();
        if current.is_some() {
            self.notes.clear();
        }
        let notes = self.take_messages();
        self.notes.extend(notes);
        if let Err(error) = self.reload() {
            ui::error(&error);
        }
        if let Some(name) = current {
            self.turn_to(name);
        }
        self.start(Job::Verify);
    }
}
