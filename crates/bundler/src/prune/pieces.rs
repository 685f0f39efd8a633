//! Cuts a crate into pieces, each of which stays or goes. Pieces nest:
//!
//! ```text
//! use std::{fmt, io};                    // A `Container` around two `Import`s.
//! pub struct Stack;                      // A `Type`.
//! impl Stack { fn a() {} fn b() {} }     // An `InherentImpl` around two `Member`s.
//! impl Drop for Stack { fn drop(..) }    // One `TraitImpl`, which is not cut further.
//! fn f() { struct Local; }               // One `Value`: a body is never cut.
//! ```

use super::expand::has_attribute;
use crate::syntax::Source;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, ImplItem, Item, ItemImpl, ItemMacro, ItemTrait, TraitItem, TraitItemFn, UseTree};

/// An index among the pieces of all crates, which are in the order of their text.
pub type PieceId = usize;

pub struct Piece {
    pub krate: usize,
    pub tokens: Range<usize>,
    /// The piece around this one, which has to stay if this one does. A crate's root is its own parent.
    pub parent: PieceId,
    /// The name that it defines. Modules and imports have none here: `names` finds theirs.
    pub name: Option<String>,
    pub role: Role,
}

pub enum Role {
    /// A crate's root, a module, or a `use` with a group in it.
    Container,
    /// A struct, an enum or a union.
    Type,
    /// `members` are the names of all its methods and constants.
    Trait { members: Vec<String> },
    /// `type Name = meaning;`, with the tokens of the meaning.
    Alias { meaning: Range<usize> },
    /// A function, a constant or a static.
    Value,
    /// A `macro_rules!`, and whether it has the attributes `macro_export` and `cfg`.
    MacroDefinition { is_exported: bool, has_cfg: bool },
    /// `expansion` is the tokens of what the call makes, which `expand` has written after it.
    MacroCall { expansion: Range<usize> },
    /// `impl Type`
    InherentImpl(Header),
    /// `impl Trait for Type`
    TraitImpl(Header),
    /// An item of an inherent impl, or a trait's method that has a default body.
    Member(CallForm),
    /// `leaf` is the token that ends the path: the `b` of `use a::b`, or the `*` of `use a::*`.
    Import { leaf: usize },
    /// Anything that may act without being named, such as `const _`, an `extern` block, or a macro
    /// call that could not be expanded.
    Unknown,
}

/// The parts of `impl<parameters> trait_ for target`. An inherent impl has no tokens for `trait_`.
pub struct Header {
    pub parameters: Vec<String>,
    pub trait_: Range<usize>,
    pub target: Range<usize>,
}

/// How a member is called. This tells some namesakes apart: `input.line()` cannot mean a `line` that
/// takes an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CallForm {
    /// `value.name()`
    NoArguments,
    /// `value.name(argument)`
    WithArguments,
    /// Only as `Type::name`, since the member takes no `self`.
    PathOnly,
}

impl CallForm {
    pub const ALL: [Self; 3] = [Self::NoArguments, Self::WithArguments, Self::PathOnly];

    fn of(function: &syn::Signature) -> Self {
        if function.receiver().is_none() {
            Self::PathOnly
        } else if function.inputs.len() == 1 {
            Self::NoArguments
        } else {
            Self::WithArguments
        }
    }
}

/// All that the pruner knows of a call of a member, for lack of types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call<'a> {
    pub name: &'a str,
    pub form: CallForm,
}

/// Adds a crate's pieces to `pieces`, its root first. `expansions` are the bytes that `expand` added.
pub fn cut(
    krate: usize,
    source: &Source,
    file: &syn::File,
    expansions: &[Range<usize>],
    pieces: &mut Vec<Piece>,
) {
    let root = pieces.len();
    let tokens = source.all();
    pieces.push(Piece { krate, tokens, parent: root, name: None, role: Role::Container });
    Cutter { krate, source, expansions, pieces }.cut_items(&file.items, root);
}

struct Cutter<'a> {
    krate: usize,
    source: &'a Source<'a>,
    expansions: &'a [Range<usize>],
    pieces: &'a mut Vec<Piece>,
}

