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
    Ok(!io_util.is_empty()
        && users.iter().any(uses_output)
        && users.iter().any(|source| !bypasses(source).is_empty()))
}

enum Bypass {
    Print,
    Stdout,
    Exit,
}

/// Each call that goes round the output, by its name's token.
fn bypasses(source: &Source) -> Vec<(usize, Bypass)> {
    let exit_names = exit_names(source);
    source.all().filter_map(|token| Some((token, bypass(source, token, &exit_names)?))).collect()
}

fn bypass(source: &Source, token: usize, exit_names: &[&str]) -> Option<Bypass> {
    match source.at(token) {
        "print" | "println" if is_std_s_print(source, token) => Some(Bypass::Print),
        "stdout" if writes_to_stdout(source, token) => Some(Bypass::Stdout),
        _ if exit_names.contains(&source.at(token)) && ends_the_process(source, token) => {
            Some(Bypass::Exit)
        }
        _ => None,
    }
}

/// `exit`, and the `quit` of `use std::process::exit as quit`.
fn exit_names<'a>(source: &Source<'a>) -> Vec<&'a str> {
    let renamed = source.all().filter(|&word| source.reads(word, &["exit", "as"]));
    renamed.map(|word| source.at(word + 2)).chain(["exit"]).collect()
}

/// A crate may have a function of that name itself.
fn ends_the_process(source: &Source, name: usize) -> bool {
    let is_own = || source.all().any(|token| source.reads(token, &["fn", source.at(name)]));
    source.is_function_call(name)
        && source.arguments(name + 1).count() == 1
        && (source.follows(name, &["process", "::"]) || !is_own())
}

/// `io_util` is the path of that crate's module.
pub fn keep(text: &str, io_util: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    let mut wrap = |first: usize, last: usize, before: String, after: &str| {
        let bytes = source.bytes(first, last);
        edits.replace(bytes.start..bytes.start, before);
        edits.replace(bytes.end..bytes.end, after);
    };
    let send = format!("{io_util}::{SENDER}(");
    for (token, bypass) in bypasses(&source) {
        let path = source.start_of_path(token);
        match bypass {
            // Its arguments may write to the output themselves, so those come first.
            Bypass::Print if source.is(token + 3, Kind::Literal) => {
                wrap(
                    token + 3,
                    source.end(token + 2) - 1,
                    format!("\"{{}}\", {send}format!("),
                    "))",
                );
            }
            Bypass::Print => wrap(path, source.end(token + 2), format!("{{ {send}()); "), " }"),
            Bypass::Stdout => wrap(path, token + 2, send.clone(), ")"),
            Bypass::Exit => wrap(token + 2, source.end(token + 1) - 1, send.clone(), ")"),
        }
    }
    Ok(edits.apply(text))
}
