//! The rules for a piece that has to stay although no path names it.
//!
//! ```text
//! impl Point { fn norm(&self) {} }     // `norm` stays once `Point` stays and `.norm()` is called.
//! impl Shape for Point {}              // Stays once both `Shape` and `Point` stay.
//! impl Display for Point {}            // Stays once `Point` stays, even if nothing prints one.
//! use crate::Shape;                    // Stays once its module stays and a method of `Shape` is called.
//! #[no_mangle] fn hook() {}            // Stays with its crate, if that is used at all.
//! ```
//!
//! Each rule gives a [`Need`], and `search` finds out which needs are met. A piece may have several
//! needs, of which one is enough. [`Rules::apply`] picks the rule for a piece.

mod optional_impls;
mod subjects;

use super::code::Code;
use super::keep::Keep;
use super::names::{Paths, Target};
use super::pieces::{Call, CallForm, Header, PieceId, Role};
use crate::input::{Obstacle, SOLUTION};
use itertools::Itertools;
use std::ops::Range;

/// `piece` stays once all of `once_alive` stay and live code makes the call, if there is one.
pub struct Need<'a> {
    pub piece: PieceId,
    pub once_alive: Vec<PieceId>,
    pub once_called: Option<Call<'a>>,
}

pub fn list<'a>(code: &'a Code<'a>, paths: &'a Paths<'a>, keep: Keep) -> Vec<Need<'a>> {
    let mut rules = Rules { code, paths, keep, needs: Vec::new() };
    for id in (0..code.pieces.len()).filter(|&id| !code.is_root(id)) {
        rules.apply(id);
    }
    rules.needs
}

struct Rules<'a> {
    code: &'a Code<'a>,
    paths: &'a Paths<'a>,
    keep: Keep,
    needs: Vec<Need<'a>>,
}

impl<'a> Rules<'a> {
    fn apply(&mut self, id: PieceId) {
        let piece = &self.code.pieces[id];
        let source = &self.code.sources[piece.krate];
        if piece.krate == SOLUTION || self.keep == Keep::WholeCrates {
            return self.keep_with_crate(id);
        }
        match &piece.role {
            Role::Member(form) => self.member(id, *form),
            Role::TraitImpl(header) => self.trait_impl(id, header),
            Role::Trait { .. } => self.trait_in_scope(id, id),
            Role::Import { leaf } => self.import(id, *leaf),
            Role::MacroCall { expansion } => self.macro_call(id, expansion),
            Role::Unknown => self.unknown(id),
            // It counts anywhere within a function too, but not on a member of an impl.
            Role::Value if source.has_linker_attribute(piece.tokens.clone()) => {
                self.keep_with_crate(id)
            }
            // These stay only if they are mentioned, or if a piece within them stays.
            Role::Value
            | Role::Type
            | Role::Alias { .. }
            | Role::MacroDefinition { .. }
            | Role::InherentImpl(_)
            | Role::Container => {}
        }
    }

    /// In `impl Point { fn norm(&self) }` or `trait Shape { fn norm(&self) {} }`, `norm` stays once
    /// the type or the trait stays and `.norm()` is called. A member without a name, such as a macro
    /// call, needs no call.
    fn member(&mut self, id: PieceId, form: CallForm) {
        let piece = &self.code.pieces[id];
        let owners = match &self.code.pieces[piece.parent].role {
            Role::InherentImpl(header) if self.seems_unused(piece.parent, header) => return,
            Role::InherentImpl(header) => self.subjects(piece.parent, header),
            _ => vec![piece.parent],
        };
        let call = piece.name.as_deref().map(|name| Call { name, form });
        self.add(id, owners, call);
    }

    /// `impl Shape for Point` stays once its subjects, `Shape` and `Point`, stay.
    fn trait_impl(&mut self, id: PieceId, header: &Header) {
        if self.seems_unused(id, header) {
            return;
        }
        let subjects = self.subjects(id, header);
        for &subject in &subjects {
            self.overridden_methods(id, subject);
        }
        self.keep_once_alive(id, subjects);
    }

    /// While `impl Shape for Point { fn area() {..} }` stays, `Shape` has to keep its `area`, even if
    /// nothing calls it. A trait's members are the pieces right after it. A subject that is a type has
    /// none, so it adds no need.
    fn overridden_methods(&mut self, trait_impl: PieceId, subject: PieceId) {
        let pieces = self.code.pieces;
        let source = &self.code.sources[pieces[trait_impl].krate];
        let functions =
            pieces[trait_impl].tokens.clone().filter(|&word| source.previous(word) == "fn");
        let overridden = functions.map(|word| source.name(word)).collect_vec();
        for member in (subject + 1..pieces.len()).take_while(|&id| pieces[id].parent == subject) {
            if pieces[member].name.as_deref().is_some_and(|name| overridden.contains(&name)) {
                self.keep_once_alive(member, vec![trait_impl]);
            }
        }
    }