impl Cutter<'_> {
    fn cut_items(&mut self, items: &[Item], parent: PieceId) {
        for item in items {
            let (name, role) = self.name_and_role(item);
            let id = self.add(item, parent, name, role);
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                    self.cut_items(items, id)
                }
                Item::Use(import) => self.cut_import(&import.tree, id),
                Item::Trait(definition) => self.cut_trait(definition, id),
                // A trait impl stays whole. If it lost a method that overrides a default, it would
                // still compile, and do something else.
                Item::Impl(block) if block.trait_.is_none() => self.cut_inherent_impl(block, id),
                _ => {}
            }
        }
    }

    fn name_and_role<'item>(&self, item: &'item Item) -> (Option<&'item Ident>, Role) {
        match item {
            Item::Mod(_) | Item::Use(_) => (None, Role::Container),
            Item::Struct(item) => (Some(&item.ident), Role::Type),
            Item::Enum(item) => (Some(&item.ident), Role::Type),
            Item::Union(item) => (Some(&item.ident), Role::Type),
            Item::Trait(item) => {
                let members = item.items.iter().filter_map(member_name).collect();
                (Some(&item.ident), Role::Trait { members })
            }
            Item::Type(item) => (Some(&item.ident), Role::Alias { meaning: self.tokens(&item.ty) }),
            Item::Fn(item) => (Some(&item.sig.ident), Role::Value),
            Item::Const(item) if item.ident != "_" => (Some(&item.ident), Role::Value),
            Item::Static(item) => (Some(&item.ident), Role::Value),
            Item::Impl(item) if item.trait_.is_some() => (None, Role::TraitImpl(self.header(item))),
            Item::Impl(item) => (None, Role::InherentImpl(self.header(item))),
            Item::Macro(item @ ItemMacro { ident: Some(name), .. }) => {
                let is_exported = has_attribute(item, "macro_export");
                (
                    Some(name),
                    Role::MacroDefinition { is_exported, has_cfg: has_attribute(item, "cfg") },
                )
            }
            Item::Macro(call) => (None, self.role_of_macro_call(call)),
            _ => (None, Role::Unknown),
        }
    }

    fn header(&self, block: &ItemImpl) -> Header {
        Header {
            parameters: block.generics.type_params().map(|it| it.ident.to_string()).collect(),
            trait_: block.trait_.as_ref().map_or(0..0, |(path, _)| self.tokens(path)),
            target: self.tokens(&block.self_ty),
        }
    }

    fn role_of_macro_call(&self, call: &ItemMacro) -> Role {
        let end = call.span().byte_range().end;
        match self.expansions.iter().find(|bytes| bytes.start == end) {
            Some(bytes) => Role::MacroCall { expansion: self.source.within(bytes.clone()) },
            None => Role::Unknown,
        }
    }

    /// Only a method with a default body can go: the impls of the trait define the others.
    fn cut_trait(&mut self, definition: &ItemTrait, id: PieceId) {
        for member in &definition.items {
            if let TraitItem::Fn(TraitItemFn { sig, default: Some(_), .. }) = member {
                self.add(member, id, Some(&sig.ident), Role::Member(CallForm::of(sig)));
            }
        }
    }

    fn cut_inherent_impl(&mut self, block: &ItemImpl, id: PieceId) {
        for member in &block.items {
            let (name, form) = match member {
                ImplItem::Fn(function) => (Some(&function.sig.ident), CallForm::of(&function.sig)),
                ImplItem::Const(constant) => (Some(&constant.ident), CallForm::PathOnly),
                _ => (None, CallForm::PathOnly),
            };
            self.add(member, id, name, Role::Member(form));
        }
    }

    /// Each part of a group becomes a piece, together with its comma. A piece with no group in it
    /// turns from a `Container` into an `Import`.
    fn cut_import(&mut self, tree: &UseTree, id: PieceId) {
        match tree {
            UseTree::Path(step) => self.cut_import(&step.tree, id),
            UseTree::Group(group) => {
                for part_and_comma in group.items.pairs() {
                    let part = self.add(&part_and_comma, id, None, Role::Container);
                    self.cut_import(part_and_comma.value(), part);
                }
            }
            leaf => self.pieces[id].role = Role::Import { leaf: self.tokens(leaf).start },
        }
    }

    fn add(
        &mut self,
        node: &impl Spanned,
        parent: PieceId,
        name: Option<&Ident>,
        role: Role,
    ) -> PieceId {
        let tokens = self.tokens(node);
        let name = name.map(|name| name.unraw().to_string());
        self.pieces.push(Piece { krate: self.krate, tokens, parent, name, role });
        self.pieces.len() - 1
    }

    fn tokens(&self, node: &impl Spanned) -> Range<usize> {
        self.source.within(node.span().byte_range())
    }
}

fn member_name(member: &TraitItem) -> Option<String> {
    match member {
        TraitItem::Fn(function) => Some(function.sig.ident.unraw().to_string()),
        TraitItem::Const(constant) => Some(constant.ident.unraw().to_string()),
        _ => None,
    }
}
