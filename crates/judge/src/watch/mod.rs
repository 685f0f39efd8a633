//! `cargo judge watch`: verifies on every save. One thread waits for events, and another does the job.

mod files;
mod screen;

use crate::bundle::Delivery;
use crate::cli::{Bundle, Stress, Verify, Watch};
use crate::paste::Prompter;
use crate::status::Status;
use crate::terminal::{CTRL_C, CTRL_D, Keyboard};
use crate::{add, bundle, choose, interrupt, stress, ui, verify};
use anyhow::Result;
use files::{Basis, Files, Work};
use judge_core::problem::Workspace;
use judge_core::problem::cases::Answers;
use judge_core::run::cancel;
use screen::Screen;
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
    Said(String),
    /// The job with this number has built its programs.
    Built(usize, Basis),
    /// The job with this number has ended by itself, with this for the title.
    Done(usize, &'static str),
}

#[derive(Clone, Copy)]
enum Job {
    Verify,
    Stress,
    Copy,
}

struct Session {
    workspace: Arc<Workspace>,
    problem: String,
    follows: bool,
    sender: Sender<Event>,
    events: Receiver<Event>,
    files: Files,
    basis: Basis,
    screen: Option<Screen>,
    job: Option<JoinHandle<()>>,
    jobs: usize,
}

pub fn run(workspace: Workspace, arguments: &Watch) -> Result<Status> {
    let package = match &arguments.problem {
        Some(word) => choose::package(&workspace, word)?,
        None => choose::infer(&workspace)?,
    };
    let (problem, (sender, events)) = (package.name.to_string(), mpsc::channel());
    let files = Files::new(&workspace, sending(&sender, Event::Saved))?;
    let on_signal = sending(&sender, Event::Typed);
    interrupt::listen(move || on_signal(Vec::new()));
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    let _keyboard =
        is_attended.then(|| Keyboard::open(sending(&sender, Event::Typed))).transpose()?;
    if is_attended {
        ui::divert(sending(&sender, Event::Said));
    }
    let (workspace, follows, screen) =
        (Arc::new(workspace), arguments.problem.is_none(), is_attended.then(Screen::open));
    let mut session = Session {
        workspace,
        problem,
        follows,
        sender,
        events,
        files,
        basis: Basis::default(),
        screen,
        job: None,
        jobs: 0,
    };
    session.serve();
    session.stop();
    Ok(Status::Passed)
}

fn sending<T>(sender: &Sender<Event>, event: fn(T) -> Event) -> impl Fn(T) + use<T> {
    let sender = sender.clone();
    move |value| _ = sender.send(event(value))
}

