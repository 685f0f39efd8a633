//! Makes one module of a crate whose names are all distinct, so that a submission is not half imports.
//!
//! ```text
//! mod a { use std::io; pub(crate) fn f() {} }            use std::io;
//! mod b { use crate::a; pub fn g() { a::f() } }    ->    fn f() {}
//! pub use self::b::g;                                    pub fn g() { f() }
//! ```
//!
//! A module under a `cfg` stays a module. Only io-util is written to allow all this.

use crate::syntax::{Edits, Source};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use syn::{ItemUse, UseTree};

/// The traits that io-util uses without naming them again, each with a method that shows the use.
const TRAITS: [(&str, &str); 3] =
    [("Write", "write_all"), ("Read", "read"), ("IsTerminal", "is_terminal")];

pub fn flatten(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut flat = Flat {
        source: &source,
        text,
        edits: Edits::default(),
        imports: BTreeSet::new(),
        modules: Vec::new(),
    };
    flat.dissolve(0, source.all().end)?;
    let Flat { edits, imports, modules, .. } = flat;
    let body = tidy(&edits.apply(text), &modules)?;
    Ok(format!("{}\n{body}", used_imports(&imports, &body)?))
}

struct Flat<'a> {
    source: &'a Source<'a>,
    text: &'a str,
    edits: Edits,
    /// The path of each thing that is imported from std. Its last part may be `Name as Alias`.
    imports: BTreeSet<Vec<String>>,
    /// The names of the modules that are gone, and their aliases.
    modules: Vec<String>,
}

impl Flat<'_> {
    /// Removes the braces of the modules among these items, and their imports.
    fn dissolve(&mut self, first: usize, end: usize) -> Result<()> {
        let source = self.source;
        let mut token = first;
        while token < end {
            let start = if source.previous(token) == "pub" { token - 1 } else { token };
            let is_conditional = start > first && source.previous(start) == "]"
                || source.previous(token) == ")" && source.at(token) == "use";
            if source.at(token) == "mod" && !is_conditional {
                let close = source.end(token + 2);
                self.modules.push(source.at(token + 1).into());
                self.edits.replace(source.bytes(start, token + 2), "\n");
                self.dissolve(token + 3, close)?;
                self.edits.replace(source.bytes(close, close), "\n");
                token = close;
            } else if source.at(token) == "use" && !is_conditional {
                let last = (token..end).find(|&it| source.at(it) == ";").unwrap_or(token);
                let item: ItemUse = syn::parse_str(&self.text[source.bytes(token, last)])?;
                self.note_imports(&item.tree, &[]);
                self.edits.remove(self.text, source.bytes(start, last));
                token = last;
            }
            token = source.end(token) + 1;
        }
        Ok(())
    }

    fn note_imports(&mut self, tree: &UseTree, prefix: &[String]) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.note_imports(&path.tree, &with(&path.ident)),
            UseTree::Group(group) => {
                group.items.iter().for_each(|it| self.note_imports(it, prefix))
            }
            UseTree::Name(name) if prefix.first().is_some_and(|root| root == "std") => {
                self.imports.insert(if name.ident == "self" {
                    prefix.into()
                } else {
                    with(&name.ident)
                });
            }
            UseTree::Rename(alias) if prefix.first().is_some_and(|root| root == "std") => {
                self.imports
                    .insert([prefix, &[format!("{} as {}", alias.ident, alias.rename)]].concat());
            }
            UseTree::Rename(alias) => self.modules.push(alias.rename.to_string()),
            UseTree::Name(_) | UseTree::Glob(_) => {}
        }
    }
}

/// Takes the modules out of paths, and drops what has no more meaning.
fn tidy(text: &str, modules: &[String]) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    let mut done = 0;
    for token in source.all() {
        if token < done {
            continue;
        }
        let is_module = modules.iter().any(|name| name == source.at(token));
        if is_module && source.at(token + 1) == "::" && !source.follows(token, &["std", "::"]) {
            edits.replace(source.bytes(token, token + 1), "");
        } else if source.reads(token, &["pub", "(", "crate", ")"]) {
            edits.replace(
                source.bytes(token, token).start..source.bytes(token + 4, token + 4).start,
                "",
            );
        } else if source.reads(token, &["#", "[", "cfg", "(", "any", "(", ")"]) {
            // A field that is switched off. Its own visibility must not be edited a second time.
            let comma = source.siblings(token).find(|&it| source.at(it) == ",").unwrap_or(token);
            edits.remove(text, source.bytes(token, comma));
            done = comma + 1;
        }
    }
    Ok(edits.apply(text))
}

/// A line for each module of std, with those of its names that the code still uses.
fn used_imports(imports: &BTreeSet<Vec<String>>, code: &str) -> Result<String> {
    let source = Source::new(code)?;
    let words: BTreeSet<_> = source.all().map(|token| source.at(token)).collect();
    let mut by_module: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (name, module) in imports.iter().filter_map(|path| path.split_last()) {
        let in_scope = name.rsplit(' ').next().unwrap_or(name);
        let is_needed_trait =
            TRAITS.iter().any(|(it, method)| *it == name && words.contains(method));
        if words.contains(in_scope) || is_needed_trait {
            by_module.entry(module.join("::")).or_default().push(name);
        }
    }
    let line = |(module, names): (String, Vec<&str>)| match names[..] {
        [only] => format!("use {module}::{only};\n"),
        _ => format!("use {module}::{{{}}};\n", names.iter().join(", ")),
    };
    Ok(by_module.into_iter().map(line).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn modules_dissolve_and_their_imports_merge() {
        let text = "mod a { use std::{fmt, io}; pub(crate) fn f(_: io::Error) {} }
            mod b { use crate::a; use std::io; pub fn g() { a::f() } } pub use self::b::g;";
        let flat = super::flatten(text).unwrap();
        let words = Vec::from_iter(flat.split_whitespace()).join(" ");
        assert_eq!(words, "use std::io; fn f(_: io::Error) {} pub fn g() { f() }");
    }
}
