//! The one table of the shapes that break solutions, and the recipe for an input in one of them.

use super::drawer::{MOST_WORDS, Name, Style};
use super::pattern::Pattern;
use super::refusal::Refusal;
use super::tree::Tree;
use fastrand::Rng;
use judge_core::text;
use serde::{Deserialize, Serialize};

pub struct Shape {
    /// For lists, and for the kinds of commands.
    pattern: Pattern,
    /// For a value that stands alone, such as a capacity.
    lone: Pattern,
    pub(super) tree: Tree,
    /// What it makes of numbers, and of letters.
    pub(super) numbers: &'static str,
    pub(super) letters: &'static str,
    /// An input that has this gets the shape first.
    pub suits: Option<Suits>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub enum Suits {
    Ranges,
    Commands,
}

const fn shape(
    pattern: Pattern,
    tree: Tree,
    numbers: &'static str,
    letters: &'static str,
) -> Shape {
    Shape { pattern, lone: Pattern::Most, tree, numbers, letters, suits: None }
}

impl Shape {
    const fn lone(self, lone: Pattern) -> Self {
        Shape { lone, ..self }
    }

    const fn suits(self, suits: Suits) -> Self {
        Shape { suits: Some(suits), ..self }
    }
}

/// The indices of the shapes that break the fewest rules.
pub const RISING_VALUES: usize = 3;
pub const RANDOM_VALUES: usize = 4;
pub const LEAST_VALUES: usize = 5;

/// The likeliest first.
pub static SHAPES: [Shape; 17] = {
    use Pattern::{Alternating, Blocks, Composite, Extreme, Falling, Few, LastDiffers, Least};
    use Pattern::{Middle, Most, Periodic, Prime, Random, Rising, Widest};
    let blocks = "two long blocks";
    let reversed = "two long blocks, reversed";
    [
        shape(Most, Tree::Path, "equal values", "one letter"),
        shape(Falling, Tree::ReversedPath, "falling values", "falling letters"),
        shape(LastDiffers, Tree::Star, "equal values but the last", "one letter but the last"),
        shape(Rising, Tree::Caterpillar, "rising values", "rising letters"),
        shape(Random, Tree::Random, "random values", "random letters"),
        shape(Least, Tree::ShuffledPath, "least values in lists", "the first letter"),
        shape(Blocks { first: 0, second: 1 }, Tree::Binary, blocks, blocks).suits(Suits::Commands),
        shape(Prime, Tree::Deep, "primes near the top", "a late letter").lone(Prime),
        shape(Least, Tree::ReversedPath, "least values", "the first letter").lone(Least),
        shape(Widest, Tree::Path, "widest ranges", "one letter").suits(Suits::Ranges),
        shape(Alternating, Tree::ShuffledPath, "alternating values", "two letters in turn")
            .lone(Least),
        shape(Blocks { first: 1, second: 0 }, Tree::Star, reversed, reversed)
            .suits(Suits::Commands),
        shape(Random, Tree::Random, "random values, lone ones at half", "random letters")
            .lone(Middle),
        shape(Composite, Tree::Random, "values with most divisors", "a late letter")
            .lone(Composite),
        shape(Extreme, Tree::Star, "extreme values", "two letters").lone(Extreme),
        shape(Few, Tree::Deep, "few distinct values", "few letters").lone(Few),
        shape(Periodic, Tree::Binary, "a short period", "a short period").lone(Random),
    ]
};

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
        match SHAPES[rng.usize(..SHAPES.len())].pattern {
            Pattern::Blocks { .. } => Pattern::Blocks { first: rng.u8(..4), second: rng.u8(..4) },
            other => other,
        }
    }
}

/// How much of an input is left as the sample has it. A model has no sample, so it knows only `Learnt`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Likeness {
    /// Nothing: even those values are drawn that seem to keep some unknown rule.
    Bold,
    /// What the validator would not let change.
    Learnt,
    /// Also the values that stand alone.
    Modest,
    /// All that the sizes allow.
    Copied,
}

/// One costly input. The same recipe gives the same input.
#[derive(Clone, Deserialize, Serialize)]
pub struct Recipe {
    /// An index into [`SHAPES`].
    pub shape: usize,
    /// What each size is to be, as far as its range allows. The last stands for any further sizes too.
    pub ceilings: Vec<usize>,
    pub likeness: Likeness,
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
            shape: 0,
            ceilings: Vec::new(),
            likeness: Likeness::Learnt,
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
        let shape = &SHAPES[self.shape];
        let mut style = Style { lone: shape.lone, ..Style::of(shape.pattern) };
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
    /// There is nothing to make it from, or its likeness makes no difference.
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
