//! Follows a path, segment by segment, to what it stands for.
//!
//! ```text
//! mod shapes { pub struct Point; }
//! pub mod prelude { pub use crate::shapes::Point; }
//! fn f(_: prelude::Point) {}
//! ```
//!
//! The target of `prelude::Point` is the struct. Its route is `mod prelude`, the `pub use` and
//! `mod shapes`, all of which have to stay for the path to work.

use super::bindings::{Binding, Bindings, Target};
use crate::prune::code::{Code, Module};
use crate::prune::pieces::{PieceId, Role};
use crate::syntax::Source;
use std::collections::HashMap;

pub struct Paths<'a> {
    code: &'a Code<'a>,
    pub bindings: Bindings<'a>,
    /// For each module, the modules that it imports with `::*`.
    globbed: HashMap<Module, Vec<Module>>,
}

pub struct Resolution {
    /// All that the path may mean. There is none for a local variable, or for a name such as `Vec`.
    pub targets: Vec<Target>,
    /// The modules, imports and types that the path goes through.
    pub route: Vec<PieceId>,
}

/// The state of one resolution.
#[derive(Default)]
struct Walk {
    route: Vec<PieceId>,
    /// The module and the last token of each import that is being followed, to stop at a circle.
    open_imports: Vec<(Module, usize)>,
}

/// What the tokens around a word show it to be. This tells namesakes apart, since a module, a
/// function and a macro may all be called `parse`.
#[derive(Clone, Copy)]
enum Usage {
    /// `parse::number`
    Qualifier,
    /// `parse!(..)`
    MacroCall,
    /// `parse(..)`, or any other end of a path in code.
    Plain,
    /// `use parse;` imports all three. A name that comes without its tokens may be any of them too.
    Any,
}

impl Usage {
    fn of(source: &Source, word: usize) -> Self {
        if source.leads_path(word) {
            Usage::Qualifier
        } else if source.is_macro_call(word) {
            Usage::MacroCall
        } else if source.is_imported(word) {
            Usage::Any
        } else {
            Usage::Plain
        }
    }

    fn admits(self, target: Target, code: &Code) -> bool {
        match target {
            Target::Module(_) => matches!(self, Usage::Qualifier | Usage::Any),
            Target::Item(id) => match code.pieces[id].role {
                Role::Value => matches!(self, Usage::Plain | Usage::Any),
                Role::MacroDefinition { .. } => matches!(self, Usage::MacroCall | Usage::Any),
                _ => true,
            },
            Target::Associated | Target::Foreign => true,
        }
    }
}

