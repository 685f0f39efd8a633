//! Rust source as a flat list of tokens.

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

/// Any index may be asked about: one out of range stands for an empty token.
pub struct Source<'a> {
    pub text: &'a str,
    stream: TokenStream,
    tokens: Vec<Token>,
}

/// Keywords that an expression, a type or a path may follow.
const LEADING: [&str; 16] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut",
    "return", "use", "where", "while",
];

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

    /// The text of the token before.
    pub fn previous(&self, index: usize) -> &'a str {
        self.at(index.wrapping_sub(1))
    }

    pub fn next(&self, index: usize) -> &'a str {
        self.at(index + 1)
    }

    /// Whether the tokens right before `index` are these.
    pub fn follows(&self, index: usize, texts: &[&str]) -> bool {
        index >= texts.len() && self.reads(index - texts.len(), texts)
    }

    /// The line that a token starts on, without its indent.
    pub fn line_of(&self, index: usize) -> &'a str {
        let start =
            self.text[..self.tokens[index].bytes.start].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or_default().trim()
    }

    /// The opening bracket that belongs to a closing one.
    pub(super) fn opening(&self, close: usize) -> usize {
        // The token before it is the opening one, or lies within that.
        if self.end(close - 1) == close {
            close - 1
        } else {
            self.tokens[close - 1].parent.unwrap_or(close)
        }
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

    /// Each token from which on the tokens are these.
    pub fn find(&self, texts: &[&str]) -> impl Iterator<Item = usize> {
        self.all().filter(|&token| self.reads(token, texts))
    }

    pub fn has(&self, texts: &[&str]) -> bool {
        self.find(texts).next().is_some()
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// An identifier that is not a keyword of the kind that leads something else.
    pub fn is_name(&self, index: usize) -> bool {
        self.is(index, Kind::Word) && !LEADING.contains(&self.at(index))
    }

    /// The last token of the group that opens at `index`, or `index` itself.
    pub fn end(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(index, |token| token.end)
    }

    /// The bytes from the first token to the last.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].bytes.start..self.tokens[last].bytes.end
    }

    /// The byte at which a token starts.
    pub fn start(&self, index: usize) -> usize {
        self.tokens[index].bytes.start
    }

    /// The bytes between a token and the one before it.
    pub fn gap_before(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.tokens[before].bytes.end)..self.start(index)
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
}

fn unreadable(error: syn::Error) -> anyhow::Error {
    anyhow!("cannot parse line {}: {error}", error.span().start().line)
}
