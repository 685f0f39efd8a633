//! Rust source as a flat list of tokens, and edits to its text.
//!
//! Printing a syntax tree would lose comments and layout, so every step of the bundler finds byte
//! ranges and splices the original text. Tokens also reach where a parser cannot: into macros.

mod edits;
mod ends;
mod paths;

pub use edits::Edits;
pub use ends::Ends;

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// A literal or a lifetime.
    Literal,
    DocComment,
    Symbol,
}

struct Token {
    kind: Kind,
    bytes: Range<usize>,
    /// For an opening bracket its closing one, otherwise the token itself.
    end: usize,
    /// The opening bracket around it.
    parent: Option<usize>,
}

/// Any index may be asked about: one out of range, as `before(0)` is, stands for an empty token.
pub struct Source<'a> {
    pub text: &'a str,
    stream: TokenStream,
    tokens: Vec<Token>,
}

pub fn before(index: usize, steps: usize) -> usize {
    index.wrapping_sub(steps)
}

/// Keywords that an expression, a type or a path may follow.
const LEADING: &str = "as break const dyn else for if impl in let match mut return use where while";

pub const STANDARD_MACROS: &str = "assert assert_eq assert_ne concat dbg debug_assert \
    debug_assert_eq debug_assert_ne eprint eprintln format matches panic print println todo \
    unreachable vec write writeln";

