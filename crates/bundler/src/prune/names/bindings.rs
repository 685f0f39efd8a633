//! Collects the names that each module defines or imports. No import is followed yet.
//!
//! ```text
//! struct Point;                  // `Point` is an item.
//! mod shapes {}                  // `shapes` is a module.
//! extern crate lib as tools;     // `tools` is the root of `lib`, in every module of this crate.
//! use a::b as c;                 // `c` is whatever the path that ends at `b` means.
//! use a::*;                      // No name is bound, and the glob is noted.
//! ```

use crate::prune::code::{Code, Module};
use crate::prune::pieces::{PieceId, Role};
use crate::syntax::Kind;
use std::collections::HashMap;

/// What a name or a path stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Module(Module),
    Item(PieceId),
    /// A variant or an associated item of a bundled type, as in `Point::new`.
    Associated,
    /// An import whose source is not among the crates, such as `std::io::Write`.
    Foreign,
}

impl Target {
    pub fn module(self) -> Option<Module> {
        match self {
            Target::Module(module) => Some(module),
            _ => None,
        }
    }

    /// The piece that defines the target, if that is known.
    pub fn piece(self, code: &Code) -> Option<PieceId> {
        match self {
            Target::Module(module) => Some(code.piece_of(module)),
            Target::Item(id) => Some(id),
            Target::Associated | Target::Foreign => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Binding {
    Defined(Target),
    /// `leaf` is the token that ends the imported path.
    Imported {
        leaf: usize,
    },
}

/// A `use path::*`.
pub struct Glob {
    pub importer: Module,
    /// The token `*`.
    pub star: usize,
}

pub struct Bindings<'a> {
    code: &'a Code<'a>,
    /// One name may have several bindings, as a function and a module, or under different `cfg`s.
    names: HashMap<Module, HashMap<&'a str, Vec<Binding>>>,
    /// For each crate, the crates that it can name from any of its modules.
    extern_crates: Vec<HashMap<&'a str, usize>>,
    pub globs: Vec<Glob>,
}

impl<'a> Bindings<'a> {
    pub fn collect(code: &'a Code<'a>) -> Self {
        let extern_crates = code.crates.iter().map(|krate| {
            krate.dependencies.iter().map(|(alias, &index)| (alias.as_str(), index)).collect()
        });
        let extern_crates = extern_crates.collect();
        let mut bindings =
            Bindings { code, names: HashMap::new(), extern_crates, globs: Vec::new() };
        for id in 0..code.pieces.len() {
            bindings.bind_item(id);
        }
        // Modules and imports are found among the tokens, so that those in functions count too.
        for (krate, source) in code.sources.iter().enumerate() {
            for token in source.all() {
                if let Some(brace) = source.inline_module(token) {
                    bindings.bind_module(krate, token, brace);
                } else if source.names_extern_crate(token) {
                    bindings.bind_extern_crate(krate, token);
                } else if source.ends_import(token) {
                    bindings.bind_import(krate, token);
                }
            }
        }
        bindings
    }

    pub fn of(&self, module: Module, name: &str) -> &[Binding] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// The crate that `krate` knows by this name.
    pub fn extern_crate(&self, krate: usize, name: &str) -> Option<usize> {
        self.extern_crates[krate].get(name).copied()
    }

    /// Every name that is defined or imported, with its module.
    pub fn all_names(&self) -> impl Iterator<Item = (Module, &str)> {
        self.names.iter().flat_map(|(&module, names)| names.keys().map(move |&name| (module, name)))
    }

    fn bind_item(&mut self, id: PieceId) {
        let piece = &self.code.pieces[id];
        let Some(name) = &piece.name else { return };
        if matches!(piece.role, Role::Member(_)) {
            return;
        }
        let binding = Binding::Defined(Target::Item(id));
        self.bind(self.code.module_around(id), name, binding);
        // `#[macro_export]` puts a macro in its crate's root.
        if let Role::MacroDefinition { is_exported: true, .. } = piece.role {
            self.bind(Module::root(piece.krate), name, binding);
        }
    }

    fn bind_module(&mut self, krate: usize, keyword: usize, brace: usize) {
        let name = self.code.sources[krate].name(keyword + 1);
        let target = Target::Module(Module { krate, brace: Some(brace) });
        self.bind(self.code.module_at(krate, keyword), name, Binding::Defined(target));
    }

    fn bind_extern_crate(&mut self, krate: usize, word: usize) {
        let source = &self.code.sources[krate];
        let named = match source.name(word) {
            "self" => Some(krate),
            name => self.extern_crate(krate, name),
        };
        let Some(named) = named else { return };
        let name = source.name(source.renaming(word).unwrap_or(word));
        self.extern_crates[krate].insert(name, named);
        let target = Target::Module(Module::root(named));
        self.bind(self.code.module_at(krate, word), name, Binding::Defined(target));
    }

    fn bind_import(&mut self, krate: usize, leaf: usize) {
        let source = &self.code.sources[krate];
        let importer = self.code.module_at(krate, leaf);
        if source.at(leaf) == "*" {
            self.globs.push(Glob { importer, star: leaf });
        } else if source.is(leaf, Kind::Word) && source.enclosing_macro(leaf).is_none() {
            let name = match (source.renaming(leaf), source.previous_segment(leaf)) {
                (Some(new_name), _) => new_name,
                // `use a::{self}` binds `a`.
                (None, Some(parent)) if source.name(leaf) == "self" => parent,
                (None, _) => leaf,
            };
            self.bind(importer, source.name(name), Binding::Imported { leaf });
        }
    }

    fn bind(&mut self, module: Module, name: &'a str, binding: Binding) {
        self.names.entry(module).or_default().entry(name).or_default().push(binding);
    }
}
