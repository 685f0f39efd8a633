//! Finds what compiles, and may yet behave otherwise on a judge than its author expects.

use crate::syntax::Source;
use anyhow::Result;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Habit {
    /// A leftover `dbg!`.
    Debugging,
    /// A leftover `eprintln!` or `eprint!`.
    Stderr,
    /// `println!` beside io-util's `Output`, which holds its own lines back.
    MixedOutput,
    /// `process::exit` while an `Output` may hold lines.
    Exit,
    /// The same, in a solution that starts threads of its own.
    ExitWithThreads,
    /// Temporaries that the judge's edition drops in another order.
    DropOrder,
}

#[derive(Debug, PartialEq)]
pub struct Remark {
    pub habit: Habit,
    /// The text of the line, without its indent.
    pub line: String,
}

/// The first place of each habit.
pub fn of_solution(text: &str) -> Result<Vec<Remark>> {
    let source = Source::new(text)?;
    let has_output = uses_output(&source);
    let has_threads =
        source.all().any(|token| matches!(source.at(token), "spawn" | "spawn_scoped"));
    let habit = |token: usize| match source.at(token) {
        "dbg" if source.is_macro_call(token) => Some(Habit::Debugging),
        "eprint" | "eprintln" if source.is_macro_call(token) => Some(Habit::Stderr),
        "print" | "println" if has_output && source.is_macro_call(token) => {
            Some(Habit::MixedOutput)
        }
        "exit" if has_output && source.is_function_call(token) => {
            Some(if has_threads { Habit::ExitWithThreads } else { Habit::Exit })
        }
        _ => None,
    };
    let remark = |token| Some(Remark { habit: habit(token)?, line: source.line_of(token).into() });
    Ok(source.all().filter_map(remark).unique_by(|remark| remark.habit).collect())
}

/// Whether it uses something of that type, or the second parameter of the closure that it gives to `run`.
fn uses_output(source: &Source) -> bool {
    let uses_parameter = |run: usize| {
        let bar = source.siblings(run + 2).find(|&token| source.at(token) == "|")?;
        let comma = source.siblings(bar).find(|&token| source.at(token) == ",")?;
        let name =
            source.words(comma..source.end(run + 1)).find(|&word| source.at(word) != "mut")?;
        source.words(name + 1..source.end(run + 1)).find(|&word| source.at(word) == source.at(name))
    };
    let names_library = source.all().any(|token| source.at(token) == "io_util");
    names_library
        && source.all().any(|token| match source.at(token) {
            "run" | "run_with_stack" => {
                source.is_function_call(token) && uses_parameter(token).is_some()
            }
            "Output" => {
                let is_parameter = source.follows(token, &[":", "&", "mut"]);
                let name = || source.at(token - 4);
                let is_named_again =
                    || source.all().filter(|&it| source.at(it) == name()).count() > 1;
                match is_parameter {
                    true => is_named_again(),
                    false => {
                        source.follows(token, &["mut"])
                            || source.follows(token, &["mut", "io_util", "::"])
                    }
                }
            }
            _ => false,
        })
}
