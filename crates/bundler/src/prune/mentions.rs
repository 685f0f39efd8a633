//! Reads the tokens of a live piece, and finds the pieces and the member calls that they mention.
//!
//! ```text
//! fn show(point: &geometry::Point) {     // Mentions the module `geometry` and the type `Point`.
//!     point.norm();                      // Calls a `norm` without arguments, of whatever type.
//!     println!("{LIMIT}");               // Mentions the constant `LIMIT`.
//!     trace!();                          // Mentions the macro, and all that its body mentions.
//! }
//! ```
//!
//! A piece that is mentioned is alive. A call only meets a need: see `needs`.

use super::code::{Code, Module};
use super::names::{Macros, Paths, Resolution, Target};
use super::pieces::{Call, CallForm, PieceId, Role};
use crate::syntax::{Kind, Source, is_standard_macro};
use itertools::Itertools;
use std::collections::HashSet;

pub struct Mentions<'a> {
    code: &'a Code<'a>,
    paths: &'a Paths<'a>,
    macros: Macros<'a>,
    /// The pieces that the piece being read has mentioned so far.
    mentioned: Vec<PieceId>,
    /// For each crate, the calls in the live code of that crate and of all that depend on it.
    calls: Vec<HashSet<Call<'a>>>,
    /// The macros whose bodies have been read, each with the module that called it.
    macros_read: HashSet<(PieceId, Module)>,
}

/// A token of a crate, and the module in which its names are looked up. That is the module around the
/// token, except in the body of a macro, where it is the caller's.
#[derive(Clone, Copy)]
struct Place {
    krate: usize,
    token: usize,
    scope: Module,
}

impl<'a> Mentions<'a> {
    pub fn new(code: &'a Code<'a>, paths: &'a Paths<'a>) -> Self {
        Mentions {
            code,
            paths,
            macros: Macros::new(code),
            mentioned: Vec::new(),
            calls: vec![HashSet::new(); code.crates.len()],
            macros_read: HashSet::new(),
        }
    }

    /// The pieces that this one mentions. The pieces within it are not read: they may still go.
    pub fn read_piece(&mut self, id: PieceId) -> Vec<PieceId> {
        let krate = self.code.pieces[id].krate;
        for token in self.code.pieces[id].tokens.clone() {
            if self.code.owner(krate, token) == id {
                self.read_token(Place { krate, token, scope: self.code.module_at(krate, token) });
            }
        }
        std::mem::take(&mut self.mentioned)
    }

    /// Whether any code that has been read makes this call, and could mean a member of `krate`.
    pub fn has_seen_call(&self, krate: usize, call: Call) -> bool {
        self.calls[krate].contains(&call)
    }

    fn read_token(&mut self, place: Place) {
        let Place { krate, token, scope } = place;
        let source = &self.code.sources[krate];
        if source.is(token, Kind::Word) {
            self.read_word(place);
        } else if source.is(token, Kind::Literal) {
            for name in names_in_format_string(source.at(token)) {
                self.mention_name(scope, name);
            }
        } else if matches!(source.at(token), "*" | "$") && source.enclosing_macro(token).is_some() {
            self.read_wildcard_in_macro(place);
        }
    }

    /// One word may be a path, the name of a macro and the name of a member all at once.
    fn read_word(&mut self, place: Place) {
        let Place { krate, token, scope } = place;
        let source = &self.code.sources[krate];
        let is_macro_argument = self.is_given_to_custom_macro(place);
        // In a macro's body, `fn next` may turn out to override a trait's `next`.
        let may_override =
            source.previous(token) == "fn" && source.enclosing_macro(token).is_some();
        let mut may_be_any_member = is_macro_argument || may_override;

        if source.may_name_item(token) {
            let resolution = self.paths.resolve(krate, token, scope);
            may_be_any_member |= may_be_path_to_member(source, token, &resolution.targets);
            self.mention_resolved(resolution, scope);
        }
        if source.follows_fragment(token) {
            self.read_name_in_unknown_module(place);
        }
        if source.is_macro_call(token) || is_macro_argument || source.is_imported_alone(token) {
            self.read_macro_name(place);
        }

        let name = source.name(token);
        if self.code.crates[krate].is_io_util && is_call_of_std(source, token) {
            return;
        }
        if may_be_any_member {
            self.note_calls(scope.krate, name, &CallForm::ALL);
        } else if source.is_method_call(token) {
            self.note_calls(scope.krate, name, forms_of_method_call(source, token));
        } else if matches!(name, "write" | "writeln") && source.is_macro_call(token) {
            // `write!(out, "..")` stands for `out.write_fmt(..)`.
            self.note_calls(scope.krate, "write_fmt", &[CallForm::WithArguments]);
        }
    }

    /// `apply!(norm)` may make a path, a method or a macro of `norm`. `println!("{}", norm)` cannot.
    fn is_given_to_custom_macro(&self, Place { krate, token, .. }: Place) -> bool {
        self.code.sources[krate].macros_around(token).any(|name| {
            !is_standard_macro(name) || self.macros.visible_in(krate, name).next().is_some()
        })
    }