impl Session {
    fn serve(&mut self) {
        self.start(Job::Verify);
        let mut saved = Vec::new();
        loop {
            let event = if saved.is_empty() {
                self.events.recv().ok()
            } else {
                self.events.recv_timeout(QUIET).ok()
            };
            match (event, &mut self.screen) {
                (None, _) => self.react(&std::mem::take(&mut saved)),
                (Some(Event::Saved(path)), _) => saved.push(path),
                (Some(Event::Said(text)), Some(screen)) => screen.say(&text),
                (Some(Event::Built(job, basis)), _) if job == self.jobs => {
                    self.basis = basis;
                    self.files.cover(&self.basis).unwrap_or_else(|error| ui::error(&error));
                    self.react(&[]);
                }
                (Some(Event::Done(job, outcome)), Some(screen)) if job == self.jobs => {
                    screen.retitle(format!("{}: {outcome}", self.problem));
                }
                (Some(Event::Typed(keys)), _) => match keys[..] {
                    [] | [b'q' | CTRL_C | CTRL_D, ..] => return,
                    // Several at once are a stray paste, or an arrow key.
                    [b'r' | b'\r'] => self.start(Job::Verify),
                    [b's'] => self.start(Job::Stress),
                    [b'c'] => self.start(Job::Copy),
                    [b'a', ref rest @ ..] => self.add(rest.into()),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn react(&mut self, saved: &[PathBuf]) {
        let is_stale = saved.iter().any(|path| files::changes_workspace(&self.workspace, path));
        if is_stale && let Err(error) = self.reload() {
            self.begin("the workspace cannot be read");
            return ui::error(&error);
        }
        let mut reruns = is_stale || self.basis.has_changed(saved);
        for work in saved.iter().filter_map(|path| files::work_at(&self.workspace, path)) {
            match work {
                Work::Crate(name) | Work::Fixtures(name)
                    if self.follows && name != self.problem =>
                {
                    self.problem = name;
                    reruns = true;
                }
                Work::Fixtures(name) => reruns |= name == self.problem,
                // Until a build has told, any of its files may matter.
                Work::Crate(name) => reruns |= name == self.problem && self.basis.is_unknown(),
            }
        }
        if reruns {
            self.start(Job::Verify);
        }
    }

    fn reload(&mut self) -> Result<()> {
        self.workspace = Arc::new(Workspace::around(self.workspace.root())?);
        self.files = Files::new(&self.workspace, sending(&self.sender, Event::Saved))?;
        self.basis = Basis::default();
        Ok(())
    }

    fn stop(&mut self) {
        if let Some(job) = self.job.take() {
            cancel::request();
            let _ = job.join();
            cancel::reset();
        }
    }

    /// Stops the job that is going, and forgets what it has said.
    fn begin(&mut self, doing: &str) {
        self.stop();
        self.jobs += 1;
        self.basis.renew();
        let others =
            Vec::from_iter(self.events.try_iter().filter(|event| !matches!(event, Event::Said(_))));
        others.into_iter().for_each(|event| _ = self.sender.send(event));
        let title = format!("{}: {doing}", self.problem);
        match &mut self.screen {
            Some(screen) => screen.begin(title),
            None => ui::note(title),
        }
    }

    fn start(&mut self, job: Job) {
        self.begin(["verifying", "looking for a counter-example", "bundling"][job as usize]);
        let (workspace, name, sender, number) =
            (self.workspace.clone(), self.problem.clone(), self.sender.clone(), self.jobs);
        self.job = Some(thread::spawn(move || {
            let titled = |status, [passed, failed]: [&'static str; 2]| match status {
                Status::Passed => passed,
                Status::Failed => failed,
                Status::Broken => "could not be done",
            };
            let result = match job {
                Job::Verify => {
                    let arguments = Verify { problems: vec![name], ..Verify::default() };
                    let built = |entry: &_| {
                        _ = sender.send(Event::Built(number, Basis::of(&workspace, entry)))
                    };
                    verify::run_observed(&workspace, &arguments, &built)
                        .map(|status| titled(status, ["all is well", "failed"]))
                }
                Job::Stress => {
                    stress::run(&workspace, &Stress { problem: Some(name), ..Stress::default() })
                        .map(|status| titled(status, ["nothing found", "failed"]))
                }
                Job::Copy => {
                    let arguments = Bundle { problem: Some(name), copy: true, ..Bundle::default() };
                    bundle::deliver(&workspace, &arguments).map(|delivery| match delivery {
                        Delivery::Refused => "cannot be submitted",
                        Delivery::Failing => "copied, but failing",
                        Delivery::Untested => "copied, but untested",
                        Delivery::Passing => "copied",
                    })
                }
            };
            if !cancel::requested() {
                let outcome = result.inspect_err(ui::error).unwrap_or("could not be done");
                let _ = sender.send(Event::Done(number, outcome));
            }
        }));
    }

    fn add(&mut self, mut early: Vec<u8>) {
        self.begin("adding a case");
        self.screen.iter().for_each(Screen::clear);
        let mut later = Vec::new();
        let mut typed = || loop {
            if !early.is_empty() {
                return std::mem::take(&mut early);
            }
            match self.events.recv() {
                Ok(Event::Typed(bytes)) if !bytes.is_empty() => return bytes,
                Ok(event @ Event::Typed(_)) => {
                    later.push(event);
                    return Vec::new();
                }
                Ok(event) => later.push(event),
                Err(_) => return Vec::new(),
            }
        };
        let added = choose::problem(&self.workspace, Some(&self.problem)).and_then(|problem| {
            let pairs =
                Prompter::new(&mut typed).pairs(problem.answers() == Answers::Required, usize::MAX);
            add::store_all(&problem, None, pairs.unwrap_or_default())
        });
        later.into_iter().for_each(|event| _ = self.sender.send(event));
        match added.inspect_err(ui::error) {
            Ok(Status::Passed) => self.start(Job::Verify),
            _ => self
                .screen
                .iter_mut()
                .for_each(|screen| screen.retitle(format!("{}: not stored", self.problem))),
        }
    }
}
