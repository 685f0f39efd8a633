//! Draws `watch` on a terminal: a report that scrolls, between lines that stay in view.

use crate::terminal::keyboard;
use console::{Term, style, truncate_str};
use itertools::Itertools;
use std::io::{self, Write};

const ENTER_SECOND_SCREEN: &str = "\x1B[?1049h";
const LEAVE_SECOND_SCREEN: &str = "\x1B[?1049l";
const HIDE_CURSOR: &str = "\x1B[?25l";
const SHOW_CURSOR: &str = "\x1B[?25h";
const GO_HOME: &str = "\x1B[H";
const CLEAR_REST_OF_LINE: &str = "\x1B[K";
const CLEAR_REST_OF_SCREEN: &str = "\x1B[J";

/// It draws on the terminal's second screen, so the first is left as it was.
#[derive(Default)]
pub struct Screen {
    report: Vec<String>,
    /// How many of the report's rows are above the pane.
    scrolled: usize,
    /// How many rows the pane had when it was last drawn.
    page: usize,
}

fn send(text: &str) {
    let mut stdout = io::stdout().lock();
    let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
}

/// The rest of a long line keeps the indent of its start.
fn wrapped(lines: &[String], width: usize) -> Vec<String> {
    let rows = lines.iter().flat_map(|line| {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        textwrap::wrap(line, textwrap::Options::new(width).subsequent_indent(indent))
    });
    rows.map(String::from).collect()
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
        self.scrolled = self.scrolled.saturating_add_signed(lines + pages * self.page as isize);
    }

    pub fn scroll_to_the_end(&mut self) {
        self.scrolled = usize::MAX;
    }

    /// Goes back to the first screen while another program has the terminal.
    pub fn lend<T>(&self, borrower: impl FnOnce() -> T) -> T {
        send(&format!("{SHOW_CURSOR}{LEAVE_SECOND_SCREEN}"));
        let result = borrower();
        send(ENTER_SECOND_SCREEN);
        result
    }

    /// Leaves the screen empty, for prompts.
    pub fn clear(&self) {
        send(&format!("{GO_HOME}{CLEAR_REST_OF_SCREEN}{SHOW_CURSOR}"));
    }

    /// The report gets the rows that the header and the footer leave.
    pub fn draw(&mut self, header: &[String], footer: &[String]) {
        let (height, width) = Term::stdout().size();
        let height = usize::from(height);
        let width = usize::from(width).saturating_sub(1).max(1);
        let mut lines = wrapped(header, width);
        let footer = wrapped(footer, width);
        let report = wrapped(&self.report, width);

        // One row says what is out of sight.
        self.page = height.saturating_sub(lines.len() + 1 + footer.len());
        self.scrolled = self.scrolled.min(report.len().saturating_sub(self.page));
        let end = self.scrolled + self.page;
        lines.extend((self.scrolled..end).map(|row| report.get(row).cloned().unwrap_or_default()));
        let position = if report.len() > self.page {
            format!(
                "lines {} to {end} of {}: arrows, space and b scroll",
                self.scrolled + 1,
                report.len()
            )
        } else {
            String::new()
        };
        lines.push(style(position).dim().to_string());
        lines.extend(footer);

        let shown = lines.iter().take(height).map(|line| truncate_str(line, width, "…"));
        let shown = shown.map(|line| format!("{line}{CLEAR_REST_OF_LINE}")).join("\n");
        send(&format!("{HIDE_CURSOR}{GO_HOME}{shown}{CLEAR_REST_OF_SCREEN}"));
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        send(&format!("{SHOW_CURSOR}{LEAVE_SECOND_SCREEN}"));
    }
}

/// Calls back whenever the terminal changes its size. Windows has no signal for that.
#[cfg(unix)]
pub fn on_resize(listener: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGWINCH])?;
    std::thread::spawn(move || signals.forever().for_each(|_| listener()));
    Ok(())
}
