//! How far an item or a statement reaches.

use super::source::{Kind, Source};
use std::collections::HashMap;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Where each item and statement ends, by where it starts.
#[derive(Default)]
pub struct Ends(HashMap<usize, usize>);

impl Ends {
    /// A file that is not a list of items, as an included one may be, has none.
    pub fn new(source: &Source) -> Self {
        let mut ends = Ends::default();
        if let Ok(file) = source.parse() {
            ends.visit_file(&file);
        }
        ends
    }

    /// The tokens of the item or statement that has the attribute at `hash`.
    pub fn item_with(&self, source: &Source, hash: usize) -> Option<Range<usize>> {
        let first = source.attributes(hash).last().copied().unwrap_or(hash);
        // `//!` and `/*!` belong to the module around the item.
        let is_own_doc = |&token: &usize| {
            source.is(token, Kind::DocComment) && !source.at(token)[2..].starts_with('!')
        };
        let first = (0..first).rev().take_while(is_own_doc).last().unwrap_or(first);
        let start = source.start(first);
        Some(source.within(start..*self.0.get(&start)?))
    }
}

macro_rules! record {
    ($($visit:ident $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            let bytes = node.span().byte_range();
            self.0.insert(bytes.start, bytes.end);
            visit::$visit(self, node);
        }
    )*};
}

impl Visit<'_> for Ends {
    record!(visit_item Item, visit_impl_item ImplItem, visit_trait_item TraitItem, visit_stmt Stmt);
}
