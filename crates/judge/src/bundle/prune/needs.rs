//! When a piece has to stay although no path names it.

use super::generated::Generated;
use super::pieces::{Id, Role};
use super::scopes::{Scope, Scopes, Target, Trail};
use crate::bundle::crates::SOLUTION;
use crate::bundle::syntax::{among, before};
use itertools::Itertools;
use std::ops::Range;

/// A piece stays once all of `pieces` are alive and, if there is one, `method` is called.
pub struct Need<'a> {
    pub of: Id,
    pub pieces: Vec<Id>,
    pub method: Option<&'a str>,
}

/// The linker or the runtime uses an item with one of these attributes.
const HOOKS: &str = "no_mangle export_name link_section used global_allocator";

pub fn of_all<'a>(scopes: &'a Scopes, keep_all: bool) -> Vec<Need<'a>> {
    let mut needs = Needs { scopes, found: Vec::new() };
    for (id, piece) in scopes.pieces.iter().enumerate().filter(|(id, piece)| piece.parent != *id) {
        let source = &scopes.sources[piece.krate];
        let is_hook = |token| {
            among(HOOKS, source.at(token))
                && among("[ (", source.at(before(token, 1)))
                && among("] ) =", source.at(token + 1))
                && source.parents(token).any(|open| source.reads(before(open, 1), &["#", "["]))
        };
        let hooked = matches!(piece.role, Role::Value) && piece.tokens.clone().any(is_hook);
        if keep_all || hooked || piece.krate == SOLUTION {
            needs.add(id, Vec::new(), None);
        } else {
            needs.of(id);
        }
    }
    needs.found
}

struct Needs<'a> {
    scopes: &'a Scopes<'a>,
    found: Vec<Need<'a>>,
}

impl<'a> Needs<'a> {
    /// Nothing is needed of a crate that nobody names.
    fn add(&mut self, of: Id, mut pieces: Vec<Id>, method: Option<&'a str>) {
        pieces.push(self.scopes.root(self.scopes.pieces[of].krate));
        self.found.push(Need { of, pieces, method });
    }

    fn of(&mut self, id: Id) {
        let scopes = self.scopes;
        let (piece, scope) = (&scopes.pieces[id], scopes.scope_of(id));
        let (krate, source, name) =
            (piece.krate, &scopes.sources[piece.krate], piece.name.as_deref());
        match &piece.role {
            Role::Unknown => self.add(id, Vec::new(), None),
            Role::Trait(_) => self.in_scope(id, id),
            Role::Import(leaf) => self.import(id, *leaf),
            Role::Call(open) => self.call(id, *open),
            Role::Impl(keyword) => {
                let subjects = self.subjects(krate, *keyword, scope);
                // A provided method that is overridden here has to remain in the trait.
                let overridden = piece
                    .tokens
                    .clone()
                    .filter(|&token| source.at(token) == "fn")
                    .map(|token| source.name(token + 1))
                    .collect_vec();
                for &subject in &subjects {
                    let members = scopes
                        .pieces
                        .iter()
                        .enumerate()
                        .skip(subject + 1)
                        .take_while(|(_, member)| member.parent == subject);
                    for (member, _) in members.filter(|(_, member)| {
                        member.name.as_deref().is_some_and(|name| overridden.contains(&name))
                    }) {
                        self.add(member, vec![id], None);
                    }
                }
                self.add(id, subjects, None);
            }
            Role::Member if matches!(scopes.pieces[piece.parent].role, Role::Trait(_)) => {
                self.add(id, vec![piece.parent], name)
            }
            Role::Member => {
                let keyword = scopes.pieces[piece.parent]
                    .tokens
                    .clone()
                    .find(|&token| source.at(token) == "impl");
                self.add(
                    id,
                    keyword.map_or(Vec::new(), |keyword| self.subjects(krate, keyword, scope)),
                    name,
                );
            }
            _ => {}
        }
    }

    /// A trait works unnamed where it is in scope, so what brings it there stays if a method is called.
    fn in_scope(&mut self, id: Id, target: Id) {
        if let Role::Trait(methods) = &self.scopes.pieces[target].role {
            let module = self.scopes.piece_of(self.scopes.scope_of(id));
            methods.iter().for_each(|method| self.add(id, vec![module], Some(method)));
        }
    }

    fn import(&mut self, id: Id, leaf: usize) {
        let (scopes, scope) = (self.scopes, self.scopes.scope_of(id));
        let targets = scopes.resolve(scope.0, leaf, scope, &mut Trail::default());
        let name = scopes.sources[scope.0].name(leaf);
        // What we cannot see into may be, or bring in, a trait.
        let unseen = targets.is_empty() || targets.contains(&Target::Foreign);
        if name == "*" || unseen && !name.starts_with(char::is_lowercase) {
            self.add(id, vec![scopes.piece_of(scope)], None);
        }
        for target in targets {
            if let Target::Piece(target) = target {
                self.in_scope(id, target);
            }
        }
    }

    fn call(&mut self, id: Id, open: usize) {
        let scope = self.scopes.scope_of(id);
        let source = &self.scopes.sources[scope.0];
        let Some(generated) = Generated::by(self.scopes, scope.0, open) else {
            return self.add(id, Vec::new(), None);
        };
        for keyword in generated.free_impls() {
            let subjects = self.subjects(generated.krate, keyword, scope);
            let given = self.types(scope.0, open..source.end(open), scope, &[], 0);
            if !subjects.is_empty() || given.is_empty() {
                self.add(id, subjects, None);
            } else {
                // By the orphan rule, an impl involves a type or trait of its own crate.
                given.into_iter().for_each(|one| self.add(id, vec![one], None));
            }
        }
    }

    /// Our types and traits without any one of which an impl can never apply.
    fn subjects(&self, krate: usize, keyword: usize, scope: Scope) -> Vec<Id> {
        let header = self.scopes.sources[krate].impl_header(keyword);
        let mut subjects = self.types(krate, header.trait_, scope, &header.parameters, 0);
        // The arguments of our own trait may be inferred from this very impl, and be named nowhere else.
        if subjects
            .first()
            .is_some_and(|&first| matches!(self.scopes.pieces[first].role, Role::Trait(_)))
        {
            subjects.truncate(1);
        }
        subjects.extend(self.types(krate, header.target, scope, &header.parameters, 0));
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
            .filter(|&word| source.at(word - 1) != "$" && !except.contains(&source.at(word)))
        {
            let targets = scopes.resolve(krate, word, scope, &mut Trail::default());
            if let Ok(Target::Piece(id)) = targets.into_iter().all_equal_value() {
                let (piece, home) = (&scopes.pieces[id], scopes.scope_of(id));
                match &piece.role {
                    Role::Type | Role::Trait(_) => types.push(id),
                    Role::Alias(meaning) if depth < 8 => {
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
