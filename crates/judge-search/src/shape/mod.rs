//! The one table of the shapes that break solutions. A model's parser draws them, and so does an input
//! that is grown from a sample.

mod numbers;
mod pattern;
mod tree;

pub use pattern::{Pattern, Turn, make_distinct};
pub use tree::Tree;

use fastrand::Rng;
use judge_core::text;
use serde::{Deserialize, Serialize};
use std::hash::Hash;

pub struct Shape {
    /// For lists. It also picks a graph's [`Tree`].
    pub pattern: Pattern,
    /// For a value that stands alone, such as a capacity.
    pub lone: Pattern,
    /// What it makes of numbers, and of letters.
    pub numbers: &'static str,
    pub letters: &'static str,
}

const fn shape(
    pattern: Pattern,
    lone: Pattern,
    numbers: &'static str,
    letters: &'static str,
) -> Shape {
    Shape { pattern, lone, numbers, letters }
}

/// The likeliest first.
pub static SHAPES: [Shape; 16] = {
    use Pattern::{
        Alternating, Blocks, Composite, Extreme, Falling, Few, LastDiffers, Least, Middle,
    };
    use Pattern::{Most, Periodic, Prime, Random, Rising, Widest};
    [
        shape(Most, Most, "equal values", "one letter"),
        shape(Falling, Most, "falling values", "falling letters"),
        shape(LastDiffers, Most, "equal values but the last", "one letter but the last"),
        shape(Rising, Most, "rising values", "rising letters"),
        shape(Random, Most, "random values", "random letters"),
        shape(Least, Least, "least values", "the first letter"),
        shape(Blocks { first: 0, second: 1 }, Most, "two long blocks", "two long blocks"),
        shape(Prime, Prime, "primes near the top", "a late letter"),
        shape(Widest, Most, "widest ranges", "one letter"),
        shape(Alternating, Least, "alternating values", "two letters in turn"),
        shape(
            Blocks { first: 1, second: 0 },
            Most,
            "two long blocks, reversed",
            "two long blocks, reversed",
        ),
        shape(Random, Middle, "random values, lone ones at half", "random letters"),
        shape(Composite, Composite, "values with most divisors", "a late letter"),
        shape(Extreme, Extreme, "extreme values", "two letters"),
        shape(Few, Few, "few distinct values", "few letters"),
        shape(Periodic, Random, "a short period", "a short period"),
    ]
};

/// How large one of an input's sizes is to be.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Level {
    Most,
    Half,
    Least,
    /// One less than the size before it, as the edges of a graph that is just a tree.
    OneFewer,
}

/// One costly input. The same recipe gives the same input.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Recipe {
    /// An index into [`SHAPES`].
    pub shape: usize,
    /// The sizes, by their order in the input, that are not to be at their most.
    pub levels: Vec<(usize, Level)>,
    /// Whether the whole is to be half as large as that.
    pub halved: bool,
    pub seed: u64,
    /// Each is the seed of one change, which gives about a third of the values another pattern.
    pub changes: Vec<u64>,
}

impl Recipe {
    pub fn level(&self, size: usize) -> Level {
        self.levels
            .iter()
            .find(|&&(index, _)| index == size)
            .map_or(Level::Most, |&(_, level)| level)
    }

    /// The patterns for a quantity in a list, and for one alone. `name` tells it from the input's other
    /// quantities, and `position` is its place among them.
    pub fn patterns(&self, name: impl Hash, position: usize) -> (Pattern, Pattern) {
        for change in self.changes.iter().rev() {
            let mut rng = Rng::with_seed(text::hash((change, &name)));
            if rng.u8(..3) == 0 {
                let lone = [Pattern::Most, Pattern::Middle, Pattern::Random][rng.usize(..3)];
                return (Pattern::costly(&mut rng), lone);
            }
        }
        match &SHAPES[self.shape] {
            // The two ends of a range are neighbours.
            Shape { pattern: Pattern::Widest, lone, .. } => {
                ([Pattern::Least, Pattern::Most][position % 2], *lone)
            }
            shape => (shape.pattern, shape.lone),
        }
    }
}

#[derive(Deserialize, Serialize)]
pub enum Shaped {
    Made(Made),
    /// With the reason.
    Impossible(String),
    /// There is nothing to make shapes from.
    Lacking,
}

#[derive(Deserialize, Serialize)]
pub struct Made {
    /// What it holds, such as "falling values" and "a path".
    pub contents: Vec<String>,
    /// The name and the value of each size, in the order of the input.
    pub sizes: Vec<(String, i128)>,
    /// Whether everything that the input seems to count was taken to its limit.
    pub is_whole: bool,
    #[serde(skip)]
    pub input: Vec<u8>,
}
