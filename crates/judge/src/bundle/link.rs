//! Rewrites a crate's paths for its life as a module of the bundle.

use super::crates::{Crate, Origin, SOLUTION};
use super::places::Places;
use super::syntax::{Edits, STANDARD_MACROS, Source, among, before};
use itertools::Itertools;
use std::collections::BTreeMap;

pub fn link(crates: &[Crate], sources: &[Source], places: &Places, index: usize) -> String {
    let source = &sources[index];
    let dependencies = crates[index].dependencies.iter();
    let mut linker = Linker {
        crates,
        sources,
        places,
        index,
        source,
        aliases: dependencies
            .map(|(alias, &target)| (alias.as_str(), places.path(target)))
            .collect(),
        macros: BTreeMap::new(),
        edits: Edits::default(),
    };
    let exports = if index == SOLUTION { String::new() } else { linker.export_macros() };
    for token in source.all().filter(|&token| source.reads(token, &["extern", "crate"])) {
        linker.extern_crate(token);
    }
    for token in source.words(source.all()) {
        linker.word(token);
    }
    linker.edits.apply(source.text) + &exports
}

/// Each `macro_rules` that has `#[macro_export]`.
fn exported<'a>(source: &Source<'a>) -> Vec<(usize, &'a str)> {
    let defined = source.all().filter_map(|token| Some((token, source.macro_defined(token)?)));
    defined.filter(|&(token, _)| source.attribute(token, "macro_export").is_some()).collect()
}

struct Linker<'a> {
    crates: &'a [Crate],
    sources: &'a [Source<'a>],
    places: &'a Places,
    index: usize,
    source: &'a Source<'a>,
    /// The path of each crate that this one names at the start of its paths.
    aliases: BTreeMap<&'a str, String>,
    /// The path of each macro that can no longer be called by its bare name.
    macros: BTreeMap<&'a str, String>,
    edits: Edits,
}

impl Linker<'_> {
    /// An exported macro lands in the bundle's root, where it might clash. So it gets a longer name
    /// there, and its own name back from the `use` lines that this returns.
    fn export_macros(&mut self) -> String {
        let (source, solution) = (self.source, &self.sources[SOLUTION]);
        // The solution's macros reach down the file, but must not replace standard ones in a library.
        for name in solution.all().filter_map(|token| solution.macro_defined(token)) {
            let own = source.all().any(|token| source.macro_defined(token) == Some(name));
            if among(STANDARD_MACROS, name) && !own {
                self.macros.insert(name, format!("::std::{name}"));
            }
        }
        let mut lines = Vec::new();
        for (token, name) in exported(source) {
            let long = format!("{}_{name}", self.places.module(self.index));
            self.edits.replace(source.bytes(token + 2, token + 2), &long);
            if let Some(hash) = source.attribute(token, "macro_export") {
                // This drops `local_inner_macros`, whose work the full paths now do.
                self.edits.replace(source.bytes(hash, source.end(hash + 1)), "#[macro_export]");
            }
            self.macros.insert(name, format!("{}::{name}", self.places.path(self.index)));
            let condition =
                source.attribute(token, "cfg").map(|hash| source.bytes(hash, source.end(hash + 1)));
            let condition =
                condition.map_or(String::new(), |bytes| format!("{} ", &source.text[bytes]));
            lines.push(format!("\n{condition}pub use crate::{long} as {name};"));
        }
        lines.iter().unique().join("")
    }

    fn extern_crate(&mut self, keyword: usize) {
        let source = self.source;
        let name = source.at(keyword + 2);
        let target = if name == "self" {
            Some(self.index)
        } else {
            self.crates[self.index].dependencies.get(name).copied()
        };
        let macro_use = source.attribute(keyword, "macro_use");
        let inlined = target.filter(|&target| self.crates[target].origin != Origin::Judge);
        if let Some(hash) = macro_use.filter(|_| inlined.is_some() || self.index != SOLUTION) {
            self.edits.remove(source.text, source.bytes(hash, source.end(hash + 1)));
        }
        let last = if source.at(keyword + 3) == "as" { keyword + 4 } else { keyword + 2 };
        // In a library's root, `extern crate std as alloc` held for all of its modules.
        if inlined.is_none()
            && self.index != SOLUTION
            && source.at(last) != name
            && source.parents(keyword).next().is_none()
        {
            self.aliases.insert(source.at(last), format!("::{name}"));
        }
        let Some(target) = inlined else {
            return;
        };
        let path = self.places.path(target);
        for (_, name) in exported(&self.sources[target]).into_iter().filter(|_| macro_use.is_some())
        {
            if !source.all().any(|token| source.macro_defined(token) == Some(name)) {
                self.macros.insert(name, format!("{path}::{name}"));
            }
        }
        self.aliases.insert(source.at(last), path.clone());
        self.edits
            .replace(source.bytes(keyword, last), format!("use {path} as {}", source.at(last)));
    }

    fn word(&mut self, token: usize) {
        let source = self.source;
        let (name, next) = (source.at(token), source.at(token + 1));
        if name == "crate" {
            return self.own_root(token);
        }
        let Some(first) = source.path_start(token) else {
            return;
        };
        let leads_path = next == "::" && source.at(token + 2) != "<";
        let imported_alone = next != "::" && source.is_imported(token);
        let path = match (self.aliases.get(name), self.macros.get(name)) {
            (_, Some(path)) if source.macro_called(token + 2).is_some() || imported_alone => {
                path.clone()
            }
            (Some(path), _)
                if (leads_path || imported_alone)
                    && (first < token || !source.is_shadowed(token)) =>
            {
                path.clone()
            }
            _ => return,
        };
        // The solution's top level sees the bundle's modules as it saw the crates.
        let at_top =
            self.index == SOLUTION && first == token && source.modules(token).next().is_none();
        if at_top && source.enclosing_macro(token).is_none() && path == format!("crate::{name}") {
            return;
        }
        let renamed = imported_alone && next != "as" && path.rsplit("::").next() != Some(name);
        let text = if renamed { format!("{path} as {name}") } else { path };
        self.edits.replace(source.bytes(first, token), text);
    }

    /// `crate` now has to mean the library's module. That goes for `pub(crate)` too: a method that
    /// became visible to the solution could take over a call.
    fn own_root(&mut self, token: usize) {
        let source = self.source;
        let previous = source.at(before(token, 1));
        let in_export = source
            .enclosing_macro(token)
            .is_some_and(|start| source.attribute(start, "macro_export").is_some());
        if self.index == SOLUTION || previous == "extern" || in_export && previous != "$" {
            return;
        }
        let path = self.places.path(self.index);
        let is_visibility = source.reads(before(token, 2), &["pub", "(", "crate", ")"]);
        self.edits.replace(
            source.bytes(token, token),
            if is_visibility { format!("in {path}") } else { path },
        );
    }
}
