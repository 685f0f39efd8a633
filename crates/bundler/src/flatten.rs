//! Makes one module of a crate whose names are all distinct, so that a submission is not half imports.
//!
//! ```text
//! mod a { use std::io; pub(crate) fn f() {} }            use std::io;
//! mod b { use crate::a; pub fn g() { a::f() } }    ->    fn f() {}
//! pub use self::b::g;                                    pub fn g() { f() }
//! ```
//!
//! There are four steps, each on the text that the last one gave:
//!
//! 1. [`Dissolver`] removes each `mod a { }` from around its items, and removes each `use`.
//! 2. [`drop_leftovers`] turns `a::f()` into `f()`, and removes what means nothing in one module.
//! 3. [`join_impls`] makes one block of a type's methods.
//! 4. [`used_imports`] writes back, once, the imports from std that the code still needs.
//!
//! This is right only for a crate that is written for it, and only io-util is. No two of its items share
//! a name. It imports nothing but its own items and std's, never with a glob, and it renames only its
//! modules and std's items. A mistake shows when the bundle is compiled.

use crate::syntax::{Edits, Source};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::iter::successors;

/// `out.write_all(..)` needs `Write` in scope, and does not name it. So each trait that io-util uses in
/// that way is listed here, with a method whose presence shows that the import is needed.
const TRAITS: [(&str, &str); 3] =
    [("Write", "write_all"), ("Read", "read"), ("IsTerminal", "is_terminal")];

const PUB_CRATE: [&str; 4] = ["pub", "(", "crate", ")"];
/// What `conditions` leaves on a field that is switched off: `#[cfg(any())] name: Type,`.
const SWITCHED_OFF: [&str; 7] = ["#", "[", "cfg", "(", "any", "(", ")"];

/// One name from std. `use std::error::Error as Fault` has the module `std::error`, the name `Error`
/// and the alias `Fault`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Import<'a> {
    module: String,
    name: &'a str,
    alias: Option<&'a str>,
}

pub fn flatten(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut dissolver = Dissolver::default();
    dissolver.dissolve(&source, 0);
    let Dissolver { edits, imports, modules } = dissolver;
    let body = join_impls(&drop_leftovers(&edits.apply(text), &modules)?)?;
    Ok(format!("{}\n{body}", used_imports(&imports, &body)?))
}

/// Removes modules and imports, and remembers what the later steps need to know of them.
#[derive(Default)]
struct Dissolver<'a> {
    edits: Edits,
    imports: BTreeSet<Import<'a>>,
    /// The names of the modules that are gone, and their aliases.
    modules: Vec<&'a str>,
}

impl<'a> Dissolver<'a> {
    /// Goes through the items of one module, whose first token is `first`.
    ///
    /// An item with an attribute stays as it is. In `#[cfg(target_arch = "x86_64")] mod sse2 { .. }`
    /// only the judge knows whether the items exist, so they need their braces, and so does their `use`.
    fn dissolve(&mut self, source: &Source<'a>, first: usize) {
        let keywords = source.siblings(first).filter(|&it| matches!(source.at(it), "mod" | "use"));
        for keyword in keywords.filter(|&it| source.attributes(it).is_empty()) {
            let start = source.start_of_visibility(keyword);
            if source.at(keyword) == "mod" {
                let (name, open) = (keyword + 1, keyword + 2);
                let close = source.end(open);
                self.modules.push(source.at(name));
                self.edits.replace(source.bytes(start, open), "\n");
                self.dissolve(source, open + 1);
                self.edits.replace(source.bytes(close, close), "\n");
            } else {
                let semicolon = source.siblings(keyword).find(|&it| source.at(it) == ";");
                let end = semicolon.unwrap_or(keyword);
                for leaf in source.words(keyword..end).filter(|&it| source.ends_import(it)) {
                    self.note_import(source, leaf);
                }
                self.edits.remove(source.text, source.bytes(start, end));
            }
        }
    }

