//! Cuts a library into the pieces that can be dropped, and says what each needs to be kept.

use super::mentions::importable;
use super::names::{self, Names, name};
use crate::bundle::syntax::{Source, among};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem, UseTree};

/// An item, a method, or one import of a `use`.
pub struct Piece {
    pub tokens: Range<usize>,
    /// The piece around it, which lives if it does.
    pub parent: usize,
    /// It stays asleep until this piece is alive.
    pub waits_for: usize,
    /// It lives once all the names of any one list are mentioned. An empty list is always met.
    pub needs: Needs,
    /// What it mentions by being alive, beyond its tokens.
    pub implies: Vec<String>,
    pub alive: bool,
}

type Needs = Vec<Vec<String>>;

fn always() -> Needs {
    vec![Vec::new()]
}

fn any_of(names: impl IntoIterator<Item = String>) -> Needs {
    names.into_iter().map(|name| vec![name]).collect()
}

fn method(ident: &syn::Ident) -> String {
    format!(".{}", name(ident))
}

pub fn whole(source: &Source) -> Vec<Piece> {
    let (needs, implies) = (Vec::new(), Vec::new());
    vec![Piece { tokens: source.all(), parent: 0, waits_for: 0, needs, implies, alive: false }]
}

pub fn split(source: &Source, file: &syn::File, names: &Names) -> Vec<Piece> {
    let mut cutter = Cutter { source, names, pieces: whole(source) };
    cutter.module(&file.items, 0);
    cutter.pieces
}

struct Cutter<'a> {
    source: &'a Source<'a>,
    names: &'a Names<'a>,
    pieces: Vec<Piece>,
}

impl Cutter<'_> {
    fn tokens(&self, node: &impl Spanned) -> Range<usize> {
        self.source.within(node.span().byte_range())
    }

    fn add(&mut self, node: &impl Spanned, parent: usize, needs: Needs) -> usize {
        let (tokens, implies) = (self.tokens(node), Vec::new());
        self.pieces.push(Piece { tokens, parent, waits_for: 0, needs, implies, alive: false });
        self.pieces.len() - 1
    }

    fn module(&mut self, items: &[Item], module: usize) {
        for item in items {
            let piece = self.add(item, module, Vec::new());
            let needs = self.item(item, piece, items);
            // The linker or the runtime uses these, and no code names them.
            let hooks = "no_mangle export_name link_section used global_allocator";
            let in_attribute = |token| {
                self.source.parents(token).any(|open| self.source.reads(open - 1, &["#", "["]))
            };
            let mut tokens = self.pieces[piece].tokens.clone();
            let hooked =
                tokens.any(|token| among(hooks, self.source.at(token)) && in_attribute(token));
            self.pieces[piece].needs = if hooked { always() } else { needs };
        }
    }

    /// Adds the parts of an item, and gives its own needs.
    fn item(&mut self, item: &Item, piece: usize, siblings: &[Item]) -> Needs {
        let defined = names::defined(item).map(|(name, _)| name);
        let mut triggers = Vec::from_iter(defined.clone());
        match item {
            Item::Mod(module) => {
                self.module(module.content.as_ref().map_or(&[], |(_, items)| items), piece);
                triggers.push(format!("{}::", name(&module.ident)));
                self.pieces[piece].implies = triggers.clone();
            }
            Item::Use(import) => {
                // A private import serves only a module that is there for another reason.
                let private = matches!(import.vis, syn::Visibility::Inherited);
                let waits_for = if private { self.pieces[piece].parent } else { 0 };
                self.pieces[piece].waits_for = waits_for;
                return self.import(&import.tree, Vec::new(), piece);
            }
            Item::Enum(item) => {
                triggers.extend(item.variants.iter().map(|variant| name(&variant.ident)))
            }
            Item::Trait(item) => {
                for member in &item.items {
                    match member {
                        TraitItem::Fn(function) if function.default.is_some() => {
                            self.add(member, piece, any_of([method(&function.sig.ident)]));
                        }
                        TraitItem::Fn(function) => triggers.push(method(&function.sig.ident)),
                        TraitItem::Const(constant) => triggers.push(method(&constant.ident)),
                        TraitItem::Type(_) => {}
                        _ => return always(),
                    }
                }
            }
            Item::Impl(block) => return self.implementation(block, piece, siblings),
            Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => {
                triggers.push(format!("{}!", name(ident)))
            }
            Item::Macro(call) => {
                let open = self.tokens(&call.mac.bang_token).end;
                let generated = self
                    .source
                    .macro_called(open)
                    .and_then(|name| self.names.macros.get(name)?.as_ref());
                return generated.map_or_else(always, |made| {
                    made.needs(self.source, open, self.names, siblings)
                });
            }
            _ if defined.is_none_or(|name| name == "_") => return always(),
            _ => {}
        }
        any_of(triggers)
    }

    /// An impl matters only if all of our types and traits in its header do. An impl of a trait is
    /// kept whole: without an overriding method it would still compile, but might behave otherwise.
    fn implementation(&mut self, block: &syn::ItemImpl, piece: usize, siblings: &[Item]) -> Needs {
        let target = self.tokens(&block.self_ty);
        let start = block.trait_.as_ref().map_or(target.start, |(path, _)| self.tokens(path).start);
        let mut types = self.names.sure_types(self.source, start..target.end, siblings);
        types.retain(|word| !block.generics.type_params().any(|parameter| parameter.ident == word));
        if block.trait_.is_some() {
            return vec![types];
        }
        for member in &block.items {
            let used_as = match member {
                ImplItem::Fn(function) => Some(method(&function.sig.ident)),
                ImplItem::Const(constant) => Some(method(&constant.ident)),
                _ => None,
            };
            self.add(member, piece, vec![types.iter().cloned().chain(used_as).collect()]);
        }
        Vec::new()
    }

    /// Adds a piece for each part of a group, and gives the needs of a tree that has no group.
    fn import(&mut self, tree: &UseTree, mut path: Vec<String>, piece: usize) -> Needs {
        let (original, bound) = match tree {
            UseTree::Path(step) => {
                path.push(name(&step.ident));
                return self.import(&step.tree, path, piece);
            }
            UseTree::Group(group) => {
                for pair in group.items.pairs() {
                    let part = self.add(&pair, piece, Vec::new());
                    self.pieces[part].waits_for = self.pieces[piece].waits_for;
                    self.pieces[part].needs = self.import(pair.value(), path.clone(), part);
                }
                return Vec::new();
            }
            UseTree::Name(leaf) => (name(&leaf.ident), None),
            UseTree::Rename(leaf) => (name(&leaf.ident), Some(name(&leaf.rename))),
            UseTree::Glob(_) => ("*".into(), None),
        };
        let is_glob = original == "*";
        let original = path.last().filter(|_| is_glob || original == "self").unwrap_or(&original);
        let ours = self.names.importable.contains(original)
            && !path.first().is_some_and(|root| names::is_standard(root));
        // What we cannot see may be a trait, which works without being named.
        if !ours && (is_glob || !original.starts_with(char::is_lowercase)) {
            return always();
        }
        let unnamed_use = self.names.types.contains(original).then(|| original.clone());
        any_of(importable(bound.as_ref().unwrap_or(original)).into_iter().chain(unnamed_use))
    }
}
