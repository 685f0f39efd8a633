//! What a path stands for, across modules, imports and crates.
//!
//! It is generous: it ignores shadowing and most privacy, and counts an import within a function as one
//! of the function's module.

use super::pieces::{Id, Piece, Role};
use crate::input::Crate;
use crate::syntax::{Kind, Source};
use std::collections::HashMap;

/// A module: a crate, and in its text an opening brace unless it is the root.
pub type Scope = (usize, Option<usize>);

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Module(Scope),
    Piece(Id),
    /// A variant or an associated item of one of our types.
    Part,
    /// Something imported that we have no source of.
    Foreign,
}

#[derive(Clone, Copy)]
enum Binding {
    Is(Target),
    /// The last token of an imported path.
    Import(usize),
}

pub struct Scopes<'a> {
    pub crates: &'a [Crate],
    pub sources: &'a [Source<'a>],
    pub pieces: &'a [Piece],
    /// The `macro_rules!` of each name. They go by name alone, as their scope is textual.
    macros: HashMap<&'a str, Vec<Id>>,
    /// For each crate, the innermost piece around each token.
    pub owners: Vec<Vec<Id>>,
    roots: Vec<Id>,
    bindings: HashMap<Scope, HashMap<String, Vec<Binding>>>,
    globs: HashMap<Scope, Vec<Scope>>,
    /// The crates that each crate can name from any of its modules.
    externs: Vec<HashMap<&'a str, usize>>,
}

/// One search for the meaning of a path.
#[derive(Default)]
pub struct Trail {
    /// The imports and modules that the path goes through.
    pub through: Vec<Id>,
    /// The imports being followed, to stop at a circle.
    open: Vec<(Scope, usize)>,
}

