//! Keeps the output whole and in order, where a program has an `Output` and also goes round it.
//!
//! `Output` holds its lines back. So a later `println!` would overtake them, and `process::exit` would lose
//! them on Windows or on another thread. Each such call first sends what is held:
//!
//! ```text
//! println!("2")      ->  { after_output(()); println!("2") }
//! io::stdout()       ->  after_output(io::stdout())
//! process::exit(0)   ->  process::exit(after_output(0))
//! ```

use crate::habits::{uses_output, writes_to_stdout};
use crate::input::Crate;
use crate::syntax::{Edits, Source};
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
        && users.iter().any(|source| source.all().any(|token| bypass(source, token).is_some())))
}

enum Bypass {
    Print,
    Stdout,
    Exit,
}

fn bypass(source: &Source, token: usize) -> Option<Bypass> {
    match source.at(token) {
        "print" | "println" if source.is_macro_call(token) => Some(Bypass::Print),
        "stdout" if writes_to_stdout(source, token) => Some(Bypass::Stdout),
        "exit" if source.is_function_call(token) && source.arguments(token + 1).count() == 1 => {
            Some(Bypass::Exit)
        }
        _ => None,
    }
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
    for token in source.all() {
        let path = || source.start_of_path(token);
        match bypass(&source, token) {
            Some(Bypass::Print) => {
                wrap(path(), source.end(token + 2), format!("{{ {send}()); "), " }")
            }
            Some(Bypass::Stdout) => wrap(path(), token + 2, send.clone(), ")"),
            Some(Bypass::Exit) => wrap(token + 2, source.end(token + 1) - 1, send.clone(), ")"),
            None => {}
        }
    }
    Ok(edits.apply(text))
}
