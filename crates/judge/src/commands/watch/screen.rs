//! What `watch` shows on a terminal: a title, the contest, the report and the keys.

use crate::terminal::keyboard;
use console::{Term, style, truncate_str};
use std::io::{self, Write};

const ENTER_SECOND_SCREEN: &str = "\x1B[?1049h";
const LEAVE_SECOND_SCREEN: &str = "\x1B[?1049l";
const HIDE_CURSOR: &str = "\x1B[?25l";
const SHOW_CURSOR: &str = "\x1B[?25h";
const GO_HOME: &str = "\x1B[H";
const CLEAR_REST_OF_LINE: &str = "\x1B[K";
const CLEAR_REST_OF_SCREEN: &str = "\x1B[J";
/// The title, the contest, the line that says what is out of sight, and the keys.
const FRAME_LINES: usize = 4;

/// It draws on the terminal's second screen, so the first is left as it was.
#[derive(Default)]
pub struct Screen {
    pub title: String,
    pub contest: String,
    pub keys: String,
    report: Vec<String>,
    /// How many of the report's rows are above the pane.
    scrolled: usize,
}

fn send(text: &str) {
    let mut stdout = io::stdout().lock();
    let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
}

/// How many rows and columns the report may take.
fn room() -> (usize, usize) {
    let (height, width) = Term::stdout().size();
    (
        usize::from(height).saturating_sub(FRAME_LINES).max(1),
        usize::from(width).saturating_sub(1).max(1),
    )
}

impl Screen {
    pub fn open() -> Self {
        keyboard::allow_escapes();
        send(ENTER_SECOND_SCREEN);
        Screen::default()
    }

    pub fn forget_report(&mut self) {
        self.report.clear();
        self.scrolled = 0;
    }

    pub fn say(&mut self, text: &str) {
        self.report.extend(text.split('\n').map(String::from));
    }

    pub fn scroll(&mut self, lines: isize, pages: isize) {
        self.scrolled = self.scrolled.saturating_add_signed(lines + pages * room().0 as isize);
    }

    /// Leaves the screen empty, for prompts.
    pub fn clear(&self) {
        send(&format!("{GO_HOME}{CLEAR_REST_OF_SCREEN}{SHOW_CURSOR}"));
    }

    pub fn draw(&mut self) {
        let (height, width) = room();
        let rows = Vec::from_iter(self.report.iter().flat_map(|line| textwrap::wrap(line, width)));
        self.scrolled = self.scrolled.min(rows.len().saturating_sub(height));
        let end = rows.len().min(self.scrolled + height);
        let position = if rows.len() > height {
            format!(
                "lines {} to {end} of {}: arrows, space and b scroll",
                self.scrolled + 1,
                rows.len()
            )
        } else {
            String::new()
        };
        let mut lines = vec![style(&self.title).bold().to_string(), self.contest.clone()];
        lines.extend(
            (self.scrolled..self.scrolled + height)
                .map(|row| rows.get(row).map_or(String::new(), |it| it.to_string())),
        );
        lines.extend([position, self.keys.clone()].map(|line| style(line).dim().to_string()));
        let lines = Vec::from_iter(
            lines
                .iter()
                .map(|line| format!("{}{CLEAR_REST_OF_LINE}", truncate_str(line, width, "…"))),
        );
        send(&format!("{HIDE_CURSOR}{GO_HOME}{}{CLEAR_REST_OF_SCREEN}", lines.join("\n")));
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        send(&format!("{SHOW_CURSOR}{LEAVE_SECOND_SCREEN}"));
    }
}
