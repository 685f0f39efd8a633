//! Cuts a crate into the pieces that can be dropped.

use crate::syntax::Source;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem, UseTree};

/// An index among the pieces of all crates. A piece comes after the piece around it.
pub type Id = usize;

pub struct Piece {
    pub krate: usize,
    pub tokens: Range<usize>,
    /// The piece around it, which lives if it does. A crate's root is its own parent.
    pub parent: Id,
    pub name: Option<String>,
    pub role: Role,
}

pub enum Role {
    /// A crate's root, a module, or a `use` with a group in it: it lives for what it holds.
    Holder,
    /// A struct, an enum or a union.
    Type,
    /// With the names of its methods and constants.
    Trait(Vec<String>),
    /// With the tokens of the type that it stands for.
    Alias(Range<usize>),
    /// A function, a constant or a static.
    Value,
    /// With its `macro_rules`.
    Macro(usize),
    /// With its `impl`.
    Impl(usize),
    /// A method or constant of an inherent impl, or a provided method of a trait.
    Member(Form),
    /// With the last token of its path.
    Import(usize),
    /// A macro call, with the tokens of what it makes, which follow it for the time of the search.
    Call(Range<usize>),
    /// Whatever it does, it may do without being named.
    Unknown,
}

/// How a member is used. `input.line()` cannot mean a `line` that takes an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    /// As `.name()`.
    Bare,
    /// As `.name(arguments)`.
    WithArguments,
    /// Only by a path, since it takes no `self`.
    ByPath,
}

impl Form {
    pub const ALL: [Form; 3] = [Form::Bare, Form::WithArguments, Form::ByPath];

    fn of(function: &syn::Signature) -> Self {
        match (function.receiver(), function.inputs.len()) {
            (None, _) => Form::ByPath,
            (_, 1) => Form::Bare,
            _ => Form::WithArguments,
        }
    }
}

/// `expansions` are the bytes of the text that stand for what macro calls make.
pub fn cut(
    krate: usize,
    source: &Source,
    file: &syn::File,
    expansions: &[Range<usize>],
    pieces: &mut Vec<Piece>,
) {
    let root = pieces.len();
    pieces.push(Piece {
        krate,
        tokens: source.all(),
        parent: root,
        name: None,
        role: Role::Holder,
    });
    let mut cutter = Cutter { krate, source, expansions, pieces };
    file.items.iter().for_each(|item| cutter.item(item, root));
}

struct Cutter<'a> {
    krate: usize,
    source: &'a Source<'a>,
    expansions: &'a [Range<usize>],
    pieces: &'a mut Vec<Piece>,
}

impl Cutter<'_> {
    fn tokens(&self, node: &impl Spanned) -> Range<usize> {
        self.source.within(node.span().byte_range())
    }

    fn add(
        &mut self,
        node: &impl Spanned,
        parent: Id,
        name: Option<&syn::Ident>,
        role: Role,
    ) -> Id {
        let name = name.map(|name| name.unraw().to_string());
        self.pieces.push(Piece {
            krate: self.krate,
            tokens: self.tokens(node),
            parent,
            name,
            role,
        });
        self.pieces.len() - 1
    }

    fn item(&mut self, item: &Item, parent: Id) {
        let (name, role) = match item {
            Item::Mod(_) | Item::Use(_) => (None, Role::Holder),
            Item::Struct(item) => (Some(&item.ident), Role::Type),
            Item::Enum(item) => (Some(&item.ident), Role::Type),
            Item::Union(item) => (Some(&item.ident), Role::Type),
            Item::Trait(item) => (
                Some(&item.ident),
                Role::Trait(item.items.iter().filter_map(member_name).collect()),
            ),
            Item::Type(item) => (Some(&item.ident), Role::Alias(self.tokens(&item.ty))),
            Item::Fn(item) => (Some(&item.sig.ident), Role::Value),
            Item::Const(item) if item.ident != "_" => (Some(&item.ident), Role::Value),
            Item::Static(item) => (Some(&item.ident), Role::Value),
            Item::Impl(item) => (None, Role::Impl(self.tokens(&item.impl_token).start)),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                (Some(name), Role::Macro(self.tokens(&mac.path).start))
            }
            Item::Macro(call) => {
                let made =
                    self.expansions.iter().find(|made| made.start == call.span().byte_range().end);
                (
                    None,
                    made.map_or(Role::Unknown, |made| Role::Call(self.source.within(made.clone()))),
                )
            }
            _ => (None, Role::Unknown),
        };
        let id = self.add(item, parent, name, role);
        match item {
            Item::Mod(module) => module
                .content
                .iter()
                .flat_map(|(_, items)| items)
                .for_each(|item| self.item(item, id)),
            Item::Use(import) => self.import(&import.tree, id),
            Item::Trait(item) => {
                for member in &item.items {
                    if let TraitItem::Fn(syn::TraitItemFn { sig, default: Some(_), .. }) = member {
                        self.add(member, id, Some(&sig.ident), Role::Member(Form::of(sig)));
                    }
                }
            }
            // An impl of a trait stays whole: without an overriding method it would still compile.
            Item::Impl(block) if block.trait_.is_none() => {
                self.pieces[id].role = Role::Holder;
                for member in &block.items {
                    let (name, form) = match member {
                        ImplItem::Fn(function) => {
                            (Some(&function.sig.ident), Form::of(&function.sig))
                        }
                        ImplItem::Const(constant) => (Some(&constant.ident), Form::ByPath),
                        _ => (None, Form::ByPath),
                    };
                    self.add(member, id, name, Role::Member(form));
                }
            }
            _ => {}
        }
    }

    fn import(&mut self, tree: &UseTree, id: Id) {
        match tree {
            UseTree::Path(step) => self.import(&step.tree, id),
            UseTree::Group(group) => {
                for pair in group.items.pairs() {
                    let part = self.add(&pair, id, None, Role::Holder);
                    self.import(pair.value(), part);
                }
            }
            leaf => self.pieces[id].role = Role::Import(self.tokens(leaf).start),
        }
    }
}

fn member_name(member: &TraitItem) -> Option<String> {
    match member {
        TraitItem::Fn(function) => Some(function.sig.ident.unraw().to_string()),
        TraitItem::Const(constant) => Some(constant.ident.unraw().to_string()),
        _ => None,
    }
}