impl<'a> Paths<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        let mut paths = Paths { code, bindings: Bindings::collect(code), globbed: HashMap::new() };
        // In `use a::*; use b::*;` the module `b` may come from `a`, so one pass may not be enough.
        while paths.resolve_globs() {}
        paths
    }

    /// Goes through all globs once, and says whether any led to a new module.
    fn resolve_globs(&mut self) -> bool {
        let mut has_grown = false;
        for glob in &self.bindings.globs {
            let targets = self.resolve(glob.importer.krate, glob.star, glob.importer).targets;
            let known = self.globbed.entry(glob.importer).or_default();
            for module in targets.into_iter().filter_map(Target::module) {
                if !known.contains(&module) {
                    known.push(module);
                    has_grown = true;
                }
            }
        }
        has_grown
    }

    /// What the path that ends at a token of `krate` may mean in `scope`. The scope is in another
    /// crate if the token is in the body of a macro that is called from there.
    pub fn resolve(&self, krate: usize, token: usize, scope: Module) -> Resolution {
        let mut walk = Walk::default();
        let targets = self.walk_path(krate, token, scope, &mut walk);
        Resolution { targets, route: walk.route }
    }

    /// What a name that is no token, such as one in a format string, may mean in `scope`.
    pub fn resolve_name(&self, scope: Module, name: &str) -> Resolution {
        let mut walk = Walk::default();
        let targets = self.look_up(scope, name, Usage::Any, &mut walk);
        Resolution { targets, route: walk.route }
    }

    /// A module, the modules that it imports with `::*`, those that they import so, and so on.
    pub fn with_globs(&self, module: Module) -> Vec<Module> {
        let mut modules = vec![module];
        let mut visited = 0;
        while let Some(importer) = modules.get(visited) {
            for &imported in self.globbed.get(importer).into_iter().flatten() {
                if !modules.contains(&imported) {
                    modules.push(imported);
                }
            }
            visited += 1;
        }
        modules
    }

    /// Resolves `a::b::c` by resolving `a::b`, and looking for `c` in each result.
    fn walk_path(&self, krate: usize, token: usize, scope: Module, walk: &mut Walk) -> Vec<Target> {
        let source = &self.code.sources[krate];
        let Some(previous) = source.previous_segment(token) else {
            return self.walk_first_segment(krate, token, scope, walk);
        };
        let mut targets = Vec::new();
        for qualifier in self.walk_path(krate, previous, scope, walk) {
            walk.route.extend(qualifier.piece(self.code));
            match qualifier {
                Target::Module(module) => targets.extend(self.step(module, source, token, walk)),
                Target::Foreign => targets.push(Target::Foreign),
                Target::Item(_) | Target::Associated => targets.push(Target::Associated),
            }
        }
        targets
    }

    /// Only the first segment can name a crate.
    fn walk_first_segment(
        &self,
        krate: usize,
        token: usize,
        scope: Module,
        walk: &mut Walk,
    ) -> Vec<Target> {
        let source = &self.code.sources[krate];
        let name = source.name(token);
        if name == "crate" {
            // In a macro's body, `$crate` is the macro's own crate, and `crate` is the caller's.
            let meant = if source.previous(token) == "$" { krate } else { scope.krate };
            return vec![Target::Module(Module::root(meant))];
        }
        let mut targets = self.step(scope, source, token, walk);
        if let Some(dependency) = self.bindings.extern_crate(scope.krate, name) {
            let root = Target::Module(Module::root(dependency));
            if Usage::of(source, token).admits(root, self.code) {
                targets.push(root);
            }
        }
        targets
    }

    /// Where one segment leads from a module.
    fn step(&self, from: Module, source: &Source, segment: usize, walk: &mut Walk) -> Vec<Target> {
        match source.name(segment) {
            "self" | "*" => vec![Target::Module(from)],
            "super" => match from.brace {
                Some(brace) => vec![Target::Module(self.code.module_at(from.krate, brace))],
                None => Vec::new(),
            },
            name => self.look_up(from, name, Usage::of(source, segment), walk),
        }
    }

    /// What a name may mean in a module, or in any that it imports with a glob.
    fn look_up(&self, scope: Module, name: &str, usage: Usage, walk: &mut Walk) -> Vec<Target> {
        let mut targets = Vec::new();
        for module in self.with_globs(scope) {
            for &binding in self.bindings.of(module, name) {
                let route_length = walk.route.len();
                let mut found = match binding {
                    Binding::Defined(target) => vec![target],
                    Binding::Imported { leaf } if self.sees_import(scope, module, leaf) => {
                        self.follow_import(module, leaf, walk)
                    }
                    Binding::Imported { .. } => Vec::new(),
                };
                found.retain(|&target| usage.admits(target, self.code));
                if found.is_empty() {
                    // An import that leads only to a namesake is no part of the route.
                    walk.route.truncate(route_length);
                }
                targets.extend(found);
            }
        }
        targets
    }

    /// A `pub use` is seen from everywhere, and a plain `use` only from within its module.
    fn sees_import(&self, viewer: Module, importer: Module, leaf: usize) -> bool {
        let source = &self.code.sources[importer.krate];
        let is_within = match (importer.brace, viewer.brace) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(outer), Some(inner)) => (outer..source.end(outer)).contains(&inner),
        };
        source.is_reexported(leaf) || viewer.krate == importer.krate && is_within
    }

    fn follow_import(&self, importer: Module, leaf: usize, walk: &mut Walk) -> Vec<Target> {
        if walk.open_imports.contains(&(importer, leaf)) {
            return Vec::new();
        }
        // An import within a function is owned by that function, and is no reason to keep it.
        let owner = self.code.owner(importer.krate, leaf);
        if matches!(self.code.pieces[owner].role, Role::Import { .. }) {
            walk.route.push(owner);
        }
        walk.open_imports.push((importer, leaf));
        let targets = self.walk_path(importer.krate, leaf, importer, walk);
        walk.open_imports.pop();
        if targets.is_empty() { vec![Target::Foreign] } else { targets }
    }
}
