//! What the bundle defines, by name.

use super::generated::Generated;
use crate::bundle::syntax::{Source, among, before};
use std::collections::{HashMap, HashSet};
use syn::visit::{self, Visit};
use syn::{Item, UseTree};

#[derive(Default)]
pub struct Names<'a> {
    /// Everything that a `use` can import.
    pub importable: HashSet<String>,
    /// Structs, enums, unions and traits: without them, nothing can have or implement that type.
    pub types: HashSet<String>,
    /// Other names for types. A type lives on when its alias is dropped.
    pub aliases: HashSet<String>,
    /// What each `macro_rules!` makes, where that can be told.
    pub macros: HashMap<&'a str, Option<Generated<'a>>>,
}

pub fn name(ident: &syn::Ident) -> String {
    ident.to_string().trim_start_matches("r#").into()
}

/// The name of an item that is used by that name alone, and whether it is one of [`Names::types`].
pub fn defined(item: &Item) -> Option<(String, bool)> {
    let (ident, is_type) = match item {
        Item::Struct(item) => (&item.ident, true),
        Item::Enum(item) => (&item.ident, true),
        Item::Union(item) => (&item.ident, true),
        Item::Trait(item) => (&item.ident, true),
        Item::Type(item) => (&item.ident, false),
        Item::Fn(item) => (&item.sig.ident, false),
        Item::Const(item) => (&item.ident, false),
        Item::Static(item) => (&item.ident, false),
        _ => return None,
    };
    Some((name(ident), is_type))
}

pub fn is_standard(root: &str) -> bool {
    among("std core alloc", root)
}

impl<'a> Names<'a> {
    pub fn new(sources: &'a [Source<'a>], files: &[syn::File]) -> Self {
        let mut names = Names::default();
        files.iter().skip(1).for_each(|file| names.visit_file(file));
        for source in sources {
            for token in source.all() {
                if let Some(name) = source.macro_defined(token) {
                    let known = names.macros.entry(name).and_modify(|twice| *twice = None);
                    known.or_insert_with(|| Generated::new(source, token));
                    names.importable.insert(name.into());
                }
            }
        }
        for source in sources {
            for open in source.all() {
                if let Some(generated) =
                    source.macro_called(open).and_then(|name| names.macros.get(name)?.as_ref())
                {
                    names.importable.extend(generated.defines(source, open));
                }
            }
        }
        names
    }

    /// The words among `tokens` that surely are one of our [`Names::types`], in a module that has
    /// `items`. A name that might stand for some other crate's type is left out.
    pub fn sure_types(
        &self,
        source: &Source,
        tokens: std::ops::Range<usize>,
        items: &[Item],
    ) -> Vec<String> {
        let sure = |&token: &usize| {
            let word = source.at(token);
            let root = (0..)
                .map(|steps| before(token, 2 * steps))
                .find(|&part| source.at(before(part, 1)) != "::");
            let here = |item: &Item| match item {
                Item::Use(import) => imports(&import.tree, word),
                _ => defined(item).is_some_and(|(name, _)| name == word),
            };
            self.types.contains(word)
                && !self.aliases.contains(word)
                && source.at(before(token, 1)) != "$"
                && match root {
                    Some(root) if root != token => among("crate self super", source.at(root)),
                    _ => items.iter().any(here),
                }
        };
        tokens.filter(sure).map(|token| source.at(token).into()).collect()
    }
}

/// Whether a tree imports this name, from outside the standard library.
fn imports(tree: &UseTree, word: &str) -> bool {
    match tree {
        UseTree::Path(path) => !is_standard(&name(&path.ident)) && imports(&path.tree, word),
        UseTree::Group(group) => group.items.iter().any(|tree| imports(tree, word)),
        UseTree::Name(leaf) => leaf.ident == word,
        _ => false,
    }
}

impl Visit<'_> for Names<'_> {
    fn visit_item(&mut self, item: &Item) {
        if let Some((name, is_type)) = defined(item) {
            self.types.extend(is_type.then(|| name.clone()));
            self.aliases.extend(matches!(item, Item::Type(_)).then(|| name.clone()));
            self.importable.insert(name);
        }
        match item {
            Item::Enum(item) => {
                self.importable.extend(item.variants.iter().map(|variant| name(&variant.ident)))
            }
            Item::Mod(module) => {
                self.importable.insert(name(&module.ident));
                visit::visit_item(self, item);
            }
            Item::Use(_) => visit::visit_item(self, item),
            _ => {}
        }
    }

    fn visit_use_rename(&mut self, rename: &syn::UseRename) {
        self.aliases.insert(name(&rename.rename));
    }
}
