//! Finds the places of a source file that are still to be filled in.

use crate::syntax::Source;
use itertools::Itertools;

/// The lines of each `todo!` within the functions of this name. Comments and strings do not count, and
/// text that is not Rust has none.
pub fn todos_in(function: &str, text: &str) -> Vec<usize> {
    let Ok(source) = Source::new(text) else { return Vec::new() };
    let keywords = source.all().filter(|&token| source.reads(token, &["fn", function]));
    let bodies = keywords
        .filter_map(|it| source.siblings(it).find(|&it| matches!(source.at(it), "{" | ";")));
    let tokens = bodies.flat_map(|open| open..source.end(open));
    let todos = tokens.filter(|&token| source.reads(token, &["todo", "!"]));
    todos.map(|todo| 1 + text[..source.start(todo)].matches('\n').count()).dedup().collect()
}

#[test]
fn only_code_of_that_function_counts() {
    let source =
        "fn parse(x: u8) {\n // todo!()\n f(todo!(), \"todo!()\")\n}\nfn other() { todo!() }";
    assert_eq!(todos_in("parse", source), [3]);
}
