//! Rewrites a crate's paths for its life as a module of the bundle.

use crate::input::{Crate, Origin, SOLUTION};
use crate::places::Places;
use crate::syntax::{Edits, Source, is_standard_macro};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;

pub fn link(crates: &[Crate], sources: &[Source], places: &Places, index: usize) -> Result<String> {
    let dependencies = crates[index].dependencies.iter();
    let source = &sources[index];
    let aliases =
        dependencies.map(|(alias, &target)| (alias.as_str(), places.path(target))).collect();

    let mut linker = Linker {
        crates,
        sources,
        places,
        index,
        source,
        aliases,
        macros: BTreeMap::new(),
        edits: Edits::default(),
    };
    let mut exports = String::new();
    if index != SOLUTION {
        linker.avoid_macros_of_solution();
        exports = linker.export_macros();
    }
    for word in source.all().filter(|&word| source.names_extern_crate(word)) {
        linker.extern_crate(word);
    }
    for word in source.words(source.all()) {
        if !linker.is_left_to_the_caller(word)? {
            linker.word(word);
        }
    }
    Ok(linker.edits.apply(source.text) + &exports)
}

/// Each `macro_rules` that has `#[macro_export]`, and its name.
fn exported<'a>(source: &Source<'a>) -> Vec<(usize, &'a str)> {
    source.macro_definitions().filter(|&(keyword, _)| source.is_exported(keyword)).collect()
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
    /// The solution's macros reach down the file, and must not replace a library's of the same name.
    fn avoid_macros_of_solution(&mut self) {
        let source = self.source;
        for name in self.sources[SOLUTION].macro_definitions().map(|(_, name)| name).unique() {
            let own = source.macro_definitions().filter(|&(_, own)| own == name).collect_vec();
            let uses = source.all().filter(|&word| source.at(word) == name);
            if own.is_empty() && is_standard_macro(name) {
                self.macros.insert(name, format!("::std::{name}"));
            } else if own.is_empty() && uses.clone().any(|word| source.ends_import(word)) {
                // Only a path is sure to find what a module has imported.
                let is_bare_call = |&word: &usize| {
                    source.is_macro_call(word) && source.path_start(word) == Some(word)
                };
                for call in
                    uses.filter(is_bare_call).filter(|&call| source.enclosing_macro(call).is_none())
                {
                    self.edits.replace(source.bytes(call, call), format!("self::{name}"));
                }
            } else if !own.is_empty()
                && own.iter().all(|&(keyword, _)| !source.is_exported(keyword))
            {
                let long = format!("{}_{name}", self.places.module(self.index));
                let names_it = |&word: &usize| {
                    source.names_new_macro(word)
                        || source.is_macro_call(word)
                        || source.ends_import(word)
                };
                uses.filter(names_it)
                    .for_each(|word| self.edits.replace(source.bytes(word, word), &long));
            }
        }
    }

    /// An exported macro lands in the bundle's root, where it might clash. So it gets a longer name
    /// there, and its own name back from the `use` lines that this returns.
    fn export_macros(&mut self) -> String {
        let source = self.source;
        let mut lines = Vec::new();
        for (keyword, name) in exported(source) {
            let long = format!("{}_{name}", self.places.module(self.index));
            self.edits.replace(source.bytes(keyword + 2, keyword + 2), &long);
            if let Some(hash) = source.attribute(keyword, "macro_export") {
                // This drops `local_inner_macros`, whose work the full paths now do.
                self.edits.replace(source.attribute_bytes(hash), "#[macro_export]");
            }
            self.macros.insert(name, format!("{}::{name}", self.places.path(self.index)));
            let condition = source
                .attribute(keyword, "cfg")
                .map(|hash| &source.text[source.attribute_bytes(hash)]);
            let condition = condition.map_or(String::new(), |text| format!("{text} "));
            lines.push(format!("\n{condition}pub use crate::{long} as {name};"));
        }
        lines.iter().unique().join("")
    }

    /// A bare call in an exported macro means whatever its caller has of that name. If another crate
    /// defines such a macro the call stays bare, which is right only if nobody else is a caller.
    fn is_left_to_the_caller(&self, word: usize) -> Result<bool> {
        let source = self.source;
        let name = source.at(word);
        if !self.macros.contains_key(name)
            || !source.is_macro_call(word)
            || source.path_start(word) != Some(word)
        {
            return Ok(false);
        }
        let outer = source.enclosing_macro(word).filter(|&keyword| {
            source.is_exported(keyword) && !source.has_local_inner_macros(keyword)
        });
        let Some(outer) =
            outer.and_then(|keyword| source.macro_defined(keyword)).filter(|&outer| outer != name)
        else {
            return Ok(false);
        };
        let is_caller = |other: &Source| other.find(&[outer]).any(|word| other.is_macro_call(word));
        let callers = self.sources.iter().enumerate().filter(|(_, other)| is_caller(other));
        let (rivals, others): (Vec<_>, Vec<_>) =
            callers.partition(|&(index, other)| index != self.index && other.defines_macro(name));
        ensure!(
            rivals.is_empty() || others.is_empty(),
            "`{outer}!` of {} calls a bare `{name}!`, which means different macros to its callers: \
             rename one of them, or have it call `$crate::{name}!`",
            self.crates[self.index].package
        );
        Ok(!rivals.is_empty())
    }

    fn extern_crate(&mut self, word: usize) {
        let source = self.source;
        let keyword = word - 2;
        let name = source.at(word);
        let target = match name {
            "self" => Some(self.index),
            _ => self.crates[self.index].dependencies.get(name).copied(),
        };
        let macro_use = source.attribute(keyword, "macro_use");
        let inlined = target.filter(|&target| self.crates[target].origin != Origin::Judge);
        if let Some(hash) = macro_use
            && (inlined.is_some() || self.index != SOLUTION)
        {
            self.edits.remove(source.text, source.attribute_bytes(hash));
        }
        let last = source.renaming(word).unwrap_or(word);
        let Some(target) = inlined else {
            // In a library's root, `extern crate std as alloc` held for all of its modules.
            if self.index != SOLUTION && last != word && source.parents(keyword).next().is_none() {
                self.aliases.insert(source.at(last), format!("::{name}"));
            }
            return;
        };
        let path = self.places.path(target);
        for (_, name) in exported(&self.sources[target]) {
            if macro_use.is_some() && !source.defines_macro(name) {
                self.macros.insert(name, format!("{path}::{name}"));
            }
        }
        self.aliases.insert(source.at(last), path.clone());
        self.edits
            .replace(source.bytes(keyword, last), format!("use {path} as {}", source.at(last)));
    }

    fn word(&mut self, word: usize) {
        let source = self.source;
        let name = source.at(word);
        if name == "crate" {
            return self.own_root(word);
        }
        let Some(first) = source.path_start(word) else {
            return;
        };
        let is_alone = source.is_imported_alone(word);
        let names_crate =
            || (source.leads_path(word) || is_alone) && (first < word || !source.is_shadowed(word));
        let path = match (self.aliases.get(name), self.macros.get(name)) {
            (_, Some(path)) if source.is_macro_call(word) || is_alone => path.clone(),
            (Some(path), _) if names_crate() => path.clone(),
            _ if names_crate() && self.names_itself_for_a_caller(word) => {
                self.places.path(self.index)
            }
            _ => return,
        };
        // The solution's top level sees the bundle's modules as it saw the crates.
        let at_top =
            self.index == SOLUTION && first == word && source.modules(word).next().is_none();
        if at_top && source.enclosing_macro(word).is_none() && path == format!("crate::{name}") {
            return;
        }
        let needs_its_name =
            is_alone && source.renaming(word).is_none() && path.rsplit("::").next() != Some(name);
        let text = if needs_its_name { format!("{path} as {name}") } else { path };
        self.edits.replace(source.bytes(first, word), text);
    }

    /// In `lb`'s exported macro, `lb::two()` works wherever the caller has that crate.
    fn names_itself_for_a_caller(&self, word: usize) -> bool {
        let source = self.source;
        self.index != SOLUTION
            && source.at(word) == self.crates[self.index].name
            && source.enclosing_macro(word).is_some_and(|keyword| source.is_exported(keyword))
    }

    /// `crate` now has to mean the library's module. That goes for `pub(crate)` too: a method that
    /// became visible to the solution could take over a call.
    fn own_root(&mut self, word: usize) {
        let source = self.source;
        let previous = source.previous(word);
        let means_the_caller = previous != "$"
            && source.enclosing_macro(word).is_some_and(|keyword| source.is_exported(keyword));
        if self.index == SOLUTION || previous == "extern" || means_the_caller {
            return;
        }
        let path = self.places.path(self.index);
        let text = if source.is_crate_visibility(word) { format!("in {path}") } else { path };
        self.edits.replace(source.bytes(word, word), text);
    }
}
