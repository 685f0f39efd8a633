//! Keeps the output whole and in order, where a program has an `Output` and also goes round it.
//!
//! `Output` holds its lines back. So a later `println!` would overtake them, and `process::exit` would lose
//! them on Windows or on another thread. Each such call first sends what is held:
//!
//! ```text
//! println!("{x}")    ->  println!("{}", after_output(format!("{x}")))
//! println!()         ->  { after_output(()); println!() }
//! io::stdout()       ->  after_output(io::stdout())
//! process::exit(0)   ->  process::exit(after_output(0))
//! ```

use crate::habits::{is_std_s_print, uses_output, writes_to_stdout};
use crate::input::Crate;
use crate::syntax::{Edits, Kind, Source};
use anyhow::Result;
use itertools::Itertools;

/// io-util's function that sends the output, and gives its argument back.
pub const SENDER: &str = "after_output";

/// Whether some of these crates write to an `Output`, and some go round it.
pub fn is_at_risk(crates: &[Crate], texts: &[Option<String>]) -> Result<bool> {
    let inlined =
        crates.iter().zip(texts).filter_map(|(krate, text)| Some((krate, text.as_ref()?)));
    let (io_util, users): (Vec<_>, Vec<_>) = inlined.partition(|(krate, _)| krate.is_io_util);
    let users: Vec<_> = users.into_iter().map(|(_, text)| Source::new(text)).try_collect()?;
    let goes_round = |user: &Source| keep(user, "io_util") != user.text;
    Ok(!io_util.is_empty() && users.iter().any(uses_output) && users.iter().any(goes_round))
}

/// `exit`, and the `quit` of `use std::process::exit as quit`.
fn exit_names<'a>(source: &Source<'a>) -> Vec<&'a str> {
    source.find(&["exit", "as"]).map(|word| source.at(word + 2)).chain(["exit"]).collect()
}

/// A crate may have a function of that name itself.
fn ends_the_process(source: &Source, name: usize) -> bool {
    source.is_function_call(name)
        && source.arguments(name + 1).count() == 1
        && (source.follows(name, &["process", "::"]) || !source.has(&["fn", source.at(name)]))
}

/// `io_util` is the path of that crate's module.
pub fn keep(source: &Source, io_util: &str) -> String {
    let exit_names = exit_names(source);
    let mut edits = Edits::default();
    let mut wrap = |first: usize, last: usize, before: String, after: &str| {
        let bytes = source.bytes(first, last);
        edits.replace(bytes.start..bytes.start, before);
        edits.replace(bytes.end..bytes.end, after);
    };
    let send = format!("{io_util}::{SENDER}(");
    for name in source.all() {
        match source.at(name) {
            "print" | "println" if is_std_s_print(source, name) => {
                let close = source.end(name + 2);
                if source.is(name + 3, Kind::Literal) {
                    // Its arguments may write to the output themselves, so those come first.
                    wrap(name + 3, close - 1, format!("\"{{}}\", {send}format!("), "))");
                } else {
                    wrap(source.start_of_path(name), close, format!("{{ {send}()); "), " }");
                }
            }
            "stdout" if writes_to_stdout(source, name) => {
                wrap(source.start_of_path(name), name + 2, send.clone(), ")");
            }
            word if exit_names.contains(&word) && ends_the_process(source, name) => {
                wrap(name + 2, source.end(name + 1) - 1, send.clone(), ")");
            }
            _ => {}
        }
    }
    edits.apply(source.text)
}
