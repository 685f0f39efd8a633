//! Puts text on the clipboard, so that it is still there when the tool has exited.
//!
//! On X11 and Wayland the clipboard is served by a live process. `wl-copy` is that process for
//! Wayland; otherwise a second copy of this tool is, until something else is copied.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use console::Term;
use judge_core::run::detach;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// The first argument, which makes the tool that second copy.
const ARGUMENT: &str = "--internal-clipboard";

pub fn copy(text: &str) -> Result<()> {
    let wayland = std::env::var_os("WAYLAND_DISPLAY").is_some();
    if wayland {
        let started = feed(
            Command::new("wl-copy").args(["--type", "text/plain"]).stdout(Stdio::null()),
            text,
        );
        if started.is_ok_and(|mut child| child.wait().is_ok_and(|status| status.success())) {
            return Ok(());
        }
    }
    let mut holder =
        feed(Command::new(std::env::current_exe()?).arg(ARGUMENT).stdout(Stdio::piped()), text)?;
    let mut reply = String::new();
    BufReader::new(holder.stdout.take().context("no pipe")?).read_line(&mut reply)?;
    let hint = if wayland { "; Wayland needs wl-copy, from wl-clipboard" } else { "" };
    ensure!(reply == "\n", "{}{hint}", reply.trim());
    Ok(())
}

/// Sends the escape sequence OSC 52, and tells whether there was a terminal to send it to.
pub fn ask_the_terminal(text: &str) -> bool {
    let sequence = format!("\x1B]52;c;{}\x07", BASE64_STANDARD.encode(text));
    let terminal = [Term::stdout(), Term::stderr()].into_iter().find(Term::is_term);
    terminal.is_some_and(|terminal| terminal.write_str(&sequence).is_ok())
}

/// Starts a program with the text on its stdin. The program gets none of our own streams, or
/// a pipeline around the tool would wait for it.
fn feed(command: &mut Command, text: &str) -> Result<Child> {
    let mut child = detach(command).stdin(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().context("no pipe")?.write_all(text.as_bytes())?;
    Ok(child)
}

/// In that second copy, this does not return.
pub fn hold_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|first| first == ARGUMENT) {
        std::process::exit(hold().map_or(2, |()| 0));
    }
}

/// Takes the text from stdin, and prints an empty line once it is copied, or else the reason.
fn hold() -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let copied = arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.set_text(&text).map(|()| clipboard));
    writeln!(io::stdout(), "{}", copied.as_ref().err().map_or(String::new(), ToString::to_string))?;
    // Where the clipboard dies with its owner, this stays until something else is copied.
    #[cfg(target_os = "linux")]
    arboard::SetExtLinux::wait(copied?.set()).text(text)?;
    Ok(())
}
