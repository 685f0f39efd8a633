//! All crates with their tokens and pieces, and where each token lies.
//!
//! ```text
//! mod geometry { impl Point { fn norm(&self) { sqrt() } } }
//! ```
//!
//! The token `sqrt` lies in the [`Module`] `geometry`. Its owner is the piece `fn norm`, which is the
//! innermost of the four pieces around it: the root, the module, the impl and the method.

use super::pieces::{Piece, PieceId};
use crate::input::Crate;
use crate::syntax::Source;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Module {
    pub krate: usize,
    /// The token that opens its body. A crate's root has none.
    pub brace: Option<usize>,
}

impl Module {
    pub fn root(krate: usize) -> Self {
        Module { krate, brace: None }
    }
}

pub struct Code<'a> {
    pub crates: &'a [Crate],
    /// The tokens of each crate.
    pub sources: &'a [Source<'a>],
    pub pieces: &'a [Piece],
    /// For each crate, the innermost piece around each token.
    owners: Vec<Vec<PieceId>>,
}

impl<'a> Code<'a> {
    pub fn new(crates: &'a [Crate], sources: &'a [Source<'a>], pieces: &'a [Piece]) -> Self {
        let mut owners: Vec<_> = sources.iter().map(|source| vec![0; source.all().len()]).collect();
        // An inner piece comes after the piece around it, and so overwrites it.
        for (id, piece) in pieces.iter().enumerate() {
            owners[piece.krate][piece.tokens.clone()].fill(id);
        }
        Code { crates, sources, pieces, owners }
    }

    /// The piece that is all of a crate, which is the first of its pieces.
    pub fn root(&self, krate: usize) -> PieceId {
        self.pieces.partition_point(|piece| piece.krate < krate)
    }

    pub fn is_root(&self, id: PieceId) -> bool {
        self.pieces[id].parent == id
    }

    /// The innermost piece around a token.
    pub fn owner(&self, krate: usize, token: usize) -> PieceId {
        self.owners[krate][token]
    }

    /// The innermost module around a token.
    pub fn module_at(&self, krate: usize, token: usize) -> Module {
        Module { krate, brace: self.sources[krate].modules(token).next() }
    }

    /// The module that a piece is an item of.
    pub fn module_around(&self, id: PieceId) -> Module {
        let piece = &self.pieces[id];
        if self.is_root(id) {
            Module::root(piece.krate)
        } else {
            self.module_at(piece.krate, piece.tokens.start)
        }
    }

    /// The piece that is this module. For a module within a function, it is that function.
    pub fn piece_of(&self, module: Module) -> PieceId {
        match module.brace {
            Some(brace) => self.owner(module.krate, brace),
            None => self.root(module.krate),
        }
    }

    /// Whether `user` is `krate` itself, or depends on it at any depth.
    pub fn depends_on(&self, user: usize, krate: usize) -> bool {
        let mut dependencies = self.crates[user].dependencies.values();
        user == krate || dependencies.any(|&dependency| self.depends_on(dependency, krate))
    }
}
