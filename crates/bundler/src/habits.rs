//! Finds what compiles, and may yet behave otherwise on a judge than its author expects.

use crate::input::Crate;
use crate::load;
use crate::syntax::Source;
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Habit {
    /// A leftover `dbg!`.
    Debugging,
    /// A leftover `eprintln!` or `eprint!`.
    Stderr,
    /// `println!` beside io-util's `Output`, which holds its own lines back. A bundle keeps them in order.
    Printing,
    /// `stdout()` beside `Output`. A bundle cannot keep the order if the handle is kept.
    OwnStdout,
    /// Temporaries that the judge's edition drops in another order.
    DropOrder,
}

#[derive(Debug, PartialEq)]
pub struct Remark {
    pub habit: Habit,
    /// The text of the line, without its indent.
    pub line: String,
}

/// The remarks on a solution that is not being bundled. Adds each source file that it reads to `files`.
pub fn remarks(solution: &Crate, files: &mut Vec<PathBuf>) -> Result<Vec<Remark>> {
    of_solution(&load::load(solution, files)?)
}

/// The first place of each habit.
pub fn of_solution(text: &str) -> Result<Vec<Remark>> {
    let source = Source::new(text)?;
    let has_output = source.has(&["io_util"]) && uses_output(&source);
    let habit = |token: usize| match source.at(token) {
        "dbg" if source.is_macro_call(token) => Some(Habit::Debugging),
        "eprint" | "eprintln" if source.is_macro_call(token) => Some(Habit::Stderr),
        "print" | "println" if has_output && is_std_s_print(&source, token) => {
            Some(Habit::Printing)
        }
        "stdout" if has_output && writes_to_stdout(&source, token) => Some(Habit::OwnStdout),
        _ => None,
    };
    let remark = |token| Some(Remark { habit: habit(token)?, line: source.line_of(token).into() });
    Ok(source.all().filter_map(remark).unique_by(|remark| remark.habit).collect())
}

/// Whether a word calls std's `print!` or `println!`. Many solvers have their own, which writes to a buffer.
pub fn is_std_s_print(source: &Source, word: usize) -> bool {
    let name = source.at(word);
    let is_imported = || source.find(&[name]).any(|other| source.ends_import(other));
    source.is_macro_call(word)
        && match source.previous(word) {
            "::" => source.follows(word, &["std", "::"]),
            _ => !source.defines_macro(name) && !is_imported(),
        }
}

/// Whether a word is the `stdout` of `stdout().lock()`, say, and not of `stdout().flush()`.
pub fn writes_to_stdout(source: &Source, word: usize) -> bool {
    source.is_function_call(word)
        && source.reads(word + 1, &["(", ")"])
        && !source.reads(word + 3, &[".", "flush"])
        && !source.reads(word + 3, &[".", "is_terminal"])
}

/// Whether a crate may write to an `Output`. To have one is not enough: `run` always gives it.
pub fn uses_output(source: &Source) -> bool {
    let mut declarations = Vec::new();
    for token in source.all() {
        match source.at(token) {
            "run" | "run_with_stack" if source.is_function_call(token) => {
                declarations.extend(second_closure_parameter(source, token + 1));
            }
            "Output" if source.next(token) == "as" => return true,
            "Output" if source.previous(source.start_of_path(token)) == "mut" => {
                match declared_with(source, source.start_of_path(token)) {
                    Some(name) => declarations.push(name),
                    // As in `type Sink<'a> = &'a mut Output`, whose uses are not followed.
                    None => return true,
                }
            }
            _ => {}
        }
    }
    let names = declarations.iter().map(|&name| source.at(name)).collect_vec();
    source.all().any(|token| {
        names.contains(&source.at(token))
            && !declarations.contains(&token)
            && may_write(source, token)
    })
}

/// The `output` in `(256, move |input, output| ...)`, given the opening bracket.
fn second_closure_parameter(source: &Source, open: usize) -> Option<usize> {
    let bar = source.siblings(open + 1).find(|&token| source.at(token) == "|")?;
    let comma = source.siblings(bar).find(|&token| source.at(token) == ",")?;
    source.siblings(comma + 1).find(|&token| source.at(token) != "mut")
}

/// The `output` in `output: &'a mut Output`, given the start of the type's path.
fn declared_with(source: &Source, path: usize) -> Option<usize> {
    /// The name, the colon, `&`, the two parts of a lifetime, and `mut`.
    const MOST_TOKENS: usize = 6;
    (path.saturating_sub(MOST_TOKENS)..path).rev().find(|&name| source.reads(name + 1, &[":", "&"]))
}

/// Whether this mention of an `Output` may write to it. `output.line(1)` does. `output.exit()` does
/// not, and `solve(input, output)` leaves that to the parameter of `solve`, if that is defined here.
fn may_write(source: &Source, name: usize) -> bool {
    match source.next(name) {
        _ if source.at(name) == "_" => false,
        ":" => false,
        "." => !matches!(source.at(name + 2), "flush" | "exit"),
        "," | ")" => {
            let bracket = source.parents(name).next();
            !bracket.is_some_and(|open| source.has(&["fn", source.previous(open)]))
        }
        _ => true,
    }
}