pub fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let stream: TokenStream =
            text.parse().map_err(|error| unreadable(syn::Error::from(error)))?;
        let mut source = Source { text, stream: stream.clone(), tokens: Vec::new() };
        source.flatten(stream, None);
        Ok(source)
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.stream.clone()).map_err(unreadable)
    }

    fn flatten(&mut self, stream: TokenStream, parent: Option<usize>) {
        let mut trees = stream.into_iter();
        while let Some(tree) = trees.next() {
            let mut bytes = tree.span().byte_range();
            let rest = &self.text[bytes.start..];
            let kind = match tree {
                TokenTree::Ident(_) => Kind::Word,
                TokenTree::Literal(_) => Kind::Literal,
                TokenTree::Group(group) => {
                    let open = self.push(Kind::Symbol, bytes.start..bytes.start + 1, parent);
                    self.flatten(group.stream(), Some(open));
                    self.tokens[open].end =
                        self.push(Kind::Symbol, bytes.end - 1..bytes.end, parent);
                    continue;
                }
                // A doc comment arrives as a `#[doc = ...]` that spans the comment.
                TokenTree::Punct(punct) if punct.as_char() == '#' && rest.starts_with('/') => {
                    trees.find(|tree| matches!(tree, TokenTree::Group(_)));
                    Kind::DocComment
                }
                TokenTree::Punct(_) => {
                    let lifetime = rest.starts_with('\'');
                    if lifetime
                        || ["::", "..", "->", "=>"].iter().any(|pair| rest.starts_with(pair))
                    {
                        bytes.end =
                            trees.next().map_or(bytes.end, |next| next.span().byte_range().end);
                    }
                    if lifetime { Kind::Literal } else { Kind::Symbol }
                }
            };
            self.push(kind, bytes, parent);
        }
    }

    fn push(&mut self, kind: Kind, bytes: Range<usize>, parent: Option<usize>) -> usize {
        let end = self.tokens.len();
        self.tokens.push(Token { kind, bytes, end, parent });
        end
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// A token's text.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    /// A word without its `r#`.
    pub fn name(&self, index: usize) -> &'a str {
        self.at(index).trim_start_matches("r#")
    }

    pub fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        tokens.filter(|&token| self.is(token, Kind::Word))
    }

    /// Whether the tokens from `index` on are these.
    pub fn reads(&self, index: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(ahead, &text)| self.at(index.wrapping_add(ahead)) == text)
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// An identifier that is not a keyword of the kind that leads something else.
    pub fn is_name(&self, index: usize) -> bool {
        self.is(index, Kind::Word) && !among(LEADING, self.at(index))
    }

    /// The last token of the group that opens at `index`, or `index` itself.
    pub fn end(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(index, |token| token.end)
    }

    /// The bytes from the first token to the last.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].bytes.start..self.tokens[last].bytes.end
    }

    /// The tokens that start within these bytes.
    pub fn within(&self, bytes: Range<usize>) -> Range<usize> {
        let from = |at| self.tokens.partition_point(|token| token.bytes.start < at);
        from(bytes.start)..from(bytes.end)
    }

    /// The opening brackets around a token, innermost first.
    pub fn parents(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.tokens[index].parent, |&open| self.tokens[open].parent)
    }

    /// A token and those after it within the same brackets, each group as its opening one.
    pub fn siblings(&self, first: usize) -> impl Iterator<Item = usize> {
        let tokens = std::iter::successors(Some(first), |&index| Some(self.end(index) + 1));
        tokens.take_while(|&index| !matches!(self.at(index), "" | ")" | "]" | "}"))
    }

    /// The first token of each of the comma-separated parts of the group that opens at `open`.
    pub fn arguments(&self, open: usize) -> impl Iterator<Item = usize> {
        self.siblings(open + 1).filter(move |&index| index == open + 1 || self.at(index - 1) == ",")
    }

    /// The value of a string literal.
    pub fn string(&self, index: usize) -> Option<String> {
        syn::parse_str::<syn::LitStr>(self.at(index)).ok().map(|literal| literal.value())
    }

    /// The `#` of each outer attribute of the item whose keyword is at `index`.
    pub fn attributes(&self, index: usize) -> Vec<usize> {
        let mut attributes = Vec::new();
        let mut index = before(index, 1);
        loop {
            // The token before a closing bracket is the opening one, or lies within it.
            let opening = |close: usize| match self.end(close - 1) == close {
                true => close - 1,
                false => self.tokens[close - 1].parent.unwrap_or(close),
            };
            index = match self.at(index) {
                ")" if self.at(before(opening(index), 1)) == "pub" => before(opening(index), 2),
                "]" if self.at(before(opening(index), 1)) == "#" => {
                    attributes.push(opening(index) - 1);
                    before(opening(index), 2)
                }
                text if text == "pub" || self.is(index, Kind::DocComment) => before(index, 1),
                _ => return attributes,
            };
        }
    }

    /// The `#` of that item's attribute of this name.
    pub fn attribute(&self, index: usize, name: &str) -> Option<usize> {
        self.attributes(index).into_iter().find(|&hash| self.at(hash + 2) == name)
    }

    /// The name of the macro that is called with the group at `open`.
    pub fn macro_called(&self, open: usize) -> Option<&'a str> {
        let is_call = self.end(open) > open
            && self.at(before(open, 1)) == "!"
            && self.is_name(before(open, 2));
        is_call.then(|| self.at(open - 2))
    }

    /// The name of the macro that is defined here, if `index` is at a `macro_rules`.
    pub fn macro_defined(&self, index: usize) -> Option<&'a str> {
        let found = self.reads(index, &["macro_rules", "!"]) && self.is(index + 2, Kind::Word);
        found.then(|| self.at(index + 2))
    }

    /// The `macro_rules` of the innermost definition around a token.
    pub fn enclosing_macro(&self, index: usize) -> Option<usize> {
        self.parents(index)
            .map(|open| before(open, 3))
            .find(|&start| self.macro_defined(start).is_some())
    }

    /// The opening braces of the inline modules around a token, innermost first.
    pub fn modules(&self, index: usize) -> impl Iterator<Item = usize> {
        self.parents(index).filter(|&open| self.at(before(open, 2)) == "mod")
    }
}

fn unreadable(error: syn::Error) -> anyhow::Error {
    anyhow!("cannot parse line {}: {error}", error.span().start().line)
}
