//! Parses the rules of a `macro_rules!`. A rule's pattern and its body are both lists of [`Part`]s:
//!
//! ```text
//! struct $($name:ident),*     ->     Token(struct)
//!                                    Repetition { parts: [Variable(name, ident)], separator: [,] }
//! ```

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub enum Part {
    Token(TokenTree),
    Group(Delimiter, Vec<Part>),
    /// `$name:kind` in a pattern. In a body it is `$name`, and the kind is empty.
    Variable {
        name: String,
        kind: String,
    },
    /// `$(parts) separator *`, or the same with `+` or `?`.
    Repetition {
        parts: Vec<Part>,
        separator: Vec<TokenTree>,
        at_most_once: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Side {
    Pattern,
    Body,
}

/// The pattern and the body of each `(pattern) => { body }` between the braces of a definition.
pub fn split(definition: TokenStream) -> impl Iterator<Item = (TokenStream, TokenStream)> {
    let groups = definition.into_iter().filter_map(|tree| match tree {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    groups.tuples()
}

/// `None` if the tokens end in the middle of a variable or a repetition.
pub fn parse(tokens: TokenStream, side: Side) -> Option<Vec<Part>> {
    let mut trees = tokens.into_iter().peekable();
    let mut parts = Vec::new();
    while let Some(tree) = trees.next() {
        let part = match tree {
            TokenTree::Group(group) => Part::Group(group.delimiter(), parse(group.stream(), side)?),
            dollar if is_symbol(&dollar, &['$']) => match trees.next()? {
                TokenTree::Group(group) => {
                    let is_operator = |tree: &TokenTree| is_symbol(tree, &['*', '+', '?']);
                    let separator = trees.peeking_take_while(|tree| !is_operator(tree)).collect();
                    let at_most_once = is_symbol(&trees.next()?, &['?']);
                    Part::Repetition {
                        parts: parse(group.stream(), side)?,
                        separator,
                        at_most_once,
                    }
                }
                name => {
                    let kind = match side {
                        Side::Pattern => {
                            let (_colon, specifier) = trees.next_tuple()?;
                            specifier.to_string()
                        }
                        Side::Body => String::new(),
                    };
                    Part::Variable { name: name.to_string(), kind }
                }
            },
            token => Part::Token(token),
        };
        parts.push(part);
    }
    Some(parts)
}

pub fn is_symbol(tree: &TokenTree, among: &[char]) -> bool {
    matches!(tree, TokenTree::Punct(symbol) if among.contains(&symbol.as_char()))
}

/// The names of the variables among these parts, at any depth.
pub fn variables(parts: &[Part]) -> Vec<&str> {
    let mut names = Vec::new();
    for part in parts {
        match part {
            Part::Variable { name, .. } => names.push(name.as_str()),
            Part::Group(_, parts) | Part::Repetition { parts, .. } => {
                names.extend(variables(parts))
            }
            Part::Token(_) => {}
        }
    }
    names
}
