//! What a user should know of a bundle that compiles.

use crate::ui;
use bundler::{Bundle, Habit};
use cargo_metadata::Edition;
use judge_core::problem::Judge;
use judge_core::text;

/// The file and line that a line of the bundle came from, as far as its text tells.
pub fn place(bundle: &Bundle, line: &str) -> String {
    let number = |text: &str| {
        text.lines().position(|other| other.trim() == line.trim()).map(|index| index + 1)
    };
    let in_file = |file: &std::path::PathBuf| {
        Some(format!("{}:{}", ui::path(file), number(&text::decode(&text::read(file).ok()?))?))
    };
    let in_bundle = || Some(format!("line {} of the bundle", number(&bundle.text)?));
    bundle
        .files
        .iter()
        .find_map(in_file)
        .or_else(in_bundle)
        .unwrap_or(format!("at `{}`", line.trim()))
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
    let exit = "`process::exit` may lose what was written: end with `output.exit()`";
    for remark in &bundle.remarks {
        let what = match remark.habit {
            Habit::Debugging => "`dbg!` is left in, and a judge counts its time".into(),
            Habit::Stderr => "`eprintln!` is left in, and a judge counts its time".into(),
            Habit::MixedOutput => {
                "`print!` and `println!` go round `Output`'s buffer, so lines come out in another order: use one or the other".into()
            }
            Habit::Exit | Habit::ExitWithThreads if judge.runs_on_windows => format!("{} runs on Windows, where {exit}", judge.name),
            Habit::ExitWithThreads => format!("in a thread of your own, {exit}"),
            Habit::Exit => continue,
            Habit::DropOrder => format!("edition {edition}, which {} uses, drops temporaries here in another order than Cargo's build", judge.name),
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
