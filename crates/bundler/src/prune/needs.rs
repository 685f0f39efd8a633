//! When a piece has to stay although no path names it.

use super::pieces::{Form, Id, Role};
use super::scopes::{Scope, Scopes, Target, Trail};
use crate::input::{Obstacle, SOLUTION};
use itertools::Itertools;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// What is reached, less the trait impls for types that the code does not seem to have.
    Likely,
    Reached,
    /// Only a crate that is not used at all is left out.
    WholeCrates,
}

/// A piece stays once all of `pieces` are alive and, if there is one, `method` is called.
pub struct Need<'a> {
    pub of: Id,
    pub pieces: Vec<Id>,
    pub method: Option<(&'a str, Form)>,
}

/// The linker or the runtime uses an item with one of these attributes.
const HOOKS: [&str; 5] = ["no_mangle", "export_name", "link_section", "used", "global_allocator"];
/// Aliases may be circular in code that is switched off, and no real chain of them is this long.
const ALIASES: usize = 8;

pub fn of_all<'a>(scopes: &'a Scopes, keep: Keep) -> Vec<Need<'a>> {
    let mut needs = Needs { scopes, keep, found: Vec::new() };
    for (id, piece) in scopes.pieces.iter().enumerate().filter(|(id, piece)| piece.parent != *id) {
        let source = &scopes.sources[piece.krate];
        let is_hook = |word| HOOKS.contains(&source.at(word)) && source.names_attribute(word);
        let hooked = matches!(piece.role, Role::Value) && piece.tokens.clone().any(is_hook);
        if keep == Keep::WholeCrates || hooked || piece.krate == SOLUTION {
            needs.add(id, Vec::new(), None);
        } else {
            needs.of(id);
        }
    }
    needs.found
}

struct Needs<'a> {
    scopes: &'a Scopes<'a>,
    keep: Keep,
    found: Vec<Need<'a>>,
}

