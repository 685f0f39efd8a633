//! Wakes all that the solution leads to.

use super::needs::Need;
use super::pieces::{Form, Id, Role};
use super::scopes::{Scope, Scopes, Target, Trail};
use crate::input::SOLUTION;
use crate::syntax::{Kind, Source, is_standard_macro};
use itertools::Itertools;
use std::collections::HashSet;

/// Whether each piece is alive.
pub fn search(scopes: &Scopes, mut needs: Vec<Need>) -> Vec<bool> {
    let mut search = Search {
        scopes,
        alive: vec![false; scopes.pieces.len()],
        waking: vec![scopes.root(SOLUTION)],
        called: vec![HashSet::new(); scopes.crates.len()],
        expanded: HashSet::new(),
    };
    while !search.waking.is_empty() {
        while let Some(id) = search.waking.pop() {
            search.wake(id);
        }
        let met = needs.extract_if(.., |need| {
            let called = &search.called[scopes.pieces[need.of].krate];
            need.pieces.iter().all(|&id| search.alive[id])
                && need.method.is_none_or(|method| called.contains(&method))
        });
        search.waking = met.map(|need| need.of).collect();
    }
    search.alive
}

struct Search<'a> {
    scopes: &'a Scopes<'a>,
    alive: Vec<bool>,
    waking: Vec<Id>,
    /// For each crate, the methods that are called by it or by a crate that depends on it.
    called: Vec<HashSet<(&'a str, Form)>>,
    /// The macros whose bodies have been read, and for which module.
    expanded: HashSet<(Id, Scope)>,
}

impl<'a> Search<'a> {
    fn wake(&mut self, id: Id) {
        if std::mem::replace(&mut self.alive[id], true) {
            return;
        }
        let (scopes, piece) = (self.scopes, &self.scopes.pieces[id]);
        self.waking.push(piece.parent);
        for token in piece.tokens.clone().filter(|&token| scopes.owners[piece.krate][token] == id) {
            self.read(piece.krate, token, scopes.scope(piece.krate, token));
        }
    }

    fn read(&mut self, krate: usize, token: usize, scope: Scope) {
        let source = &self.scopes.sources[krate];
        if source.is(token, Kind::Word) {
            self.word(krate, token, scope);
        } else if source.is(token, Kind::Literal) {
            // A format string may name a constant: `{MOD}`, `{:WIDTH$}`.
            let holes = source.at(token).split('{').skip(1).filter_map(|rest| rest.split_once('}'));
            for word in
                holes.flat_map(|(hole, _)| hole.split(|c: char| !c.is_alphanumeric() && c != '_'))
            {
                self.name(scope, word.trim_start_matches('0'));
            }
        } else if matches!(source.at(token), "*" | "$") && source.enclosing_macro(token).is_some() {
            // In a macro, `module::*` and `module::$name` may stand for anything in the module.
            let Some(previous) = source.previous_segment(token) else {
                return;
            };
            let modules = self.scopes.resolve(krate, previous, scope, &mut Trail::default());
            let modules = modules.iter().filter_map(|target| target.module());
            let modules = modules.flat_map(|module| self.scopes.with_globs(module)).collect_vec();
            self.names(|module, _| modules.contains(&module));
        }
    }

    fn word(&mut self, krate: usize, token: usize, scope: Scope) {
        let (scopes, source) = (self.scopes, &self.scopes.sources[krate]);
        let name = source.name(token);
        // Any but a standard macro can make anything of a word that it is given.
        let is_opaque =
            |called| !is_standard_macro(called) || scopes.macros(krate, called).next().is_some();
        let handed_over = source.macros_around(token).any(is_opaque);
        let overrides = source.previous(token) == "fn" && source.enclosing_macro(token).is_some();
        let mut may_be_member = handed_over || overrides;

        if source.may_name_item(token) {
            let mut trail = Trail::default();
            let targets = scopes.resolve(krate, token, scope, &mut trail);
            // After a `::`, whatever is not surely an item of a module may be a member.
            let is_item = source.previous_segment(token).is_some()
                && !targets.is_empty()
                && targets.iter().all(|&target| scopes.needed_for(target).is_some());
            may_be_member |=
                source.previous(token) == "::" && !is_item && !source.is_imported(token);
            self.reach(&targets, trail, scope);
        }
        if source.follows_fragment(token) {
            // The module is most likely the macro's own or its caller's.
            self.names(|module, other| {
                other == name && (module.0 == scope.0 || scopes.uses(krate, module.0))
            });
        }
        if source.is_macro_call(token) || handed_over || source.is_imported_alone(token) {
            let macros = scopes
                .macros_at(krate, token)
                .into_iter()
                .chain(scopes.macros(scope.0, name).filter(|_| scope.0 != krate));
            macros.for_each(|id| self.expand(id, scope));
        }
        if may_be_member {
            Form::ALL.into_iter().for_each(|form| self.call(scope.0, (name, form)));
        } else if source.is_method_call(token) {
            forms(source, token).iter().for_each(|&form| self.call(scope.0, (name, form)));
        } else if matches!(name, "write" | "writeln") && source.is_macro_call(token) {
            self.call(scope.0, ("write_fmt", Form::WithArguments));
        }
    }

    fn name(&mut self, scope: Scope, name: &str) {
        let mut trail = Trail::default();
        let targets = self.scopes.lookup(scope, name, &|_| true, &mut trail);
        self.reach(&targets, trail, scope);
    }

    fn names(&mut self, wanted: impl Fn(Scope, &str) -> bool) {
        for (scope, name) in
            self.scopes.names().filter(|&(scope, name)| wanted(scope, name)).collect_vec()
        {
            self.name(scope, name);
        }
    }

    fn reach(&mut self, targets: &[Target], trail: Trail, scope: Scope) {
        self.waking.extend(trail.through);
        for id in targets.iter().filter_map(|&target| self.scopes.needed_for(target)) {
            self.waking.push(id);
            if matches!(self.scopes.pieces[id].role, Role::Macro(_)) {
                self.expand(id, scope);
            }
        }
    }

    fn expand(&mut self, id: Id, scope: Scope) {
        if self.expanded.insert((id, scope)) {
            self.waking.push(id);
            let piece = &self.scopes.pieces[id];
            piece.tokens.clone().for_each(|token| self.read(piece.krate, token, scope));
        }
    }

    fn call(&mut self, krate: usize, method: (&'a str, Form)) {
        if self.called[krate].insert(method) {
            self.scopes.crates[krate]
                .dependencies
                .values()
                .for_each(|&below| self.call(below, method));
        }
    }
}

/// The forms that a method call may have. A turbofish or a macro's fragment leaves that open.
fn forms(source: &Source, method: usize) -> &'static [Form] {
    match (source.next(method), source.next(method + 1)) {
        ("(", ")") => &[Form::Bare],
        ("(", first) if first != "$" => &[Form::WithArguments],
        _ => &[Form::Bare, Form::WithArguments],
    }
}
