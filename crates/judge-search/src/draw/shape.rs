//! The one table of the shapes that break solutions.

use super::graph::Layout;
use super::pattern::Pattern;
use super::tree::Tree;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// What the values, letters and edges of a large input look like.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Shape {
    Equal,
    Falling,
    LastDiffers,
    Rising,
    Random,
    LeastInLists,
    Blocks,
    Primes,
    Least,
    WidestRanges,
    Alternating,
    ReversedBlocks,
    LoneAtHalf,
    MostDivisors,
    Extreme,
    FewDistinct,
    Periodic,
    /// Pairs `1 2 / 1 3 / 1 4`. As unions, they make a long chain of disjoint sets that are not balanced.
    FanOut,
    /// Pairs `2 1 / 3 1 / 4 1`, which do the same to sets that are joined the other way round.
    FanIn,
    /// A path with random queries, for a walk from one vertex to another.
    LongWalks,
    /// Two paths from the root with random queries, for a common ancestor that is found step by step.
    TwoLegs,
    /// See [`Pattern::Slope`]. It defeats a search of a table that forgets where it has been.
    Slope,
    /// See [`Layout::Hub`].
    Hub,
    /// See [`Layout::DenseCore`].
    DenseCore,
}

/// What an input has that some shapes are made for.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Features {
    /// Lines with two values of one range, such as `l r` or `u v`.
    pub has_pairs: bool,
    pub has_table: bool,
    pub has_tree: bool,
    /// The vertices and the edges of a graph that need not be a tree.
    pub graph: Option<(usize, usize)>,
    /// How many kinds of command there are.
    pub kinds: usize,
}

impl Features {
    /// The shapes that are made for them.
    pub fn shapes(self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if self.graph.is_some() {
            shapes.extend([Shape::Hub, Shape::DenseCore]);
        }
        if self.has_pairs && self.has_tree {
            shapes.extend([Shape::TwoLegs, Shape::LongWalks]);
        }
        if self.has_pairs {
            shapes.push(Shape::WidestRanges);
        }
        if self.has_pairs || self.has_tree || self.graph.is_some() {
            shapes.extend([Shape::FanOut, Shape::FanIn]);
        }
        if self.has_table {
            shapes.push(Shape::Slope);
        }
        shapes
    }
}

impl Shape {
    /// Those that suit any input, the likeliest to break a solution first.
    pub const GENERAL: [Shape; 17] = [
        Shape::Equal,
        Shape::Falling,
        Shape::LastDiffers,
        Shape::Rising,
        Shape::Random,
        Shape::LeastInLists,
        Shape::Blocks,
        Shape::Primes,
        Shape::Least,
        Shape::WidestRanges,
        Shape::Alternating,
        Shape::ReversedBlocks,
        Shape::LoneAtHalf,
        Shape::MostDivisors,
        Shape::Extreme,
        Shape::FewDistinct,
        Shape::Periodic,
    ];

    pub fn any(rng: &mut Rng) -> Self {
        Shape::GENERAL[rng.usize(..Shape::GENERAL.len())]
    }

    /// The pattern of lists and of the kinds of commands, that of a value that stands alone, such as a
    /// capacity, and the form of a tree.
    pub(super) fn patterns(self) -> (Pattern, Pattern, Tree) {
        use Pattern::{Alternating, Blocks, Composite, Extreme, Falling, Few, LastDiffers, Least};
        use Pattern::{Middle, Most, Periodic, Prime, Random, Rising, Widest};
        match self {
            Shape::Equal => (Most, Most, Tree::Path),
            Shape::Falling => (Falling, Most, Tree::ReversedPath),
            Shape::LastDiffers => (LastDiffers, Most, Tree::Star),
            Shape::Rising => (Rising, Most, Tree::Caterpillar),
            Shape::Random => (Random, Most, Tree::Random),
            Shape::LeastInLists => (Least, Most, Tree::ShuffledPath),
            Shape::Blocks => (Blocks { first: 0, second: 1 }, Most, Tree::Binary),
            Shape::Primes => (Prime, Prime, Tree::Deep),
            Shape::Least => (Least, Least, Tree::ReversedPath),
            Shape::WidestRanges => (Widest, Most, Tree::Path),
            Shape::Alternating => (Alternating, Least, Tree::ShuffledPath),
            Shape::ReversedBlocks => (Blocks { first: 1, second: 0 }, Most, Tree::Star),
            Shape::LoneAtHalf => (Random, Middle, Tree::Random),
            Shape::MostDivisors => (Composite, Composite, Tree::Random),
            Shape::Extreme => (Extreme, Extreme, Tree::Star),
            Shape::FewDistinct => (Few, Few, Tree::Deep),
            Shape::Periodic => (Periodic, Random, Tree::Binary),
            Shape::Slope => (Pattern::Slope, Most, Tree::Path),
            Shape::FanOut => (Random, Most, Tree::FanOut),
            Shape::FanIn => (Random, Most, Tree::FanIn),
            Shape::DenseCore => (Random, Most, Tree::Random),
            Shape::LongWalks => (Random, Most, Tree::Path),
            Shape::TwoLegs => (Random, Most, Tree::TwoLegs),
            // The search of a graph mostly starts at its first vertex.
            Shape::Hub => (Pattern::Detours, Least, Tree::Path),
        }
    }