impl<'a> Needs<'a> {
    /// Nothing is needed of a crate that nobody names.
    fn add(&mut self, of: Id, mut pieces: Vec<Id>, method: Option<(&'a str, Form)>) {
        pieces.push(self.scopes.root(self.scopes.pieces[of].krate));
        self.found.push(Need { of, pieces, method });
    }

    fn of(&mut self, id: Id) {
        let scopes = self.scopes;
        let (piece, scope) = (&scopes.pieces[id], scopes.scope_of(id));
        let (krate, source, name) =
            (piece.krate, &scopes.sources[piece.krate], piece.name.as_deref());
        let calls_include = || {
            let called = piece.tokens.clone().find(|&token| source.is_macro_call(token));
            called.is_some_and(|token| source.at(token) == "include")
        };
        match &piece.role {
            // An `include!` that is still here cannot be bundled, as one from `OUT_DIR` cannot.
            // It stays only with its module, so that the rest of its library is of use.
            Role::Unknown if calls_include() => self.add(id, vec![piece.parent], None),
            Role::Unknown => self.add(id, Vec::new(), None),
            Role::Trait(_) => self.in_scope(id, id),
            Role::Import(leaf) => self.import(id, *leaf),
            Role::Call(made) => self.call(id, made),
            Role::Impl(keyword) => self.trait_impl(id, *keyword),
            Role::Member(form) => {
                let owner = &scopes.pieces[piece.parent];
                let keyword = owner.tokens.clone().find(|&token| source.at(token) == "impl");
                let subjects = match (&owner.role, keyword) {
                    (Role::Trait(_), _) => vec![piece.parent],
                    (_, keyword) => {
                        keyword.map_or(Vec::new(), |it| self.subjects(krate, it, scope))
                    }
                };
                self.add(id, subjects, name.map(|name| (name, *form)));
            }
            _ => {}
        }
    }

    fn trait_impl(&mut self, id: Id, keyword: usize) {
        let (scopes, piece) = (self.scopes, &self.scopes.pieces[id]);
        let (source, subjects) = (
            &scopes.sources[piece.krate],
            self.subjects(piece.krate, keyword, scopes.scope_of(id)),
        );
        if self.keep == Keep::Likely && self.is_unlikely(piece.krate, keyword, scopes.scope_of(id))
        {
            return;
        }
        // A provided method that is overridden here has to remain in the trait.
        let functions = piece.tokens.clone().filter(|&word| source.previous(word) == "fn");
        let overridden = functions.map(|word| source.name(word)).collect_vec();
        for &subject in &subjects {
            let members = (subject + 1..scopes.pieces.len())
                .take_while(|&it| scopes.pieces[it].parent == subject);
            for member in members {
                if scopes.pieces[member]
                    .name
                    .as_deref()
                    .is_some_and(|name| overridden.contains(&name))
                {
                    self.add(member, vec![id], None);
                }
            }
        }
        self.add(id, subjects, None);
    }

    /// Whether an impl is optional, and for a standard type of which no other crate shows a sign.
    /// An integer needs no sign, since a literal is one.
    fn is_unlikely(&self, krate: usize, keyword: usize, scope: Scope) -> bool {
        let (scopes, source) = (self.scopes, &self.scopes.sources[krate]);
        let header = source.impl_header(keyword);
        let first = header.target.start + 1;
        let is_ours = || self.types(krate, first..first + 1, scope, &[], 0).len() == 1;
        let kind = source.at(first);
        if !scopes.crates[krate].has_optional_impls || kind.starts_with(['i', 'u']) || is_ours() {
            return false;
        }
        let others = scopes.sources.iter().enumerate().filter(|&(index, _)| index != krate);
        let mut users =
            others.filter(|&(index, _)| scopes.uses(index, krate)).map(|(_, other)| other);
        // Tuples are everywhere, so one counts only on a line that calls a method which takes the trait.
        let trait_ = source.at(header.trait_.start);
        let members = scopes
            .pieces
            .iter()
            .filter(|it| it.krate == krate && matches!(it.role, Role::Member(_)));
        let takers = members.filter(|it| it.tokens.clone().any(|token| source.at(token) == trait_));
        let calls = takers.filter_map(|it| Some(format!(".{}", it.name.as_ref()?))).collect_vec();
        let counts = |line: &str| kind != "(" || calls.iter().any(|call| line.contains(call));
        !users.any(|other| {
            other
                .all()
                .any(|token| other.suggests_type(token, kind) && counts(other.line_of(token)))
        })
    }

    /// A trait works unnamed where it is in scope, so what brings it there stays if a method is called.
    fn in_scope(&mut self, id: Id, target: Id) {
        if let Role::Trait(methods) = &self.scopes.pieces[target].role {
            let module = self.scopes.piece_of(self.scopes.scope_of(id));
            for (method, form) in methods.iter().cartesian_product(Form::ALL) {
                self.add(id, vec![module], Some((method, form)));
            }
        }
    }

    fn import(&mut self, id: Id, leaf: usize) {
        let (scopes, scope) = (self.scopes, self.scopes.scope_of(id));
        let targets = scopes.resolve(scope.0, leaf, scope, &mut Trail::default());
        let name = scopes.sources[scope.0].name(leaf);
        // What we cannot see into may be, or bring in, a trait.
        let unseen = targets.is_empty() || targets.contains(&Target::Foreign);
        if name == "*" || unseen && !name.starts_with(char::is_lowercase) {
            // A glob must not itself bring in a crate that cannot be inlined.
            let crates =
                targets.iter().filter_map(|target| target.module()).map(|(krate, _)| krate);
            let refused = crates
                .filter(|&krate| scopes.crates[krate].obstacle == Some(Obstacle::ProceduralMacro));
            self.add(
                id,
                refused.map(|krate| scopes.root(krate)).chain([scopes.piece_of(scope)]).collect(),
                None,
            );
        }
        for target in targets {
            if let Target::Piece(target) = target {
                self.in_scope(id, target);
            }
        }
    }

    /// A call and all that it makes stay or go together.
    fn call(&mut self, id: Id, made: &Range<usize>) {
        let pieces = self.scopes.pieces;
        let is_made = |&other: &Id| {
            pieces[other].krate == pieces[id].krate && made.contains(&pieces[other].tokens.start)
        };
        for other in (id + 1..pieces.len()).take_while(is_made) {
            self.add(id, vec![other], None);
            self.add(other, vec![id], None);
        }
    }

    /// Our types and traits without any one of which an impl can never apply.
    fn subjects(&self, krate: usize, keyword: usize, scope: Scope) -> Vec<Id> {
        let header = self.scopes.sources[krate].impl_header(keyword);
        let is_inherent = header.trait_.is_empty();
        let mut subjects = self.types(krate, header.trait_, scope, &header.parameters, 0);
        // The arguments of our own trait may be inferred from this very impl, and be named nowhere else.
        if subjects
            .first()
            .is_some_and(|&first| matches!(self.scopes.pieces[first].role, Role::Trait(_)))
        {
            subjects.truncate(1);
        }
        let mut target = self.types(krate, header.target, scope, &header.parameters, 0);
        // So may those of our own type, as in `Graph::with_edges(..)` for `impl Graph<Edge>`.
        if is_inherent || self.keep != Keep::Likely {
            target.truncate(1);
        }
        subjects.extend(target);
        subjects
    }

    /// The types and traits of ours that these tokens surely name, also through aliases.
    fn types(
        &self,
        krate: usize,
        tokens: Range<usize>,
        scope: Scope,
        except: &[&str],
        depth: usize,
    ) -> Vec<Id> {
        let (scopes, mut types) = (self.scopes, Vec::new());
        let source = &scopes.sources[krate];
        for word in source
            .words(tokens)
            .filter(|&word| !source.is_fragment(word) && !except.contains(&source.at(word)))
        {
            let targets = scopes.resolve(krate, word, scope, &mut Trail::default());
            if let Ok(Target::Piece(id)) = targets.into_iter().all_equal_value() {
                let (piece, home) = (&scopes.pieces[id], scopes.scope_of(id));
                match &piece.role {
                    Role::Type | Role::Trait(_) => types.push(id),
                    Role::Alias(meaning) if depth < ALIASES => {
                        let own = &scopes.sources[piece.krate];
                        let parameters = own
                            .words(piece.tokens.start..meaning.start)
                            .map(|word| own.at(word))
                            .collect_vec();
                        types.extend(self.types(
                            piece.krate,
                            meaning.clone(),
                            home,
                            &parameters,
                            depth + 1,
                        ));
                    }
                    _ => {}
                }
            }
        }
        types
    }
}
