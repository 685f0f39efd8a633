//! `cargo judge watch`: verifies on every save. One thread waits for events, and another does the job.
//!
//! This file sets the session up and hands out its events. `session` holds the state, and `actions`
//! says what each event does to it. `changes` changes the user's files, and `offers` has the changes that a
//! report suggests. `saves` watches the files, `keys` says what a key means, `job` calls the other commands,
//! and `screen` draws.

mod actions;
mod changes;
mod job;
mod keys;
mod offers;
mod saves;
mod screen;
mod session;

use crate::companion::inbox::Creator;
use crate::companion::listener::Listener;
use crate::lookup::choose;
use crate::status::Status;
use crate::terminal::keyboard::{CTRL_D, Keyboard};
use crate::terminal::{interrupt, ui};
use crate::workspace::create;
use anyhow::Result;
use job::Job;
use judge_core::problem::Workspace;
use judge_core::run::cancel;
use keys::{Key, Typed};
use saves::{Basis, Files};
use screen::Screen;
use session::{Event, Session, View, sending};
use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc;
use std::time::Duration;

/// One save is several events. They are over when none has come for this long.
const QUIET: Duration = Duration::from_millis(12);

#[derive(clap::Args)]
pub struct Options {
    /// The problem to stay on [default: whichever is saved]
    pub problem: Option<String>,
    /// Also receive problems from the Competitive Companion browser extension
    #[arg(long)]
    pub listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", requires = "listen")]
    pub port: Option<u16>,
}

pub fn run(workspace: Workspace, options: &Options) -> Result<Status> {
    let problem = match &options.problem {
        Some(word) => Some(choose::package(&workspace, word)?),
        None if options.listen && workspace.problems().is_empty() => None,
        None => Some(choose::infer(&workspace)?),
    };
    let (sender, events) = mpsc::channel();
    let on_arrival = sending(&sender, |()| Event::Arrived);
    let listener = options
        .listen
        .then(|| Listener::open(workspace.root(), options.port, move || on_arrival(())))
        .transpose()?;
    let on_signal = sending(&sender, Event::Typed);
    let to_close = listener.clone();
    interrupt::on_signal(move || {
        if let Some(listener) = &to_close {
            listener.close();
        }
        on_signal(Typed::default());
    });
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    let on_typed = sending(&sender, Event::Typed);
    let hear = move |bytes| Typed::hand_on(bytes, &on_typed);
    let keyboard = is_attended.then(|| Keyboard::open(hear)).transpose()?;
    let mut session = Session {
        problem: problem.map(|package| package.name.to_string()),
        follows: options.problem.is_none(),
        files: Files::new(&workspace, sending(&sender, Event::Saved))?,
        creator: Creator::new(workspace.root(), create::Options::default()),
        workspace: Arc::new(workspace),
        sender,
        events,
        basis: Basis::default(),
        screen: is_attended.then(Screen::open),
        keyboard,
        job: None,
        view: View::default(),
        passed: None,
        awaits_model: false,
        verdicts: HashMap::new(),
        notes: Vec::new(),
    };
    if is_attended {
        ui::divert(sending(&session.sender, Event::Said));
        #[cfg(unix)]
        {
            let redraw = sending(&session.sender, |()| Event::Resized);
            screen::on_resize(move || redraw(()))?;
        }
    }
    session.start(Job::Verify);
    if let Some(listener) = &listener {
        ui::note(format!("listening on {} for Competitive Companion", listener.address));
        // An earlier session may have left tasks.
        session.sender.send(Event::Arrived).ok();
    }
    serve(&mut session);

    // A task that has been acknowledged to the browser is created, whatever ends the session.
    if let Some(listener) = &listener {
        listener.close();
    }
    session.stop();
    cancel::reset();
    if listener.is_some() {
        session.creator.finish();
    }
    Ok(Status::Passed)
}

/// Hands each event to the session, until the user quits.
fn serve(session: &mut Session) {
    let mut saved = Vec::new();
    let mut has_just_added = false;
    loop {
        let event = if saved.is_empty() {
            session.events.recv().ok()
        } else {
            session.events.recv_timeout(QUIET).ok()
        };
        match event {
            None => session.on_saves(&std::mem::take(&mut saved)),
            Some(Event::Saved(path)) => {
                saved.push(path);
                continue;
            }
            Some(Event::Said(text)) => {
                if let Some(screen) = &mut session.screen {
                    screen.say(&text);
                }
            }
            #[cfg(unix)]
            Some(Event::Resized) => {}
            Some(Event::News(news)) => session.on_news(news),
            Some(Event::Arrived) if session.creator.has_news() => session.on_arrival(),
            Some(Event::Arrived) => continue,
            Some(Event::Typed(typed)) => match Key::of(&typed.bytes) {
                // Ctrl-D also ends a paste, and one press too many must not end the session.
                Some(Key::Quit) if has_just_added && typed.bytes.starts_with(&[CTRL_D]) => {}
                Some(Key::Quit) => return,
                Some(key) => {
                    has_just_added = matches!(key, Key::Add(_));
                    session.on_key(key);
                }
                None => {}
            },
        }
        session.draw();
    }
}
