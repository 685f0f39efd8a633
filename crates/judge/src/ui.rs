//! The terminal: results on stdout, everything else on stderr, decoration only for people.

use crate::run::Run;
use console::{Alignment, measure_text_width, pad_str, style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use problem_kit::{Verdict, text};
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub fn choose_colours() {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
}

/// Prints a result. If nobody reads it any more, the work still decides the exit status.
pub fn print(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        note(format!("error: cannot write the output: {error}"));
        std::process::exit(crate::Status::Broken as i32);
    }
}

pub fn json(value: &impl serde::Serialize) {
    print(serde_json::to_string(value).expect("plain data is always JSON"));
}

/// Prints a message. It may quote anything, so it is escaped here.
pub fn note(message: impl AsRef<[u8]>) {
    let _ = writeln!(io::stderr(), "{}", text::escape_lines(message));
}

pub fn warning(message: impl AsRef<[u8]>) {
    let _ = write!(io::stderr(), "{} ", style("warning:").for_stderr().yellow().bold());
    note(message);
}

pub fn error(error: &anyhow::Error) {
    let _ = write!(io::stderr(), "{} ", style("error:").for_stderr().red().bold());
    note(format!("{error:#}"));
}

pub fn verdict(verdict: Verdict) -> String {
    let styled = style(verdict).bold();
    let coloured = if verdict == Verdict::AC { styled.green() } else { styled.red() };
    coloured.to_string()
}

/// A heading and its text, indented.
pub fn section(heading: &str, body: &str) -> String {
    let lines = body.lines().map(|line| format!("\n    {line}"));
    format!("  {heading}{}", lines.format(""))
}

/// Why a run failed, and the end of its stderr.
pub fn reason(run: &Run) -> String {
    let reason = &run.judgement.reason;
    let (lead, rest) = reason.split_once('\n').unwrap_or((reason, ""));
    match text::tail(&run.stderr).as_str() {
        "" => section(lead, rest),
        tail => format!("{}\n{}", section(lead, rest), section("stderr:", tail)),
    }
}

/// A path from the current folder, if it lies below it.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Aligns by the width that text takes on screen. `right` lists the columns of numbers.
pub fn table(rows: &[Vec<String>], right: &[usize]) -> String {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths = (0..rows[0].len()).filter_map(width).collect_vec();
    let line = |row: &Vec<String>| {
        let mut cells = row.iter().enumerate().map(|(column, cell)| {
            let side = if right.contains(&column) { Alignment::Right } else { Alignment::Left };
            pad_str(cell, widths[column], side, None)
        });
        cells.join("  ").trim_end().to_string()
    };
    rows.iter().map(line).join("\n")
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A command that a shell reads back as these words, and `-- program` if there is one.
pub fn command_line(start: &str, words: &[&OsStr], program: &[std::ffi::OsString]) -> String {
    let dashes = (!program.is_empty()).then_some(OsStr::new("--"));
    let words = words.iter().copied().chain(dashes).chain(program.iter().map(AsRef::as_ref));
    let quote = |word: &OsStr| {
        let word = word.to_string_lossy();
        if word.contains(char::is_control) {
            let escaped = word.as_bytes().escape_ascii();
            return format!("$'{escaped}'");
        }
        shlex::try_quote(&word).unwrap_or_default().into_owned()
    };
    format!("{start} {}", words.map(quote).format(" "))
}

/// A bar that shows only on a terminal, and is gone once dropped.
pub fn progress(label: &'static str, length: usize) -> ProgressBar {
    bar(label, length, "{msg} [{bar:30}] {pos}/{len} ({rate}/s)")
}

pub fn spinner(label: &'static str) -> ProgressBar {
    bar(label, 0, "{msg} {spinner} {elapsed}")
}

fn bar(label: &'static str, length: usize, template: &str) -> ProgressBar {
    let rate = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.0}", state.per_sec());
    };
    let look = ProgressStyle::with_template(template).expect("the templates are fixed");
    let bar = ProgressBar::new(length as u64)
        .with_style(look.with_key("rate", rate).progress_chars("=> "))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
