//! The state of `watch`: the current problem, the job that runs for it, and the screen.

use super::job::{self, Job, News, Offer};
use super::keys;
use super::saves::{Basis, Files};
use super::screen::Screen;
use crate::companion::inbox::Creator;
use crate::lookup::contest;
use crate::terminal::ui;
use anyhow::Result;
use itertools::Itertools;
use judge_core::grade::Verdict;
use judge_core::problem::Workspace;
use judge_core::run::cancel;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread::{self, JoinHandle};

pub enum Event {
    Saved(PathBuf),
    /// No bytes means that the terminal has gone, or that a signal has come.
    Typed(Vec<u8>),
    /// Text for the screen.
    Said(String),
    News(News),
    /// The browser has sent a task.
    Arrived,
}

pub struct Session {
    pub workspace: Arc<Workspace>,
    /// `None` while the first problem is awaited from the browser.
    pub problem: Option<String>,
    /// Whether a save in another problem makes that the current one.
    pub follows: bool,
    pub sender: Sender<Event>,
    pub events: Receiver<Event>,
    pub files: Files,
    pub basis: Basis,
    /// Off a terminal there is none, and everything is printed as plain lines.
    pub screen: Option<Screen>,
    pub job: Option<JoinHandle<()>>,
    pub offer: Option<Offer>,
    /// Whether a search was asked for and could not start, so that a save of the model starts it.
    pub awaits_model: bool,
    /// The latest verdict of each problem.
    pub verdicts: HashMap<String, Verdict>,
    pub creator: Creator<'static>,
    /// What was said as problems arrived. It stays on the screen until the next key or save.
    pub arrival_notes: Vec<String>,
}

/// A callback that sends its argument to the session, as this kind of event.
pub fn sending<T>(sender: &Sender<Event>, event: fn(T) -> Event) -> impl Fn(T) + use<T> {
    let sender = sender.clone();
    move |value| _ = sender.send(event(value))
}

impl Session {
    pub fn turn_to(&mut self, name: String) {
        self.stop();
        self.problem = Some(name);
        self.awaits_model = false;
        self.basis = Basis::default();
    }

    pub fn reload(&mut self) -> Result<()> {
        self.workspace = Arc::new(Workspace::around(self.workspace.root())?);
        self.files = Files::new(&self.workspace, sending(&self.sender, Event::Saved))?;
        self.basis = Basis::default();
        Ok(())
    }

    /// Stops the running job, and drops its messages that are still in the queue.
    pub fn stop(&mut self) {
        if let Some(job) = self.job.take() {
            cancel::request();
            let _ = job.join();
            cancel::reset();
        }
        self.take_messages();
    }

    /// Takes all text and news out of the queue, and gives the text.
    pub fn take_messages(&mut self) -> Vec<String> {
        let mut said = Vec::new();
        for event in Vec::from_iter(self.events.try_iter()) {
            match event {
                Event::Said(text) => said.push(text),
                Event::News(_) => {}
                other => _ = self.sender.send(other),
            }
        }
        said
    }

    /// Stops the running job, and starts an empty report with this title.
    pub fn begin(&mut self, doing: &str) {
        self.stop();
        self.basis.renew();
        self.offer = None;
        self.retitle(doing);
        match (&mut self.screen, &self.problem) {
            (Some(screen), _) => screen.forget_report(),
            (None, Some(name)) => ui::note(format!("{name}: {doing}")),
            (None, None) => {}
        }
        self.draw();
    }

    pub fn start(&mut self, job: Job) {
        let Some(name) = self.problem.clone() else {
            return self.begin("waiting for a problem");
        };
        self.begin(job.doing());
        self.arrival_notes.iter().for_each(ui::print);
        let workspace = self.workspace.clone();
        let tell = sending(&self.sender, Event::News);
        self.job = Some(thread::spawn(move || {
            if let Err(error) = job.run(&workspace, name, &tell)
                && !cancel::requested()
            {
                ui::error(&error);
                tell(News::Title(job::NOT_DONE));
            }
        }));
    }

    pub fn retitle(&mut self, state: &str) {
        if let Some(screen) = &mut self.screen {
            screen.title = self.problem.iter().map(String::as_str).chain([state]).join(": ");
        }
    }

    /// The problems of the current one's contest, if it has others.
    pub fn contest(&self) -> Vec<String> {
        let contest_of = |name: &str| contest::split(name).map(|(contest, _)| contest.to_string());
        let own = self.problem.as_deref().and_then(contest_of);
        let names = self.workspace.problems().into_iter().map(|package| package.name.to_string());
        let all = names.filter(|name| own.is_some() && contest_of(name) == own).collect_vec();
        if all.len() > 1 { all } else { Vec::new() }
    }

    pub fn draw(&mut self) {
        let contest = self.contest();
        let entry = |name: &String| {
            let task = contest::split(name).map_or("", |(_, task)| task);
            let verdict =
                self.verdicts.get(name).map_or("-".into(), |&verdict| ui::verdict(verdict));
            if self.problem.as_ref() == Some(name) {
                format!("[{task} {verdict}]")
            } else {
                format!(" {task} {verdict} ")
            }
        };
        let line = contest.iter().map(entry).join(" ");
        if let Some(screen) = &mut self.screen {
            screen.contest = line;
            screen.keys = keys::legend(self.offer.as_ref(), !contest.is_empty());
            screen.draw();
        }
    }
}