    /// `leaf` ends an imported path, as `self` and `Read` do in `std::io::{self, Read}`.
    fn note_import(&mut self, source: &Source<'a>, leaf: usize) {
        let alias = source.renaming(leaf).map(|word| source.at(word));
        let segments = successors(Some(leaf), |&word| source.previous_segment(word));
        // `std::io::{self}` is `std::io`.
        let backwards = segments.map(|word| source.at(word)).skip_while(|&word| word == "self");
        match &backwards.collect_vec()[..] {
            [name, module @ ..] if module.last() == Some(&"std") => {
                self.imports.insert(Import { module: module.iter().rev().join("::"), name, alias });
            }
            // The crate's own items need no import, once they share a module. But after
            // `use self::repair as source`, a path may start with `source::`.
            _ => self.modules.extend(alias),
        }
    }
}

/// Removes the `a::` of each module that is gone, each `pub(crate)`, and each field that is switched off.
///
/// In one module, a private item reaches as far as a `pub(crate)` one did.
fn drop_leftovers(text: &str, modules: &[&str]) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    for token in source.all() {
        // The `error` of `std::error::Error` is not the crate's own module of that name.
        let is_module =
            modules.contains(&source.at(token)) && !source.follows(token, &["std", "::"]);
        if is_module && source.next(token) == "::" {
            edits.replace(source.bytes(token, token + 1), "");
        } else if source.reads(token, &PUB_CRATE) {
            let next = token + PUB_CRATE.len();
            edits.replace(source.start(token)..source.start(next), "");
        } else if source.reads(token, &SWITCHED_OFF) {
            let comma = source.siblings(token).find(|&it| source.at(it) == ",").unwrap_or(token);
            edits.remove(text, source.bytes(token, comma));
        }
    }
    Ok(edits.apply(text))
}

/// Moves the members of each `impl` to the first that has the same header.
fn join_impls(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    let mut first_ends = HashMap::new();
    let keywords = source.siblings(0).filter(|&it| source.at(it) == "impl");
    for keyword in keywords.filter(|&it| source.attributes(it).is_empty()) {
        let Some(open) = source.siblings(keyword).find(|&it| source.at(it) == "{") else {
            continue;
        };
        let close = source.end(open);
        let header = &text[source.bytes(keyword, open)];
        let end = *first_ends.entry(header).or_insert(source.start(close));
        if end != source.start(close) {
            edits.replace(end..end, &text[source.start(open) + 1..source.start(close)]);
            edits.remove(text, source.bytes(keyword, close));
        }
    }
    Ok(edits.apply(text))
}

/// A line for each module of std, with those of its names that the code still uses. Pruning keeps every
/// import that might be a trait, so many are not.
fn used_imports(imports: &BTreeSet<Import>, code: &str) -> Result<String> {
    let source = Source::new(code)?;
    let words: BTreeSet<_> = source.all().map(|token| source.at(token)).collect();
    let is_used = |Import { name, alias, .. }: &&Import| {
        words.contains(alias.unwrap_or(name))
            || TRAITS.iter().any(|(known, method)| known == name && words.contains(method))
    };
    let spelled = |import: &Import| [import.name].into_iter().chain(import.alias).join(" as ");
    let mut lines = String::new();
    for (module, imports) in &imports.iter().filter(is_used).chunk_by(|import| &import.module) {
        lines += &match &imports.map(spelled).collect_vec()[..] {
            [only] => format!("use {module}::{only};\n"),
            names => format!("use {module}::{{{}}};\n", names.join(", ")),
        };
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    fn flat(text: &str) -> String {
        Vec::from_iter(super::flatten(text).unwrap().split_whitespace()).join(" ")
    }

    #[test]
    fn modules_dissolve_and_their_imports_merge() {
        let text = "mod a { use std::{fmt, io}; pub(crate) fn f(_: io::Error) {} }
            mod b { use crate::a; use std::io; pub fn g() { a::f() } } pub use self::b::g;";
        assert_eq!(flat(text), "use std::io; fn f(_: io::Error) {} pub fn g() { f() }");
    }

    #[test]
    fn what_the_judge_decides_stays_and_what_is_switched_off_goes() {
        let kept = "#[cfg(unix)] mod a { pub fn f() {} } #[cfg(unix)] use self::a::f;";
        let text = format!("{kept} struct S {{ #[cfg(any())] pub(crate) x: u8, y: u8 }}");
        assert_eq!(flat(&text), format!("{kept} struct S {{ y: u8 }}"));
    }
}
