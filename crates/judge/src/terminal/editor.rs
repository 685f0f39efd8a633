//! Opens a file in the editor that `VISUAL` or `EDITOR` names.

use super::{interrupt, ui};
use anyhow::{Context, Result, ensure};
use judge_core::run::detach;
use judge_core::text;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

/// The editors that are known to have a window of their own. Any other may need the terminal.
const WINDOWED: [&str; 20] = [
    "bbedit",
    "clion",
    "code",
    "code-insiders",
    "code-oss",
    "codium",
    "cursor",
    "geany",
    "gedit",
    "gnome-text-editor",
    "gvim",
    "idea",
    "kate",
    "mate",
    "mvim",
    "notepad",
    "notepad++",
    "rustrover",
    "subl",
    "zed",
];
/// An editor may hear Ctrl-C, and end, this long before we hear it.
const SIGNAL_DELAY: Duration = Duration::from_millis(200);

pub struct Editor {
    /// The editor's own program, even if a shell starts it.
    name: String,
    /// The command, to which the file is added.
    words: Vec<String>,
}

/// The first of the two variables that is set, with its value.
fn setting() -> Option<(&'static str, String)> {
    let mut set =
        ["VISUAL", "EDITOR"].into_iter().filter_map(|name| Some((name, env::var(name).ok()?)));
    set.find(|(_, value)| !value.trim().is_empty())
}

pub fn is_set() -> bool {
    setting().is_some()
}

impl Editor {
    /// The variable holds a program's path, or a command for a shell, as it does for git.
    pub fn of_the_user() -> Result<Self> {
        let (variable, value) = setting()
            .context("no editor is named: set VISUAL or EDITOR, and start `watch` again")?;
        if Path::new(&value).is_file() {
            return Ok(Editor { name: value.clone(), words: vec![value] });
        }
        // On Windows a backslash parts folders, and escapes nothing.
        let line = if cfg!(windows) { value.replace('\\', "/") } else { value.clone() };
        let mut words = shlex::split(&line).unwrap_or_default();
        ensure!(!words.is_empty(), "{variable} is no command, or lacks a closing quote: {value}");
        let name = words[0].clone();
        // Only a shell understands a `~` or a `$`. The file's name stays an argument, and so it makes nothing of that.
        if cfg!(unix) && value.contains(|sign| "|&;<>()$`*?[#~=%".contains(sign)) {
            words = vec!["sh".into(), "-c".into(), format!("{value} \"$@\""), name.clone()];
        }
        Ok(Editor { name, words })
    }

    pub fn has_a_window(&self) -> bool {
        let name = Path::new(&self.name).file_stem().unwrap_or_default();
        WINDOWED.iter().any(|known| name.eq_ignore_ascii_case(known))
    }

    /// Does not wait for the editor, even if that waits for its window, as `code -w` does.
    pub fn open_beside(self, file: &Path) -> Result<()> {
        let editor = self.start(file, |command| {
            detach(command).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        })?;
        thread::spawn(move || self.wait_for(editor).unwrap_or_else(|error| ui::error(&error)));
        Ok(())
    }

    /// Gives the editor our streams until it ends. Ctrl-C is the editor's meanwhile.
    pub fn open_here(self, file: &Path) -> Result<()> {
        // An editor with a window that we do not know of would otherwise leave the terminal blank.
        let notice = format!("waiting for {} to close {}", self.name, ui::path(file));
        let _ = writeln!(io::stderr(), "{}", text::escape(notice));
        interrupt::ignoring_the_keyboard(|| {
            let editor = self.start(file, Command::spawn)?;
            self.wait_for(editor).inspect_err(|_| thread::sleep(SIGNAL_DELAY))
        })
    }

    fn start(
        &self,
        file: &Path,
        spawn: impl Fn(&mut Command) -> io::Result<Child>,
    ) -> Result<Child> {
        let start = |program: &str| spawn(Command::new(program).args(&self.words[1..]).arg(file));
        let started = match start(&self.words[0]) {
            // There `code` is a script, which is found only by its whole name.
            Err(error) if cfg!(windows) && error.kind() == ErrorKind::NotFound => {
                start(&format!("{}.cmd", self.name))
            }
            other => other,
        };
        started.with_context(|| format!("cannot start the editor {:?}", self.name))
    }

    fn wait_for(&self, mut editor: Child) -> Result<()> {
        let status = editor.wait()?;
        ensure!(status.success(), "the editor {:?} ended with {status}", self.name);
        Ok(())
    }
}