impl<'a> Scopes<'a> {
    pub fn new(crates: &'a [Crate], sources: &'a [Source<'a>], pieces: &'a [Piece]) -> Self {
        let externs = |krate: &'a Crate| {
            krate.dependencies.iter().map(|(alias, &index)| (alias.as_str(), index)).collect()
        };
        let mut scopes = Scopes {
            crates,
            sources,
            pieces,
            macros: HashMap::new(),
            owners: sources.iter().map(|source| vec![0; source.all().len()]).collect(),
            roots: (0..pieces.len()).filter(|&id| pieces[id].parent == id).collect(),
            bindings: HashMap::new(),
            globs: HashMap::new(),
            externs: crates.iter().map(externs).collect(),
        };
        for (id, piece) in pieces.iter().enumerate() {
            scopes.owners[piece.krate][piece.tokens.clone()].fill(id);
            if let (Role::Macro(_), Some(name)) = (&piece.role, &piece.name) {
                scopes.macros.entry(name).or_default().push(id);
            }
        }
        (0..pieces.len()).for_each(|id| scopes.bind_piece(id));
        let mut globs = Vec::new();
        for (krate, source) in sources.iter().enumerate() {
            source.all().for_each(|token| scopes.bind_token(krate, token, &mut globs));
        }
        // A glob's path may itself start with a name from a glob, so this goes on while any is new.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(krate, star) in &globs {
                let scope = scopes.scope(krate, star);
                let modules = scopes.resolve(krate, star, scope, &mut Trail::default());
                let known = scopes.globs.entry(scope).or_default();
                for module in modules.into_iter().filter_map(Target::module) {
                    if !known.contains(&module) {
                        known.push(module);
                        has_grown = true;
                    }
                }
            }
        }
        scopes
    }

    fn bind(&mut self, scope: Scope, name: &str, binding: Binding) {
        self.bindings.entry(scope).or_default().entry(name.into()).or_default().push(binding);
    }

    fn bind_piece(&mut self, id: Id) {
        let (piece, binding) = (&self.pieces[id], Binding::Is(Target::Piece(id)));
        if let Some(name) = piece.name.as_deref().filter(|_| !matches!(piece.role, Role::Member(_)))
        {
            self.bind(self.scope_of(id), name, binding);
            if self.is_exported(id) {
                self.bind((piece.krate, None), name, binding);
            }
        }
    }

    /// Modules and imports are found among the tokens, so that those in functions count too.
    fn bind_token(&mut self, krate: usize, token: usize, globs: &mut Vec<(usize, usize)>) {
        let source = &self.sources[krate];
        let (word, renamed) =
            (source.name(token), source.renaming(token).map(|it| source.name(it)));
        let (name, binding) = if let Some(open) = source.inline_module(token) {
            (source.name(token + 1), Binding::Is(Target::Module((krate, Some(open)))))
        } else if source.names_extern_crate(token) {
            let target = if word == "self" { Some(&krate) } else { self.externs[krate].get(word) };
            let Some(&target) = target else { return };
            self.externs[krate].insert(renamed.unwrap_or(word), target);
            (renamed.unwrap_or(word), Binding::Is(Target::Module((target, None))))
        } else if !source.ends_import(token) {
            return;
        } else if word == "*" {
            return globs.push((krate, token));
        } else if source.is(token, Kind::Word) && source.enclosing_macro(token).is_none() {
            let named = source.previous_segment(token).filter(|_| word == "self").unwrap_or(token);
            (renamed.unwrap_or(source.name(named)), Binding::Import(token))
        } else {
            return;
        };
        self.bind(self.scope(krate, token), name, binding);
    }

    /// Whether `krate` is `user`, or is among what that depends on.
    pub fn uses(&self, user: usize, krate: usize) -> bool {
        user == krate
            || self.crates[user].dependencies.values().any(|&below| self.uses(below, krate))
    }

    /// The macros that a bare name may call in a crate: its own, and those exported to it.
    pub fn macros(&self, krate: usize, name: &str) -> impl Iterator<Item = Id> {
        self.macros.get(name).into_iter().flatten().copied().filter(move |&id| {
            let home = self.pieces[id].krate;
            home == krate || self.is_exported(id) && self.uses(krate, home)
        })
    }

    /// The macros that a word may call. Outside a definition, that is the last one of its name before
    /// it in its own module, if that is sure to be there.
    pub fn macros_at(&self, krate: usize, word: usize) -> Vec<Id> {
        let (source, scope) = (&self.sources[krate], self.scope(krate, word));
        let all = Vec::from_iter(self.macros(krate, source.name(word)));
        let is_before =
            |&&id: &&Id| self.scope_of(id) == scope && self.pieces[id].tokens.start <= word;
        let is_sure = |&&id: &&Id| {
            let is_plain = matches!(self.pieces[id].role, Role::Macro(it) if source.attribute(it, "cfg").is_none());
            is_plain
                && source.enclosing_macro(word).is_none()
                && source.previous_segment(word).is_none()
        };
        all.iter().rfind(is_before).filter(is_sure).map_or(all.clone(), |&id| vec![id])
    }

    fn is_exported(&self, id: Id) -> bool {
        let piece = &self.pieces[id];
        matches!(piece.role, Role::Macro(start) if self.sources[piece.krate].is_exported(start))
    }

    pub fn root(&self, krate: usize) -> Id {
        self.roots[krate]
    }

    pub fn scope(&self, krate: usize, token: usize) -> Scope {
        (krate, self.sources[krate].modules(token).next())
    }

    pub fn scope_of(&self, id: Id) -> Scope {
        let piece = &self.pieces[id];
        if piece.parent == id {
            (piece.krate, None)
        } else {
            self.scope(piece.krate, piece.tokens.start)
        }
    }

    /// The piece that is, or holds, a module.
    pub fn piece_of(&self, (krate, open): Scope) -> Id {
        open.map_or(self.root(krate), |open| self.owners[krate][open])
    }

    /// Every name that is defined or imported, with its module.
    pub fn names(&self) -> impl Iterator<Item = (Scope, &str)> {
        self.bindings
            .iter()
            .flat_map(|(&scope, names)| names.keys().map(move |name| (scope, name.as_str())))
    }

    /// What the path that ends at a token of `krate` may mean in `scope`. The two differ for the
    /// body of a macro, whose names are looked up where it is called.
    pub fn resolve(
        &self,
        krate: usize,
        token: usize,
        scope: Scope,
        trail: &mut Trail,
    ) -> Vec<Target> {
        let source = &self.sources[krate];
        let word = source.name(token);
        // A function or a macro may share its name with a module. What follows tells them apart.
        let (leads, calls) = (source.leads_path(token), source.is_macro_call(token));
        let fits = |target: &Target| match *target {
            Target::Module(_) => leads || source.is_imported(token),
            Target::Piece(id) => match self.pieces[id].role {
                Role::Value => !leads && !calls,
                Role::Macro(_) => calls || !leads && source.is_imported(token),
                _ => true,
            },
            _ => true,
        };
        let step = |from: Scope, trail: &mut Trail| match word {
            "self" | "*" => vec![Target::Module(from)],
            "super" => Vec::from_iter(from.1.map(|open| Target::Module(self.scope(from.0, open)))),
            _ => self.lookup(from, word, &fits, trail),
        };
        let mut targets = Vec::new();
        if let Some(previous) = source.previous_segment(token) {
            for target in self.resolve(krate, previous, scope, trail) {
                trail.through.extend(self.needed_for(target));
                match target {
                    Target::Module(module) => targets.extend(step(module, trail)),
                    Target::Foreign => targets.push(target),
                    _ => targets.push(Target::Part),
                }
            }
        } else if word == "crate" {
            let owner = if source.previous(token) == "$" { krate } else { scope.0 };
            targets.push(Target::Module((owner, None)));
        } else {
            targets = step(scope, trail);
            targets.extend(
                self.externs[scope.0]
                    .get(word)
                    .map(|&other| Target::Module((other, None)))
                    .filter(fits),
            );
        }
        targets
    }

    /// What a name may mean in a module, or in any that it imports with a glob.
    pub fn lookup(
        &self,
        scope: Scope,
        name: &str,
        fits: &dyn Fn(&Target) -> bool,
        trail: &mut Trail,
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        for module in self.with_globs(scope) {
            for &binding in
                self.bindings.get(&module).and_then(|names| names.get(name)).into_iter().flatten()
            {
                let (known, steps) = (targets.len(), trail.through.len());
                match binding {
                    Binding::Is(target) => targets.extend(Some(target).filter(fits)),
                    Binding::Import(leaf) if self.sees(scope, module, leaf) => {
                        targets.extend(self.follow(module, leaf, trail).into_iter().filter(fits));
                    }
                    Binding::Import(_) => {}
                }
                if targets.len() == known {
                    trail.through.truncate(steps);
                }
            }
        }
        targets
    }

    /// Whether an import in `module` is public, or `scope` lies within that module.
    fn sees(&self, scope: Scope, module: Scope, leaf: usize) -> bool {
        let source = &self.sources[module.0];
        let holds = |open| scope.1.is_some_and(|inner| (open..source.end(open)).contains(&inner));
        source.is_reexported(leaf) || scope.0 == module.0 && module.1.is_none_or(holds)
    }

    pub fn with_globs(&self, scope: Scope) -> Vec<Scope> {
        let (mut modules, mut done) = (vec![scope], 0);
        while let Some(module) = modules.get(done) {
            for &more in self.globs.get(module).into_iter().flatten() {
                modules.extend((!modules.contains(&more)).then_some(more));
            }
            done += 1;
        }
        modules
    }

    fn follow(&self, scope: Scope, leaf: usize, trail: &mut Trail) -> Vec<Target> {
        if trail.open.contains(&(scope, leaf)) {
            return Vec::new();
        }
        let piece = self.owners[scope.0][leaf];
        // An import within a function is no reason to keep that function.
        trail.through.extend(matches!(self.pieces[piece].role, Role::Import(_)).then_some(piece));
        trail.open.push((scope, leaf));
        let found = self.resolve(scope.0, leaf, scope, trail);
        trail.open.pop();
        if found.is_empty() { vec![Target::Foreign] } else { found }
    }

    /// The piece without which a target would not exist.
    pub fn needed_for(&self, target: Target) -> Option<Id> {
        match target {
            Target::Module(scope) => Some(self.piece_of(scope)),
            Target::Piece(id) => Some(id),
            _ => None,
        }
    }
}

impl Target {
    pub fn module(self) -> Option<Scope> {
        if let Target::Module(scope) = self { Some(scope) } else { None }
    }
}
