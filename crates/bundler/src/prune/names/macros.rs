//! Which `macro_rules!` a bare name may call. A macro's scope is the text after it and not a module,
//! so macros go by name alone, except in one plain case:
//!
//! ```text
//! mod a { macro_rules! m { .. }  m!(); }     // This call means the `m` just before it.
//! mod b { macro_rules! m { .. } }
//! mod c { m!(); }                            // This call may mean either, so both stay.
//! ```

use crate::prune::code::Code;
use crate::prune::pieces::{Piece, PieceId, Role};
use std::collections::HashMap;

pub struct Macros<'a> {
    code: &'a Code<'a>,
    /// The definitions of each name in all crates, in the order of their text.
    by_name: HashMap<&'a str, Vec<PieceId>>,
}

impl<'a> Macros<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        let mut by_name: HashMap<&str, Vec<PieceId>> = HashMap::new();
        for (id, piece) in code.pieces.iter().enumerate() {
            if let (Role::MacroDefinition { .. }, Some(name)) = (&piece.role, &piece.name) {
                by_name.entry(name).or_default().push(id);
            }
        }
        Macros { code, by_name }
    }

    /// A crate's own macros of this name, and those that the crates below it export.
    pub fn visible_in(&self, krate: usize, name: &str) -> impl Iterator<Item = PieceId> {
        self.by_name.get(name).into_iter().flatten().copied().filter(move |&id| {
            let Piece { krate: home, ref role, .. } = self.code.pieces[id];
            let is_exported = matches!(role, Role::MacroDefinition { is_exported: true, .. });
            home == krate || is_exported && self.code.depends_on(krate, home)
        })
    }

    /// The macros that a word may call.
    pub fn called_at(&self, krate: usize, word: usize) -> Vec<PieceId> {
        let code = self.code;
        let source = &code.sources[krate];
        let visible = Vec::from_iter(self.visible_in(krate, source.name(word)));
        // A path chooses for itself, and a call in a macro's body takes place somewhere else.
        if source.previous_segment(word).is_some() || source.enclosing_macro(word).is_some() {
            return visible;
        }
        let module = code.module_at(krate, word);
        let latest = visible
            .iter()
            .copied()
            .rfind(|&id| code.module_around(id) == module && code.pieces[id].tokens.start <= word);
        match latest.map(|id| (id, &code.pieces[id].role)) {
            // A macro under a `cfg` may be absent on the judge, where an earlier one would take its place.
            Some((id, Role::MacroDefinition { has_cfg: false, .. })) => vec![id],
            _ => visible,
        }
    }
}
