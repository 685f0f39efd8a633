//! What a user should know of a solution or a bundle that compiles.

use super::crates;
use crate::terminal::ui;
use bundler::{Bundle, Habit, Origin};
use cargo_metadata::Edition;
use judge_core::problem::{Judge, Problem};
use judge_core::program::Sources;
use judge_core::text;
use std::path::{Path, PathBuf};

const MIXED_OUTPUT: &str = "this goes round `Output`'s buffer, so lines come out in another order, which may change with the input's size: print with `Output` alone";

fn line_number(text: &str, line: &str) -> Option<usize> {
    text.lines().position(|other| other.trim() == line.trim()).map(|index| index + 1)
}

fn place_in_files(files: &[PathBuf], line: &str) -> Option<String> {
    files.iter().find_map(|file| {
        let number = line_number(&text::decode(&text::read(file).ok()?), line)?;
        Some(format!("{}:{number}", ui::path(file)))
    })
}

/// The file and line that a line of the bundle came from, as far as its text tells.
pub fn place(bundle: &Bundle, line: &str) -> String {
    let in_bundle = || Some(format!("line {} of the bundle", line_number(&bundle.text, line)?));
    place_in_files(&bundle.files, line)
        .or_else(in_bundle)
        .unwrap_or(format!("at `{}`", line.trim()))
}

/// The warning for a solution that prints in both ways, and is run with no bundle made. Whether it can be parsed at all is for Cargo to say.
pub fn mixed_output(problem: &Problem, sources: &Sources) -> Option<String> {
    // Parsing costs far more than this search, and most solutions have neither word.
    let may_print = |file: &Path| {
        text::read_tidy(file).is_ok_and(|it| it.contains("print") || it.contains("stdout"))
    };
    if !sources.files().any(|file| file.starts_with(&problem.folder) && may_print(file)) {
        return None;
    }
    let solution = crates::unbuilt(&problem.package, problem.solution().ok()?, Origin::Solution);
    let mut files = Vec::new();
    let remarks = bundler::remarks(&solution, &mut files).ok()?;
    let remark =
        remarks.iter().find(|remark| matches!(remark.habit, Habit::Printing | Habit::OwnStdout))?;
    let place = place_in_files(&files, &remark.line).unwrap_or(problem.name.clone());
    Some(format!("{place}: {MIXED_OUTPUT}"))
}

/// Whether the solution speaks of a condition that only its judge sets, as in `cfg(ONLINE_JUDGE)`. Gives that.
pub fn judge_only_code(problem: &Problem, sources: &Sources) -> Option<&'static str> {
    let name = problem.judge()?.cfg?;
    let rust = sources.files().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let mut texts = rust.filter_map(|file| text::read_tidy(file).ok());
    let is_condition = |line: &str| line.contains("cfg") && line.contains(name);
    texts.any(|text| text.lines().any(is_condition)).then_some(name)
}

pub fn disorder(bundle: &Bundle) -> Option<String> {
    let remark = bundle.remarks.iter().find(|remark| remark.habit == Habit::OwnStdout)?;
    Some(format!("{}: {MIXED_OUTPUT}", place(bundle, &remark.line)))
}

pub fn warnings(bundle: &Bundle, judge: &Judge, edition: Edition) -> Vec<String> {
    let mut warnings = Vec::new();
    if bundle.is_whole {
        warnings.push("the libraries are included whole, as it does not compile with less".into());
    }
    if bundle.is_packed {
        warnings
            .push(format!("the libraries are packed tightly, to fit {}'s size limit", judge.name));
    }
    for remark in &bundle.remarks {
        let what = match remark.habit {
            Habit::Debugging => "`dbg!` is left in, and a judge counts its time".into(),
            Habit::Stderr => "`eprintln!` is left in, and a judge counts its time".into(),
            Habit::OwnStdout => MIXED_OUTPUT.into(),
            Habit::Printing => continue,
            Habit::DropOrder => format!(
                "edition {edition}, which {} uses, drops temporaries here in another order than Cargo's build",
                judge.name
            ),
        };
        warnings.push(format!("{}: {what}", place(bundle, &remark.line)));
    }
    for (line, number) in bundle.text.to_ascii_lowercase().lines().zip(1..) {
        if let Some(found) = judge.rejected.iter().find(|text| line.contains(*text)) {
            warnings.push(format!("line {number} of the bundle has `{found}`, which {} is reported to reject with a 403", judge.name));
        }
    }
    warnings
}