    /// In a macro's body, `shapes::*` and `shapes::$name` may stand for anything in `shapes`.
    fn read_wildcard_in_macro(&mut self, Place { krate, token, scope }: Place) {
        let Some(previous) = self.code.sources[krate].previous_segment(token) else {
            return;
        };
        let targets = self.paths.resolve(krate, previous, scope).targets;
        let named = targets.into_iter().filter_map(Target::module);
        let modules = named.flat_map(|module| self.paths.with_globs(module)).collect_vec();
        self.mention_names_where(|module, _| modules.contains(&module));
    }

    /// In a macro's body, `$module::name` may be any `name` of the caller's crate, of the macro's
    /// crate, or of what the macro's crate depends on.
    fn read_name_in_unknown_module(&mut self, Place { krate, token, scope }: Place) {
        let code = self.code;
        let wanted = code.sources[krate].name(token);
        self.mention_names_where(|module, name| {
            name == wanted && (module.krate == scope.krate || code.depends_on(krate, module.krate))
        });
    }

    /// A bare `inner!()` in the body of a library's macro may also mean an `inner!` of the caller.
    fn read_macro_name(&mut self, Place { krate, token, scope }: Place) {
        let mut definitions = self.macros.called_at(krate, token);
        if scope.krate != krate {
            let name = self.code.sources[krate].name(token);
            definitions.extend(self.macros.visible_in(scope.krate, name));
        }
        for definition in definitions {
            self.mention_macro(definition, scope);
        }
    }

    fn mention_names_where(&mut self, is_wanted: impl Fn(Module, &str) -> bool) {
        for (module, name) in self.paths.bindings.all_names() {
            if is_wanted(module, name) {
                self.mention_name(module, name);
            }
        }
    }

    fn mention_name(&mut self, scope: Module, name: &str) {
        self.mention_resolved(self.paths.resolve_name(scope, name), scope);
    }

    fn mention_resolved(&mut self, resolution: Resolution, scope: Module) {
        self.mentioned.extend(resolution.route);
        for id in resolution.targets.into_iter().filter_map(|target| target.piece(self.code)) {
            match self.code.pieces[id].role {
                Role::MacroDefinition { .. } => self.mention_macro(id, scope),
                _ => self.mentioned.push(id),
            }
        }
    }

    /// Reads a macro's body once for each module that calls it, since its names mean what they do there.
    fn mention_macro(&mut self, id: PieceId, caller: Module) {
        if self.macros_read.insert((id, caller)) {
            self.mentioned.push(id);
            let piece = &self.code.pieces[id];
            for token in piece.tokens.clone() {
                self.read_token(Place { krate: piece.krate, token, scope: caller });
            }
        }
    }

    /// A call may mean a member of the calling crate, or of any crate below it.
    fn note_calls(&mut self, krate: usize, name: &'a str, forms: &[CallForm]) {
        for &form in forms {
            if self.calls[krate].insert(Call { name, form }) {
                for &dependency in self.code.crates[krate].dependencies.values() {
                    self.note_calls(dependency, name, &[form]);
                }
            }
        }
    }
}

/// In io-util, `stdout.flush()`, `process::exit(0)` and `write!(unsent, ..)` are std's, and must not keep its own
/// methods of those names. It has nothing else that is called `stdout`, `process` or the like.
fn is_call_of_std(source: &Source, word: usize) -> bool {
    let receiver = if source.is_macro_call(word) { word + 3 } else { word.wrapping_sub(2) };
    ["io", "process", "stdout", "unsent"].contains(&source.at(receiver))
}

/// The last word of `Point::new` and of `T::new` may be a member. That of `geometry::origin` is
/// surely an item of a module, and so is that of any import.
fn may_be_path_to_member(source: &Source, word: usize, targets: &[Target]) -> bool {
    let is_item = |target: &Target| matches!(target, Target::Module(_) | Target::Item(_));
    let is_surely_item = source.previous_segment(word).is_some()
        && !targets.is_empty()
        && targets.iter().all(is_item);
    source.previous(word) == "::" && !is_surely_item && !source.is_imported(word)
}

/// `.name::<T>(..)` and a macro's `.name($($argument),*)` leave the form open.
fn forms_of_method_call(source: &Source, method: usize) -> &'static [CallForm] {
    match (source.next(method), source.next(method + 1)) {
        ("(", ")") => &[CallForm::NoArguments],
        ("(", first) if first != "$" => &[CallForm::WithArguments],
        _ => &[CallForm::NoArguments, CallForm::WithArguments],
    }
}

/// The words between braces, among them the `MOD` of `"{MOD}"` and the `WIDTH` of `"{:0WIDTH$}"`.
fn names_in_format_string(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(|word| word.trim_start_matches('0'))
}