    /// `point.area()` works only where `Shape` is in scope, and does not name it. So the piece `id`,
    /// which defines or imports the trait, stays once its module stays and any member is called.
    fn trait_in_scope(&mut self, id: PieceId, definition: PieceId) {
        let Role::Trait { members } = &self.code.pieces[definition].role else { return };
        let module = self.code.piece_of(self.code.module_around(id));
        for (name, form) in members.iter().cartesian_product(CallForm::ALL) {
            self.add(id, vec![module], Some(Call { name, form }));
        }
    }

    /// An import whose name is never used is still needed if it brings a trait into scope.
    fn import(&mut self, id: PieceId, leaf: usize) {
        let code = self.code;
        let module = code.module_around(id);
        let targets = self.paths.resolve(module.krate, leaf, module).targets;
        if may_hide_a_trait(code.sources[module.krate].name(leaf), &targets) {
            // `pub use derive::*` must not be what brings in a crate that cannot be inlined.
            let mut once_alive = self.procedural_macro_crates(&targets);
            once_alive.push(code.piece_of(module));
            self.keep_once_alive(id, once_alive);
        }
        for target in targets {
            if let Target::Item(definition) = target {
                self.trait_in_scope(id, definition);
            }
        }
    }

    /// The roots of the procedural-macro crates among these targets.
    fn procedural_macro_crates(&self, targets: &[Target]) -> Vec<PieceId> {
        let crates = targets.iter().filter_map(|target| Some(target.module()?.krate));
        crates
            .filter(|&krate| self.code.crates[krate].obstacle == Some(Obstacle::ProceduralMacro))
            .map(|krate| self.code.root(krate))
            .collect()
    }

    /// If `make!(A, B);` makes two structs and `A` is used, the call stays, and so it makes `B` too.
    /// A call and all that it makes therefore stay or go together.
    fn macro_call(&mut self, id: PieceId, expansion: &Range<usize>) {
        let pieces = self.code.pieces;
        let is_made = |&other: &PieceId| {
            pieces[other].krate == pieces[id].krate
                && expansion.contains(&pieces[other].tokens.start)
        };
        for made in (id + 1..pieces.len()).take_while(is_made) {
            self.keep_once_alive(id, vec![made]);
            self.keep_once_alive(made, vec![id]);
        }
    }

    /// `global_asm!(..);` may do anything, so it stays with its crate. An `include!` that `load` has
    /// left, such as one from `OUT_DIR`, cannot be bundled. It stays only with its module, so that the
    /// rest of its library can be used.
    fn unknown(&mut self, id: PieceId) {
        let piece = &self.code.pieces[id];
        let source = &self.code.sources[piece.krate];
        let called = piece.tokens.clone().find(|&token| source.is_macro_call(token));
        if called.is_some_and(|name| source.at(name) == "include") {
            self.keep_once_alive(id, vec![piece.parent]);
        } else {
            self.keep_with_crate(id);
        }
    }

    fn keep_with_crate(&mut self, id: PieceId) {
        self.add(id, Vec::new(), None);
    }

    fn keep_once_alive(&mut self, id: PieceId, others: Vec<PieceId>) {
        self.add(id, others, None);
    }

    /// Every need also waits for its piece's crate: nothing stays of a crate that nobody names.
    fn add(&mut self, piece: PieceId, mut once_alive: Vec<PieceId>, once_called: Option<Call<'a>>) {
        once_alive.push(self.code.root(self.code.pieces[piece].krate));
        self.needs.push(Need { piece, once_alive, once_called });
    }
}

/// Whether an import may bring in a trait whose methods cannot be seen. If so, it stays with its module.
///
/// `use shapes::*` and `use std::io::Write` may, and so may `use std::fs::File`. `use std::mem::swap` does
/// not, nor does the import of anything that a bundled crate defines.
fn may_hide_a_trait(name: &str, targets: &[Target]) -> bool {
    let is_foreign = targets.is_empty() || targets.contains(&Target::Foreign);
    // Without the source, Rust's naming convention is the only evidence: a function, a module
    // or a macro starts in lower case, and a trait does not.
    name == "*" || is_foreign && !name.starts_with(char::is_lowercase)
}
