//! What a word is to the path, import or impl around it.

use super::{Kind, Source, among, before};
use std::ops::Range;

/// The parts of `impl<parameters> trait_ for target`.
pub struct Header<'a> {
    pub parameters: Vec<&'a str>,
    pub trait_: Range<usize>,
    pub target: Range<usize>,
}

impl<'a> Source<'a> {
    /// Works on tokens, because the impls in a macro's rules are not yet Rust.
    pub fn impl_header(&self, keyword: usize) -> Header<'a> {
        let (mut parameters, mut start, mut depth) = (Vec::new(), keyword + 1, 0);
        for token in self.siblings(keyword + 1).filter(|_| self.at(keyword + 1) == "<") {
            depth += i32::from(self.at(token) == "<") - i32::from(self.at(token) == ">");
            parameters.extend(
                (depth == 1 && among("< , const", self.at(token - 1))).then(|| self.at(token)),
            );
            start = token + 1;
            if depth == 0 {
                break;
            }
        }
        let find = |stops| {
            self.siblings(start).find(|&token| among(stops, self.at(token))).unwrap_or(start)
        };
        let (middle, end) = (find("for where {"), find("where {"));
        let middle = if middle < end { middle } else { start };
        Header { parameters, trait_: start..middle, target: middle..end }
    }

    /// The word before this one in its path, also across the braces of a `use`.
    pub fn previous_segment(&self, token: usize) -> Option<usize> {
        match self.at(before(token, 1)) {
            "::" => self.is_name(before(token, 2)).then(|| token - 2),
            "{" | "," => self.previous_segment(
                self.parents(token)
                    .next()
                    .filter(|&open| self.at(open) == "{" && self.is_imported(open))?,
            ),
            _ => None,
        }
    }

    /// If the word is the first of a path, the path's first token: the word, or a `::` before it.
    pub fn path_start(&self, word: usize) -> Option<usize> {
        match self.at(before(word, 1)) {
            _ if self.previous_segment(word).is_some() => None,
            "." | "$" | "crate" => None,
            "as" if self.is_imported(word) => None,
            "::" => Some(word - 1),
            _ => Some(word),
        }
    }

    /// Whether a word is part of a `use` declaration.
    pub fn is_imported(&self, word: usize) -> bool {
        let mut token = word;
        loop {
            token = before(token, 1);
            match self.at(token) {
                "use" => return true,
                "," => match self.parents(token).next() {
                    Some(open) if self.at(open) == "{" => token = open,
                    _ => return false,
                },
                "::" | "{" | "$" | "as" => {}
                _ if self.is(token, Kind::Word) && among(":: as", self.at(token + 1)) => {}
                _ => return false,
            }
        }
    }

    /// Whether a word gives its name to a module, a type or an import.
    pub fn binds(&self, word: usize) -> bool {
        let imports_itself = || {
            self.reads(word + 1, &["::", "{"])
                && self.arguments(word + 2).any(|part| self.at(part) == "self")
        };
        among("mod struct enum union trait type crate", self.at(before(word, 1)))
            || self.is_imported(word) && (among("; , }", self.at(word + 1)) || imports_itself())
    }

    /// Whether the word's module has something else of its name, which hides a crate of that name.
    pub fn is_shadowed(&self, word: usize) -> bool {
        let module = self.modules(word).next();
        self.all().any(|other| {
            self.at(other) == self.at(word)
                && self.binds(other)
                && self.modules(other).next() == module
                && !(self.is_imported(other) && self.path_start(other).is_some())
                && self.at(before(other, 1)) != "crate"
                // `use fast::fast` most likely imports a function or a macro.
                && self.at(before(other, 2)) != self.at(word)
        })
    }
}
