//! What a search among the large inputs has tried, and what it has not.

use crate::coverage::Coverage;
use crate::draw::Recipe;
use crate::fault::Fault;
use crate::limits::Stop;
use crate::parts::Finding;
use std::time::Duration;

/// What one input cost.
#[derive(Clone)]
pub struct Cost {
    pub shape: String,
    pub bytes: usize,
    pub cpu: Duration,
    pub memory_kib: u64,
    /// `None` for a fixed or a generated input.
    pub(super) recipe: Option<Recipe>,
}

/// How far one size got in the inputs that passed.
pub struct Reach {
    pub name: String,
    /// Its greatest value, and its greatest in an input whose output was judged. Either is 0 if there was none.
    pub tried: usize,
    pub judged: usize,
    /// The greatest that the model or the validator allows, if that is known.
    pub limit: Option<usize>,
    /// Why it got no greater than `tried`.
    pub stop: Stop,
}

#[derive(Default)]
pub struct Report {
    pub coverage: Coverage,
    /// In the order in which they were tried.
    pub costs: Vec<Cost>,
    /// With the shape and the sizes of its input.
    pub finding: Option<(String, Finding)>,
    pub sizes: Vec<Reach>,
    /// The lone values that kept some rule only as the sample has them, with what they are there.
    pub stuck: Vec<(String, i128)>,
    /// Whether any input was made at the limits that a model or a validator gave.
    pub has_sought_limits: bool,
    /// By what factor the costliest shape's time grows when the input doubles.
    pub growth: Option<f64>,
    /// Why some shapes could not be made.
    pub refusal: Option<String>,
    /// Whether the time ran out before each shape had had its turn.
    pub is_cut_short: bool,
    /// The place of a panic in the build with checks that does not count, since a right answer had it too.
    pub harmless_panic: Option<String>,
    /// The first fault of the generator. The search has gone on without it.
    pub fault: Option<Fault>,
    /// The first fault of the reference. That input's output was not judged.
    pub mishap: Option<Fault>,
}

impl Report {
    /// The sizes that stayed below any limit that the model or the validator showed.
    pub fn shortfalls(&self) -> impl Iterator<Item = &Reach> {
        self.sizes.iter().filter(|size| size.stop != Stop::Limit)
    }

    /// The names of those sizes, and of the values that stayed as they were.
    pub fn stayed_small(&self) -> Vec<&str> {
        let sizes = self.shortfalls().map(|size| size.name.as_str());
        sizes.chain(self.stuck.iter().map(|(name, _)| name.as_str())).collect()
    }

    pub fn has_reached_limits(&self) -> bool {
        self.has_sought_limits && self.stayed_small().is_empty()
    }
}
