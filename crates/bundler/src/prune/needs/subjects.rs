//! The subjects of an impl are the bundled types and traits without which it can never apply. Once
//! any of them goes, the impl can go.
//!
//! ```text
//! impl Shape for Point              // `Shape` and `Point`
//! impl From<Point> for Line         // `Point` and `Line`, since `From` is not bundled
//! impl<T> Shape for Vec<T>          // `Shape`
//! impl Shape for Dot                // `Shape` and `Point`, given `type Dot = Point;`
//! ```
//!
//! `Keep::Likely` also counts the arguments of the type in a trait impl, which is a guess: see
//! [`Rules::subjects`].

use super::Rules;
use crate::prune::code::Module;
use crate::prune::names::Target;
use crate::prune::pieces::{Header, PieceId, Role};
use itertools::Itertools;
use std::ops::Range;

/// Aliases may be circular in code that is switched off, and no real chain of them is this long.
const MAX_ALIAS_DEPTH: usize = 8;

impl Rules<'_> {
    /// The subjects of the impl `id`, which has this header.
    pub fn subjects(&self, id: PieceId, header: &Header) -> Vec<PieceId> {
        let module = self.code.module_around(id);
        let parameters = header.parameters.iter().map(String::as_str).collect_vec();

        let mut of_trait = self.types_named(module, header.trait_.clone(), &parameters, 0);
        // `Metres` is no subject of `impl Measure<Metres> for Line`: the compiler may infer it from
        // this very impl, so that no other code names it.
        let is_trait = |&id: &PieceId| matches!(self.code.pieces[id].role, Role::Trait { .. });
        if of_trait.first().is_some_and(is_trait) {
            of_trait.truncate(1);
        }

        let mut of_type = self.types_named(module, header.target.clone(), &parameters, 0);
        // The same goes for the `Edge` of `impl Graph<Edge>`, in a call of `Graph::new()`. That is
        // rare for `impl Shape for Graph<Edge>`, so there `Keep::Likely` takes `Edge` as a subject.
        if header.trait_.is_empty() || !self.keep.guesses() {
            of_type.truncate(1);
        }
        [of_trait, of_type].concat()
    }

    /// Whether a word names one bundled type or trait.
    pub fn is_bundled_type(&self, module: Module, word: usize) -> bool {
        self.types_named(module, word..word + 1, &[], 0).len() == 1
    }

    /// The bundled types and traits that these tokens of a module surely name, from left to right.
    /// `parameters` are the generic parameters in scope, which hide any type of the same name.
    fn types_named(
        &self,
        module: Module,
        tokens: Range<usize>,
        parameters: &[&str],
        alias_depth: usize,
    ) -> Vec<PieceId> {
        let source = &self.code.sources[module.krate];
        let mut types = Vec::new();
        for word in source.words(tokens) {
            if parameters.contains(&source.at(word)) {
                continue;
            }
            let targets = self.paths.resolve(module.krate, word, module).targets;
            let Ok(Target::Item(id)) = targets.into_iter().all_equal_value() else { continue };
            match &self.code.pieces[id].role {
                Role::Type | Role::Trait { .. } => types.push(id),
                Role::Alias { meaning } if alias_depth < MAX_ALIAS_DEPTH => {
                    types.extend(self.types_behind_alias(id, meaning.clone(), alias_depth + 1));
                }
                _ => {}
            }
        }
        types
    }

    /// For `type Grid<T> = Matrix<T>;` that is `Matrix`. Every word before the `=` is taken for a
    /// parameter.
    fn types_behind_alias(
        &self,
        alias: PieceId,
        meaning: Range<usize>,
        alias_depth: usize,
    ) -> Vec<PieceId> {
        let piece = &self.code.pieces[alias];
        let source = &self.code.sources[piece.krate];
        let head = source.words(piece.tokens.start..meaning.start);
        let parameters = head.map(|word| source.at(word)).collect_vec();
        self.types_named(self.code.module_around(alias), meaning, &parameters, alias_depth)
    }
}
