//! The one table of the shapes that break solutions, and the recipe for an input in one of them.

use super::drawer::{MOST_WORDS, Name, Style};
use super::pattern::Pattern;
use super::refusal::Refusal;
use super::tree::Tree;
use fastrand::Rng;
use judge_core::text;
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
}

/// What an input may have that some shapes are made for.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub enum Suits {
    Ranges,
    Commands,
}

impl Shape {
    /// The likeliest to break a solution first.
    pub const ALL: [Shape; 17] = [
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
        Shape::ALL[rng.usize(..Shape::ALL.len())]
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
        }
    }

    /// What a report calls its numbers, and its letters.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Shape::Equal => ("equal values", "one letter"),
            Shape::Falling => ("falling values", "falling letters"),
            Shape::LastDiffers => ("equal values but the last", "one letter but the last"),
            Shape::Rising => ("rising values", "rising letters"),
            Shape::Random => ("random values", "random letters"),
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
        }
    }

    /// An input that has this gets the shape first.
    pub fn suits(self) -> Option<Suits> {
        match self {
            Shape::Blocks | Shape::ReversedBlocks => Some(Suits::Commands),
            Shape::WidestRanges => Some(Suits::Ranges),
            _ => None,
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
    fn costly(rng: &mut Rng) -> Self {
        let (in_lists, _, _) = Shape::any(rng).patterns();
        match in_lists {
            Pattern::Blocks { .. } => Pattern::Blocks { first: rng.u8(..4), second: rng.u8(..4) },
            other => other,
        }
    }
}

/// Which values are drawn, and which are copied from the sample. A model has no sample, so it knows only `Learnt`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Strategy {
    /// Even those values are drawn that seem to keep some unknown rule.
    DrawAll,
    /// Only what the validator would not let change is copied.
    Learnt,
    /// The values that stand alone are copied too.
    CopyLone,
    /// Only the sizes are drawn.
    CopyAll,
}

/// One costly input. The same recipe gives the same input.
#[derive(Clone, Deserialize, Serialize)]
pub struct Recipe {
    pub shape: Shape,
    /// What each size is to be, as far as its range allows. The last stands for any further sizes too.
    pub ceilings: Vec<usize>,
    pub strategy: Strategy,
    /// Whether the values that stand alone are to be at half of their range.
    pub halves_lone_values: bool,
    pub most_words: usize,
    pub seed: u64,
    /// Each is the seed of one change, which gives about a third of the names another pattern.
    pub changes: Vec<u64>,
}

impl Recipe {
    /// The first shape, with every size at the top of its range.
    pub fn new(seed: u64) -> Self {
        Recipe {
            shape: Shape::Equal,
            ceilings: Vec::new(),
            strategy: Strategy::Learnt,
            halves_lone_values: false,
            most_words: MOST_WORDS,
            seed,
            changes: Vec::new(),
        }
    }

    pub(super) fn ceiling(&self, size: usize) -> usize {
        self.ceilings.get(size).or(self.ceilings.last()).copied().unwrap_or(usize::MAX)
    }

    /// The style for a name that is no size.
    pub(super) fn style(&self, name: &Name) -> Style {
        let (in_lists, lone, _) = self.shape.patterns();
        let mut style = Style { lone, ..Style::of(in_lists) };
        for change in &self.changes {
            let mut rng = Rng::with_seed(text::hash((change, name)));
            if rng.u8(..3) == 0 {
                style.lone = [Pattern::Most, Pattern::Middle, Pattern::Random][rng.usize(..3)];
                style.pattern = Pattern::costly(&mut rng);
            }
        }
        if self.halves_lone_values {
            style.lone = Pattern::Middle;
        }
        style
    }
}

#[derive(Deserialize, Serialize)]
pub enum Shaped {
    Made(Made),
    Refused(Refusal),
    /// There is nothing to make it from, or its strategy makes no difference.
    Lacking,
}

#[derive(Deserialize, Serialize)]
pub struct Made {
    /// What it holds, such as "falling values" and "a path".
    pub contents: Vec<String>,
    /// In the order of the input.
    pub sizes: Vec<Size>,
    pub suits: Vec<Suits>,
    #[serde(skip)]
    pub input: Vec<u8>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Size {
    pub name: String,
    /// The greatest that it has in this input.
    pub value: usize,
    /// Whether that is the top of its range.
    pub is_at_limit: bool,
    /// Whether it is the length of a list of lines or tests that nothing counts.
    pub is_open: bool,
    /// Whether it comes again and again, as the length of each test does.
    pub is_repeated: bool,
}
