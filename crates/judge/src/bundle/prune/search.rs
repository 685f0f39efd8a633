//! Wakes all that the solution leads to.

use super::needs::Need;
use super::pieces::{Id, Role};
use super::scopes::{Scope, Scopes, Target, Trail};
use crate::bundle::crates::SOLUTION;
use crate::bundle::syntax::{Kind, STANDARD_MACROS, among, before};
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
                && need.method.is_none_or(|name| called.contains(name))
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
    called: Vec<HashSet<&'a str>>,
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
        } else if among("* $", source.at(token)) && source.enclosing_macro(token).is_some() {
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
        let (name, previous, next) =
            (source.name(token), source.at(before(token, 1)), source.at(token + 1));
        // Any but a standard macro can make anything of a word that it is given.
        let mut around = source.parents(token).filter_map(|open| source.macro_called(open));
        let handed_over = around.any(|called| {
            !among(STANDARD_MACROS, called) || scopes.macros(krate, called).next().is_some()
        });
        let overrides = previous == "fn" && source.enclosing_macro(token).is_some();
        let mut is_method = handed_over || overrides || previous == "." && among("( :: $", next);

        if !among(". fn mod", previous) && (previous != "$" || name == "crate") {
            let mut trail = Trail::default();
            let targets = scopes.resolve(krate, token, scope, &mut trail);
            // After a `::`, whatever is not surely an item of a module may be a method.
            let mut pieces = targets.iter().map(|&target| scopes.needed_for(target));
            let is_item = source.previous_segment(token).is_some()
                && !targets.is_empty()
                && pieces.all(|piece| piece.is_some());
            is_method |= previous == "::" && !is_item && !source.is_imported(token);
            self.reach(&targets, trail, scope);
        }
        if previous == "::"
            && source.at(before(token, 3)) == "$"
            && source.at(before(token, 2)) != "crate"
        {
            // `$module::name`: the module is most likely the macro's own or its caller's.
            self.names(|module, other| {
                other == name && (module.0 == scope.0 || scopes.uses(krate, module.0))
            });
        }
        if source.macro_called(token + 2).is_some()
            || handed_over
            || source.is_imported(token) && previous == "use" && next != "::"
        {
            let macros = scopes.macros(krate, name).chain(scopes.macros(scope.0, name));
            macros.for_each(|id| self.expand(id, scope));
        }
        if is_method {
            self.call(scope.0, name);
        } else if among("write writeln", name) && next == "!" {
            self.call(scope.0, "write_fmt");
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

    fn call(&mut self, krate: usize, method: &'a str) {
        if self.called[krate].insert(method) {
            self.scopes.crates[krate]
                .dependencies
                .values()
                .for_each(|&below| self.call(below, method));
        }
    }
}
