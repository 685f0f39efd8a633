//! The state of `watch`: the current problem, the job that runs for it, and the screen.

use super::job::{Job, News};
use super::keys::{self, Typed};
use super::offers::Offer;
use super::saves::{Basis, Files};
use super::screen::Screen;
use crate::commands::bundle::Trial;
use crate::companion::inbox::Creator;
use crate::lookup::contest;
use crate::terminal::keyboard::Keyboard;
use crate::terminal::ui;
use anyhow::Result;
use cargo_metadata::Package;
use console::style;
use itertools::Itertools;
use judge_core::grade::Verdict;
use judge_core::problem::Workspace;
use judge_core::run::cancel;
use judge_core::text;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread::{self, JoinHandle};

pub enum Event {
    Saved(PathBuf),
    Typed(Typed),
    /// Text for the screen.
    Said(String),
    News(News),
    /// The browser has sent a task.
    Arrived,
    #[cfg(unix)]
    Resized,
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
    pub keyboard: Option<Keyboard>,
    pub job: Option<JoinHandle<()>>,
    pub view: View,
    /// The trial that the last bundle has passed, unless the problem has been verified since.
    pub passed: Option<Trial>,
    /// Whether a search has been asked for on this problem, so that a save of its model starts another.
    pub awaits_model: bool,
    /// The latest verdict of each problem.
    pub verdicts: HashMap<String, Verdict>,
    pub creator: Creator,
    /// What was said as the workspace was changed. It stays above the report until the next key or edit.
    pub notes: Vec<String>,
}

/// What is shown round the report. Each job starts with a new one.
#[derive(Default)]
pub struct View {
    /// What the job is doing, or what it has come to.
    pub state: String,
    /// The file to work on, which the editor is given.
    pub file: Option<PathBuf>,
    pub advice: Option<String>,
    pub offers: Vec<Offer>,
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
        self.view = View { state: doing.into(), file: self.solution_file(), ..View::default() };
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
        self.notes.iter().for_each(ui::print);
        // Whatever has led to another job may matter to the bundle's verdicts too.
        if job != Job::Copy {
            self.passed = None;
        }
        let passed = self.passed.clone();
        let workspace = self.workspace.clone();
        let tell = sending(&self.sender, Event::News);
        self.job = Some(thread::spawn(move || {
            if let Err(error) = job.run(&workspace, name, passed, &tell)
                && !cancel::requested()
            {
                ui::error(&error);
                tell(News::GaveUp);
            }
        }));
    }

    fn package(&self) -> Option<&Package> {
        self.workspace.package(self.problem.as_ref()?)
    }

    /// The solution, or else the manifest that has to be mended before there is one.
    pub fn solution_file(&self) -> Option<PathBuf> {
        let package = self.package()?;
        let problem = self.workspace.problem(package);
        let solution = problem.and_then(|problem| Ok(problem.solution()?.src_path.clone()));
        Some(solution.unwrap_or_else(|_| package.manifest_path.clone()).into())
    }

    /// The model whose next save starts a search.
    pub fn awaited_model(&self) -> Option<PathBuf> {
        if !self.awaits_model {
            return None;
        }
        Some(self.workspace.problem(self.package()?).ok()?.model()?.src_path.clone().into())
    }

    pub fn shows_model(&self) -> bool {
        self.awaited_model().is_some_and(|model| self.view.file == Some(model))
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
        let View { state, file, advice, offers } = &self.view;
        let title = self.problem.iter().chain([state]).join(": ");
        let mut header = vec![style(title).bold().to_string()];
        if !contest.is_empty() {
            header.push(contest.iter().map(entry).join(" "));
        }
        let file = file.as_deref().map(ui::path).unwrap_or_default();
        header.push(style(text::escape(file)).dim().to_string());

        let offers = offers.iter().map(|Offer { key, legend, .. }| format!("{key} {legend}"));
        let next_steps = advice.iter().cloned().chain(offers).map(text::escape);
        let mut footer = next_steps.map(|line| style(line).bold().to_string()).collect_vec();
        footer.push(style(keys::legend(!contest.is_empty())).dim().to_string());
        if let Some(screen) = &mut self.screen {
            screen.draw(&header, &footer);
        }
    }
}
