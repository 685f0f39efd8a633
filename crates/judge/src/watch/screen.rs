//! What `watch` shows: one screen on a terminal, and plain lines elsewhere.

use console::{Term, style, truncate_str};
use std::io::{self, Write};

const KEYS: &str = "r rerun   a add a case   s stress   c copy   q quit";

/// It draws on the terminal's second screen, so the first is left as it was.
pub struct Screen {
    title: String,
    lines: Vec<String>,
}

fn send(text: &str) {
    let mut stdout = io::stdout().lock();
    let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
}

impl Screen {
    pub fn open() -> Self {
        send("\x1B[?1049h");
        Screen { title: String::new(), lines: Vec::new() }
    }

    pub fn begin(&mut self, title: String) {
        self.lines.clear();
        self.retitle(title);
    }

    pub fn retitle(&mut self, title: String) {
        self.title = title;
        self.draw();
    }

    pub fn say(&mut self, text: &str) {
        self.lines.extend(text.split('\n').map(String::from));
        self.draw();
    }

    /// Leaves the screen empty, for prompts.
    pub fn clear(&self) {
        send("\x1B[H\x1B[2J\x1B[?25h");
    }

    /// Of a long report, the start has the first failure and the end has the totals.
    fn draw(&self) {
        let (height, width) = Term::stdout().size();
        let room = usize::from(height).saturating_sub(4).max(6);
        let width = usize::from(width).saturating_sub(1);
        let mut body =
            Vec::from_iter(self.lines.iter().flat_map(|line| textwrap::wrap(line, width)));
        if body.len() > room {
            body.splice(room - 5..body.len() - 4, ["...".into()]);
        }
        body.resize(room, "".into());
        let (title, keys) = (style(&self.title).bold().to_string(), style(KEYS).dim().to_string());
        let lines =
            [&title[..], ""].into_iter().chain(body.iter().map(|line| &**line)).chain(["", &keys]);
        let lines = lines.map(|line| format!("{}\x1B[K", truncate_str(line, width, "…")));
        send(&format!("\x1B[?25l\x1B[H{}\x1B[J", Vec::from_iter(lines).join("\n")));
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        send("\x1B[?25h\x1B[?1049l");
    }
}