    /// The patterns of the first and the second value of a pair, where those are not as a list's.
    pub(super) fn pair(self) -> Option<(Pattern, Pattern)> {
        match self {
            Shape::WidestRanges | Shape::Hub => Some((Pattern::Least, Pattern::Most)),
            Shape::FanOut => Some((Pattern::Least, Pattern::Spokes)),
            Shape::FanIn => Some((Pattern::Spokes, Pattern::Least)),
            _ => None,
        }
    }

    pub(super) fn layout(self) -> Layout {
        match self {
            Shape::Hub => Layout::Hub,
            Shape::DenseCore => Layout::DenseCore,
            _ => Layout::Even,
        }
    }

    /// What a report calls its numbers, and its letters.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Shape::Equal => ("equal values", "one letter"),
            Shape::Falling => ("falling values", "falling letters"),
            Shape::LastDiffers => ("equal values but the last", "one letter but the last"),
            Shape::Rising => ("rising values", "rising letters"),
            Shape::Random | Shape::LongWalks | Shape::TwoLegs | Shape::DenseCore => {
                ("random values", "random letters")
            }
            Shape::LeastInLists => ("least values in lists", "the first letter"),
            Shape::Blocks => ("two long blocks", "two long blocks"),
            Shape::Primes => ("primes near the top", "a late letter"),
            Shape::Least => ("least values", "the first letter"),
            Shape::WidestRanges => ("widest ranges", "one letter"),
            Shape::Alternating => ("alternating values", "two letters in turn"),
            Shape::ReversedBlocks => ("two long blocks, reversed", "two long blocks, reversed"),
            Shape::LoneAtHalf => ("random values, lone ones at half", "random letters"),
            Shape::MostDivisors => ("values with most divisors", "a late letter"),
            Shape::Extreme => ("extreme values", "two letters"),
            Shape::FewDistinct => ("few distinct values", "few letters"),
            Shape::Periodic => ("a short period", "a short period"),
            Shape::FanOut => ("pairs that share their first value", "random letters"),
            Shape::FanIn => ("pairs that share their second value", "random letters"),
            Shape::Slope => ("a slope", "a slope"),
            Shape::Hub => ("ever shorter ways to it", "one letter"),
        }
    }
}

impl Pattern {
    /// One for a small input. Small values make ties, and large ones make overflows.
    pub fn any(rng: &mut Rng) -> Self {
        use Pattern::{High, Near, Random};
        const USUAL: [Pattern; 9] =
            [Near(1), Near(2), Near(4), Near(9), Near(30), Near(1000), High(2), Random, Random];
        const COSTLY_ONE_IN: u8 = 6;
        match rng.u8(..COSTLY_ONE_IN) {
            0 => Pattern::costly(rng),
            _ => USUAL[rng.usize(..USUAL.len())],
        }
    }

    /// That of any shape.
    pub(super) fn costly(rng: &mut Rng) -> Self {
        let (in_lists, _, _) = Shape::any(rng).patterns();
        match in_lists {
            Pattern::Blocks { .. } => Pattern::Blocks { first: rng.u8(..4), second: rng.u8(..4) },
            other => other,
        }
    }
}
