//! What a call of a `macro_rules!` macro adds to a module, read off its rules without expanding it.

use super::names::Names;
use crate::bundle::syntax::{Kind, Source, among};
use std::ops::Range;

pub struct Generated<'a> {
    source: &'a Source<'a>,
    /// The token that names each item: a word, or a `$` before one.
    items: Vec<usize>,
    /// The tokens between each `impl` and its `where` or body.
    impls: Vec<Range<usize>>,
}

impl<'a> Generated<'a> {
    /// `None` if the macro that is defined at `start` may make anything but named items and impls.
    pub fn new(source: &'a Source<'a>, start: usize) -> Option<Self> {
        let mut generated = Generated { source, items: Vec::new(), impls: Vec::new() };
        let rules = start + 3;
        let arrows = (rules..source.end(rules)).filter(|&token| source.at(token) == "=>");
        for arrow in arrows.filter(|&arrow| source.parents(arrow).next() == Some(rules)) {
            generated.scan(arrow + 1, source.at(start + 2))?;
        }
        Some(generated)
    }

    fn scan(&mut self, open: usize, own_name: &str) -> Option<()> {
        let source = self.source;
        let find = |from: usize, stops| {
            let siblings = std::iter::successors(Some(from), |&token| Some(source.end(token) + 1));
            siblings
                .take_while(|&token| token < source.end(open))
                .find(|&token| among(stops, source.at(token)))
        };
        let mut token = open + 1;
        while token < source.end(open) {
            let last = match (source.at(token), source.at(token + 1)) {
                ("#", _) | ("pub", "(") => token + 1,
                ("pub" | "unsafe" | ";" | "*" | "+" | "?", _) | ("const", "fn") => token,
                ("$", "(") => self.scan(token + 1, own_name).map(|()| token + 1)?,
                ("impl", _) => {
                    self.impls.push(token..find(token, "where {")?);
                    find(token, "{")?
                }
                ("struct" | "enum" | "type" | "fn" | "const" | "static", name)
                    if !among("_ mut", name) =>
                {
                    // An enum's variants would be names of their own.
                    let last = find(token, "; {")?;
                    let has_variants = source.at(token) == "enum" && source.end(last) > last + 1;
                    self.items.push((!has_variants).then_some(token + 1)?);
                    last
                }
                (name, "!") if name == own_name => token + 2,
                _ => return None,
            };
            token = source.end(last) + 1;
        }
        Some(())
    }

    /// The names that the call with the arguments at `open` may define.
    pub fn defines(&self, call: &Source, open: usize) -> Vec<String> {
        let of_item = |&name: &usize| match self.source.at(name) {
            "$" => {
                let is_type = among("struct enum type", self.source.at(name - 1));
                let fits = |word: &&str| !is_type || word.starts_with(char::is_uppercase);
                words(call, open..call.end(open)).filter(fits).map(String::from).collect()
            }
            name => vec![name.to_string()],
        };
        self.items.iter().flat_map(of_item).collect()
    }

    /// What that call needs in order to matter, in a module that has `items`.
    pub fn needs(
        &self,
        call: &Source,
        open: usize,
        names: &Names,
        items: &[syn::Item],
    ) -> Vec<Vec<String>> {
        let source = self.source;
        let mut needs: Vec<_> =
            self.defines(call, open).into_iter().map(|name| vec![name]).collect();
        for header in &self.impls {
            let names_item = |token, &item: &usize| {
                let length = if source.at(item) == "$" { 2 } else { 1 };
                (0..length).all(|ahead| source.at(token + ahead) == source.at(item + ahead))
            };
            let mut new_types =
                self.items.iter().filter(|&&item| among("struct enum", source.at(item - 1)));
            if new_types.any(|item| header.clone().any(|token| names_item(token, item))) {
                continue;
            }
            let types = names.sure_types(source, header.clone(), items);
            let given = || words(source, header.clone()).chain(words(call, open..call.end(open)));
            let ours: Vec<_> = given().filter(|word| names.types.contains(*word)).collect();
            if !types.is_empty()
                || ours.is_empty()
                || given().any(|word| names.aliases.contains(word))
            {
                needs.push(types);
            } else {
                // By the orphan rule, every impl involves a type or trait of its own crate.
                needs.extend(ours.into_iter().map(|word| vec![word.to_string()]));
            }
        }
        needs
    }
}

fn words<'a>(source: &Source<'a>, tokens: Range<usize>) -> impl Iterator<Item = &'a str> {
    tokens.filter(|&token| source.is(token, Kind::Word)).map(|token| source.at(token))
}
