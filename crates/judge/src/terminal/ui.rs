//! Printing: results on stdout, everything else on stderr, decoration only for people.

use cargo_metadata::diagnostic::Diagnostic;
use console::{Alignment, measure_text_width, pad_str, style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use judge_core::grade::batch::Entry;
use judge_core::grade::{Panic, Run, Verdict};
use judge_core::problem::Problem;
use judge_core::program::{Built, Program};
use judge_core::run::Limits;
use judge_core::text;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// Takes every line in place of stdout and stderr, once `watch` has the screen.
static SCREEN: OnceLock<Box<dyn Fn(String) + Send + Sync>> = OnceLock::new();

static OUTPUT_WAS_LOST: AtomicBool = AtomicBool::new(false);

pub fn divert(screen: impl Fn(String) + Send + Sync + 'static) {
    let _ = SCREEN.set(Box::new(screen));
}

pub fn is_diverted() -> bool {
    SCREEN.get().is_some()
}

pub fn choose_colours() {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
}

/// Prints a result. If nobody reads it any more, the work still decides the exit status.
pub fn print(line: impl Display) {
    if let Some(screen) = SCREEN.get() {
        screen(line.to_string());
    } else if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        // The work goes on to its end, so that it cleans up after itself.
        if !OUTPUT_WAS_LOST.swap(true, Ordering::Relaxed) {
            note(format!("error: cannot write the output: {error}"));
        }
    }
}

pub fn output_was_lost() -> bool {
    OUTPUT_WAS_LOST.load(Ordering::Relaxed)
}

pub fn json(value: &impl serde::Serialize) {
    print(serde_json::to_string(value).expect("plain data is always JSON"));
}

/// Prints a message. It may quote anything, so it is escaped here.
fn message(label: impl Display, message: impl AsRef<[u8]>) {
    let line = format!("{label}{}", text::escape_lines(message));
    match SCREEN.get() {
        Some(screen) => screen(line),
        None => _ = writeln!(io::stderr(), "{line}"),
    }
}

pub fn note(text: impl AsRef<[u8]>) {
    message("", text);
}

pub fn warning(text: impl AsRef<[u8]>) {
    message(style("warning: ").for_stderr().yellow().bold(), text);
}

pub fn error(error: &anyhow::Error) {
    message(style("error: ").for_stderr().red().bold(), format!("{error:#}"));
}

/// Prints each warning in full, or as one line in `watch`.
pub fn compiler_warnings(warnings: &[Diagnostic]) {
    for found in warnings {
        match found.spans.iter().find(|span| span.is_primary) {
            Some(span) if is_diverted() => {
                warning(format!("{}:{}: {}", span.file_name, span.line_start, found.message))
            }
            _ => note(format!("{found}\n")),
        }
    }
}

/// A solution's program, or else `None` once the compiler's errors have been shown.
pub fn compiled(problem: &Problem, built: Built) -> Option<Program> {
    if let Built::Errors { messages, .. } = &built {
        error(&anyhow::anyhow!("CE: {} does not compile:\n{messages}", problem.name));
    }
    built.program()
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

/// Why a run failed, the end of its stderr, and what a build with checks makes of it.
pub fn reason(run: &Run) -> String {
    let reason = &run.judgement.reason;
    let (lead, rest) = reason.split_once('\n').unwrap_or((reason, ""));
    [section(lead, rest)]
        .into_iter()
        .chain(stderr(run))
        .chain(run.panic.as_ref().map(panic))
        .join("\n")
}

/// What to do about an output that is the answer in another order.
pub fn any_order(problem: &Problem, run: &Run) -> Option<String> {
    let command = || super::hint::command(["new", &problem.name, "--checker"]);
    let advice =
        "the same words in another order: if any order is right, the problem needs a checker";
    run.judgement.is_reordered.then(|| format!("  {advice}: {}", command()))
}

pub fn stderr(run: &Run) -> Option<String> {
    let tail = text::tail(run.stderr.trim_ascii());
    (!tail.is_empty()).then(|| section("stderr:", &tail))
}

pub fn panic(panic: &Panic) -> String {
    section(&format!("with overflow checks, it panics at {}:", panic.place), &panic.message)
}

/// A time and a peak of memory, each beside its limit.
pub fn usage(cpu: Duration, memory_kib: u64, limits: &Limits) -> [String; 2] {
    [
        format!("{} of {} ms", cpu.as_millis(), limits.cpu.as_millis()),
        format!("{} of {} MB", megabytes(memory_kib), limits.memory >> 20),
    ]
}

/// Says so if a peak of memory is within the limit only by the judge's allowance.
pub fn warn_of_allowance(problem: &Problem, memory_kib: u64, limits: &Limits) {
    if let Some(judge) = problem.judge()
        && memory_kib * 1024 > limits.memory
    {
        warning(format!(
            "{} takes {} of {} MB: it passes only if {} gives Rust {} MB more, which is unconfirmed",
            problem.name,
            megabytes(memory_kib),
            limits.memory >> 20,
            judge.name,
            limits.allowance >> 20
        ));
    }
}

/// Says so if a pass rests on memory that the judge is only reported to give.
pub fn warn_of_allowance_in(entry: &Entry) {
    let passed = entry.runs.iter().filter(|run| run.verdict() == Verdict::AC);
    let peak = passed.map(|run| run.outcome.memory_kib).max().unwrap_or(0);
    warn_of_allowance(&entry.problem, peak, &entry.limits);
}

pub fn megabytes(kib: u64) -> String {
    format!("{:.1}", kib as f64 / 1024.0)
}

pub fn size(bytes: usize) -> String {
    match bytes {
        0..10_000 => count(bytes, "byte"),
        10_000..1_000_000 => format!("{} KB", bytes / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// A path from the current folder, if it lies below it.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The files of a case that has been stored.
pub fn case_files(files: &[PathBuf]) -> String {
    format!("{}{}", path(&files[0]), if files.len() > 1 { " and .out" } else { "" })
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

/// A bar that shows only on a terminal, and is gone once dropped.
pub fn progress(label: &'static str, length: usize) -> ProgressBar {
    bar(label, length, "{msg} [{bar:30}] {pos}/{len} ({per_sec:0})")
}

/// Shows a spinner for as long as this takes.
pub fn busy<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = spinner(label);
    work()
}

/// Like [`busy`], for work that may take so long that a log or `watch` needs a sign of life too.
pub fn slow<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    const PAUSE: Duration = Duration::from_secs(5);
    let spinner = spinner(label);
    let is_unseen = spinner.is_hidden();
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let start = Instant::now();
            // The pauses grow, so that a long wait does not fill the screen.
            while is_unseen
                && ended.recv_timeout(PAUSE.max(start.elapsed()))
                    == Err(mpsc::RecvTimeoutError::Timeout)
            {
                note(format!("{label} ({} s so far)", start.elapsed().as_secs()));
            }
        });
        let _working = working;
        work()
    })
}

pub fn spinner(label: &'static str) -> ProgressBar {
    bar(label, 0, "{spinner} {elapsed} {wide_msg}")
}

fn bar(label: &'static str, length: usize, template: &str) -> ProgressBar {
    let look = ProgressStyle::with_template(template).expect("the templates are fixed");
    let bar = if is_diverted() { ProgressBar::hidden() } else { ProgressBar::new(length as u64) };
    let bar = bar
        .with_style(look.progress_chars("=> "))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
