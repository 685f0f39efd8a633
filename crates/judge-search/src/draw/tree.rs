//! The forms of a tree, or of a graph's spanning tree.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tree {
    Path,
    /// The same path, with its edges listed from the far end.
    ReversedPath,
    ShuffledPath,
    Star,
    /// A path with a leaf at each vertex.
    Caterpillar,
    Binary,
    /// Each vertex hangs from one of the few before it.
    Deep,
    Random,
    /// Two paths that meet at the root.
    TwoLegs,
    /// Stars whose edges all name the centre first, and last.
    FanOut,
    FanIn,
}

const DEEP_REACH: usize = 3;

impl Tree {
    /// One for a small input. Half of them are random.
    pub fn any(rng: &mut Rng) -> Self {
        use Tree::{Binary, Caterpillar, Deep, Path, ReversedPath, ShuffledPath, Star};
        let shaped = [Path, ReversedPath, ShuffledPath, Star, Caterpillar, Binary, Deep];
        if rng.bool() { Tree::Random } else { shaped[rng.usize(..shaped.len())] }
    }

    pub fn name(self) -> &'static str {
        match self {
            Tree::Path => "a path",
            Tree::ReversedPath => "a path in reverse",
            Tree::ShuffledPath => "a shuffled path",
            Tree::Star | Tree::FanOut | Tree::FanIn => "a star",
            Tree::Caterpillar => "a caterpillar",
            Tree::Binary => "a binary tree",
            Tree::Deep => "a deep tree",
            Tree::Random => "a random tree",
            Tree::TwoLegs => "two paths from the root",
        }
    }

    /// Vertices count from 0, which is the root. A parent is always less than its child.
    pub fn parent(self, child: usize, rng: &mut Rng) -> usize {
        match self {
            Tree::Path | Tree::ReversedPath | Tree::ShuffledPath => child - 1,
            Tree::Star | Tree::FanOut | Tree::FanIn => 0,
            Tree::Caterpillar => (child - 1) / 2 * 2,
            Tree::Binary => (child - 1) / 2,
            Tree::Deep => child - 1 - rng.usize(..child.min(DEEP_REACH)),
            Tree::Random => rng.usize(..child),
            Tree::TwoLegs => child.saturating_sub(2),
        }
    }

    /// So many edges, each from its lesser vertex to its greater.
    pub fn edges(self, count: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
        if self == Tree::FanIn {
            return (0..count).map(|leaf| (leaf, count)).collect();
        }
        let mut edges = Vec::from_iter((1..=count).map(|child| (self.parent(child, rng), child)));
        if self == Tree::ReversedPath {
            edges.reverse();
        }
        edges
    }

    /// What it is where its vertices have to be numbered from the root down.
    pub fn in_order(self) -> Self {
        match self {
            Tree::ShuffledPath => Tree::Path,
            Tree::FanIn => Tree::FanOut,
            other => other,
        }
    }

    /// Whether the order of its vertices and edges is the point of it.
    pub fn keeps_its_order(self) -> bool {
        !matches!(self, Tree::ShuffledPath | Tree::Star | Tree::Deep | Tree::Random)
    }
}
