//! What a call of a `macro_rules!` macro adds to a module, read off its rules without expanding it.

use super::pieces::Role;
use super::scopes::Scopes;
use crate::bundle::syntax::{Source, among};
use itertools::Itertools;

pub struct Generated<'a> {
    /// The crate that defines the macro.
    pub krate: usize,
    source: &'a Source<'a>,
    /// The token that names each item: a word, or a `$` before one.
    items: Vec<usize>,
    impls: Vec<usize>,
}

impl<'a> Generated<'a> {
    /// `None` if the call at `open` may make anything but named items and impls.
    pub fn by(scopes: &Scopes<'a>, krate: usize, open: usize) -> Option<Self> {
        let name = scopes.sources[krate].macro_called(open)?;
        let piece = &scopes.pieces[scopes.macros(krate, name).exactly_one().ok()?];
        let Role::Macro(start) = piece.role else {
            return None;
        };
        let source = &scopes.sources[piece.krate];
        let mut generated =
            Generated { krate: piece.krate, source, items: Vec::new(), impls: Vec::new() };
        for arrow in source.siblings(start + 4).filter(|&token| source.at(token) == "=>") {
            generated.scan(arrow + 1, name)?;
        }
        Some(generated)
    }

    fn scan(&mut self, open: usize, own_name: &str) -> Option<()> {
        let source = self.source;
        let find =
            |from, stops| source.siblings(from).find(|&token| among(stops, source.at(token)));
        let mut token = open + 1;
        while token < source.end(open) {
            let last = match (source.at(token), source.at(token + 1)) {
                ("#", _) | ("pub", "(") => token + 1,
                ("pub" | "unsafe" | ";" | "*" | "+" | "?", _) | ("const", "fn") => token,
                ("$", "(") => self.scan(token + 1, own_name).map(|()| token + 1)?,
                ("impl", _) => {
                    self.impls.push(token);
                    find(token, "{")?
                }
                ("struct" | "enum" | "type" | "fn" | "const" | "static", name)
                    if !among("_ mut", name) =>
                {
                    self.items.push(token + 1);
                    find(token, "; {")?
                }
                // Going round again is no more than the rules say, unless it brings words of its own.
                (name, "!") if name == own_name && self.only_passes_on(token + 2) => token + 2,
                _ => return None,
            };
            token = source.end(last) + 1;
        }
        Some(())
    }

    fn only_passes_on(&self, open: usize) -> bool {
        let mut words = self.source.words(open..self.source.end(open));
        words.all(|word| among("$ @", self.source.at(word - 1)))
    }

    /// The names that the call with the arguments at `open` may define.
    pub fn names(&self, call: &Source<'a>, open: usize) -> Vec<&'a str> {
        let of_item = |&name: &usize| match self.source.name(name) {
            "$" => {
                let is_type = among("struct enum type", self.source.at(name - 1));
                let words = call.words(open..call.end(open)).map(|word| call.name(word));
                words.filter(|word| !is_type || word.starts_with(char::is_uppercase)).collect()
            }
            name => vec![name],
        };
        self.items.iter().flat_map(of_item).collect()
    }

    /// Each `impl` that is not for a type made here, and so may matter although no name is used.
    pub fn free_impls(&self) -> impl Iterator<Item = usize> {
        let source = self.source;
        let names_new_type = move |token: usize| {
            let mut types =
                self.items.iter().filter(|&&name| among("struct enum", source.at(name - 1)));
            types.any(|&name| {
                source.at(token) == source.at(name)
                    && (source.at(name) != "$" || source.at(token + 1) == source.at(name + 1))
            })
        };
        self.impls
            .iter()
            .copied()
            .filter(move |&start| !source.impl_header(start).target.any(names_new_type))
    }
}
