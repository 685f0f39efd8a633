//! Which `macro_rules!` a bare name may call. A macro's scope is the text after it and not a module,
//! so macros go by name alone, except in one plain case:
//!
//! ```text
//! mod a { macro_rules! m { .. }  m!(); }     // This call means the `m` just before it.
//! mod b { macro_rules! m { .. } }
//! mod c { m!(); }                            // This call may mean either, so both stay.
//! ```

use crate::prune::code::Code;
use crate::prune::pieces::{PieceId, Role};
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
            let home = self.code.pieces[id].krate;
            home == krate || self.code.is_exported_macro(id) && self.code.depends_on(krate, home)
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
        match latest {
            Some(id) if !self.has_cfg(id) => vec![id],
            _ => visible,
        }
    }

    /// A macro under a `cfg` may be absent on the judge, where an earlier one would take its place.
    fn has_cfg(&self, id: PieceId) -> bool {
        let piece = &self.code.pieces[id];
        let Role::MacroDefinition { keyword } = piece.role else { return false };
        self.code.sources[piece.krate].attribute(keyword, "cfg").is_some()
    }
}
