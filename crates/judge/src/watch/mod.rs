//! `cargo judge watch`: verifies on every save. One thread waits for events, and another does the job.

mod actions;
mod files;
mod job;
mod keys;
mod screen;

use crate::cli::Watch;
use crate::new::Options;
use crate::new::inbox::Creator;
use crate::new::listen::Listener;
use crate::status::Status;
use crate::terminal::Keyboard;
use crate::{choose, contest, interrupt, ui};
use anyhow::Result;
use files::{Basis, Files, Work};
use itertools::Itertools;
use job::{Job, News, Offer};
use judge_core::grade::Verdict;
use judge_core::problem::Workspace;
use judge_core::run::cancel;
use keys::Key;
use screen::Screen;
use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// One save is several events. They are over when none has come for this long.
const QUIET: Duration = Duration::from_millis(12);

enum Event {
    Saved(PathBuf),
    /// No bytes means that the terminal has gone, or that a signal has come.
    Typed(Vec<u8>),
    /// Text for the screen.
    Said(String),
    News(News),
    /// The browser has sent a task.
    Arrived,
}

struct Session {
    workspace: Arc<Workspace>,
    /// `None` while the first problem is awaited from the browser.
    problem: Option<String>,
    /// Whether a save in another problem makes that the current one.
    follows: bool,
    sender: Sender<Event>,
    events: Receiver<Event>,
    files: Files,
    basis: Basis,
    /// Off a terminal there is none, and everything is printed as plain lines.
    screen: Option<Screen>,
    job: Option<JoinHandle<()>>,
    offer: Option<Offer>,
    /// The last one of each problem.
    verdicts: HashMap<String, Verdict>,
    creator: Creator<'static>,
    /// What was said as problems arrived. It stays on the screen until the next key or save.
    arrival_notes: Vec<String>,
}

pub fn run(workspace: Workspace, arguments: &Watch) -> Result<Status> {
    let problem = match &arguments.problem {
        Some(word) => Some(choose::package(&workspace, word)?),
        None if arguments.listen && workspace.problems().is_empty() => None,
        None => Some(choose::infer(&workspace)?),
    };
    let (sender, events) = mpsc::channel();
    let on_arrival = sending(&sender, |()| Event::Arrived);
    let listener = arguments
        .listen
        .then(|| Listener::open(workspace.root(), arguments.port, move || on_arrival(())))
        .transpose()?;
    let on_signal = sending(&sender, Event::Typed);
    let to_close = listener.clone();
    interrupt::listen(move || {
        to_close.iter().for_each(Listener::close);
        on_signal(Vec::new());
    });
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    let _keyboard =
        is_attended.then(|| Keyboard::open(sending(&sender, Event::Typed))).transpose()?;
    let mut session = Session {
        problem: problem.map(|package| package.name.to_string()),
        follows: arguments.problem.is_none(),
        files: Files::new(&workspace, sending(&sender, Event::Saved))?,
        creator: Creator::new(workspace.root(), Options::default()),
        workspace: Arc::new(workspace),
        sender,
        events,
        basis: Basis::default(),
        screen: is_attended.then(Screen::open),
        job: None,
        offer: None,
        verdicts: HashMap::new(),
        arrival_notes: Vec::new(),
    };
    if is_attended {
        ui::divert(sending(&session.sender, Event::Said));
    }
    session.start(Job::Verify);
    if let Some(listener) = &listener {
        ui::note(format!("listening on {} for Competitive Companion", listener.address));
        // An earlier session may have left tasks.
        session.sender.send(Event::Arrived).ok();
    }
    session.serve();

    // A problem that the browser has been told of is created, whatever ends the session.
    listener.iter().for_each(Listener::close);
    session.stop();
    cancel::reset();
    if listener.is_some() {
        session.creator.finish();
    }
    Ok(Status::Passed)
}

fn sending<T>(sender: &Sender<Event>, event: fn(T) -> Event) -> impl Fn(T) + use<T> {
    let sender = sender.clone();
    move |value| _ = sender.send(event(value))
}

impl Session {
    fn serve(&mut self) {
        let mut saved = Vec::new();
        loop {
            let event = if saved.is_empty() {
                self.events.recv().ok()
            } else {
                self.events.recv_timeout(QUIET).ok()
            };
            match event {
                None => self.react(&std::mem::take(&mut saved)),
                Some(Event::Saved(path)) => {
                    saved.push(path);
                    continue;
                }
                Some(Event::Said(text)) => {
                    self.screen.iter_mut().for_each(|screen| screen.say(&text))
                }
                Some(Event::News(news)) => self.hear(news),
                Some(Event::Arrived) if self.creator.has_news() => self.receive(),
                Some(Event::Arrived) => continue,
                Some(Event::Typed(bytes)) => match Key::of(&bytes) {
                    Some(Key::Quit) => return,
                    Some(key) => self.press(key),
                    None => {}
                },
            }
            self.draw();
        }
    }

    fn hear(&mut self, news: News) {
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

    fn react(&mut self, saved: &[PathBuf]) {
        let is_stale = saved.iter().any(|path| files::changes_workspace(&self.workspace, path));
        if is_stale && let Err(error) = self.reload() {
            self.begin("the workspace cannot be read");
            return ui::error(&error);
        }
        if is_stale && self.creator.is_blocked() {
            return self.receive();
        }
        let mut reruns = is_stale || self.basis.has_changed(saved);
        for work in
            saved.iter().filter_map(|path| files::work_at(&self.workspace, path)).collect_vec()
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

    fn turn_to(&mut self, name: String) {
        self.stop();
        self.problem = Some(name);
        self.basis = Basis::default();
    }

    fn reload(&mut self) -> Result<()> {
        self.workspace = Arc::new(Workspace::around(self.workspace.root())?);
        self.files = Files::new(&self.workspace, sending(&self.sender, Event::Saved))?;
        self.basis = Basis::default();
        Ok(())
    }

    /// Stops the job that is going, and forgets what it has not yet been heard to say.
    fn stop(&mut self) {
        if let Some(job) = self.job.take() {
            cancel::request();
            let _ = job.join();
            cancel::reset();
        }
        self.take_sayings();
    }

    /// Takes all text and news out of the queue, and gives the text.
    fn take_sayings(&mut self) -> Vec<String> {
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

    fn begin(&mut self, doing: &str) {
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

    fn start(&mut self, job: Job) {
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
                tell(News::Title(job::UNDONE));
            }
        }));
    }

    fn retitle(&mut self, state: &str) {
        if let Some(screen) = &mut self.screen {
            screen.title = self.problem.iter().map(String::as_str).chain([state]).join(": ");
        }
    }

    /// The problems of the current one's contest, if it has others.
    fn contest(&self) -> Vec<String> {
        let contest_of = |name: &str| contest::split(name).map(|(contest, _)| contest.to_string());
        let own = self.problem.as_deref().and_then(contest_of);
        let names = self.workspace.problems().into_iter().map(|package| package.name.to_string());
        let all = names.filter(|name| own.is_some() && contest_of(name) == own).collect_vec();
        if all.len() > 1 { all } else { Vec::new() }
    }

    fn draw(&mut self) {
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
