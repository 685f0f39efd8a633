//! Finds the places of a source file that are still to be filled in.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The lines of each `todo!` within the functions of this name. Comments and strings do not count, and
/// text that is not Rust has none.
pub fn todos_in(function: &str, source: &str) -> Vec<usize> {
    let mut lines = Vec::new();
    collect(source.parse().unwrap_or_default(), function, false, &mut lines);
    lines.dedup();
    lines
}

fn collect(tokens: TokenStream, function: &str, is_inside: bool, lines: &mut Vec<usize>) {
    let mut awaits_body = false;
    let mut previous = None;
    for token in tokens {
        match (&previous, &token) {
            (Some(TokenTree::Ident(keyword)), TokenTree::Ident(name)) if keyword == "fn" => {
                awaits_body = name == function;
            }
            (Some(TokenTree::Ident(name)), TokenTree::Punct(mark))
                if is_inside && name == "todo" && mark.as_char() == '!' =>
            {
                lines.push(name.span().start().line);
            }
            (_, TokenTree::Group(group)) => {
                let is_body = awaits_body && group.delimiter() == Delimiter::Brace;
                awaits_body &= !is_body;
                collect(group.stream(), function, is_inside || is_body, lines);
            }
            _ => {}
        }
        previous = Some(token);
    }
}

#[test]
fn only_code_of_that_function_counts() {
    let source =
        "fn parse(x: u8) {\n // todo!()\n f(todo!(), \"todo!()\")\n}\nfn other() { todo!() }";
    assert_eq!(todos_in("parse", source), [3]);
}
