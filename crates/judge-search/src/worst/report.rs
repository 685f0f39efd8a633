//! What a search for the greatest cost has tried, and what it has not.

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
    pub(super) words: usize,
    /// `None` for a fixed or a generated input.
    pub(super) recipe: Option<Recipe>,
}

#[derive(Default)]
pub struct Report {
    /// In the order in which they were tried.
    pub costs: Vec<Cost>,
    /// The shape on which the solution fails. An overflow alone is RE.
    pub finding: Option<(String, Finding)>,
    /// The greatest value that each size has had.
    pub sizes: Vec<(String, i128)>,
    /// Whether the limits were looked for at all. That takes a model, or a validator and a form.
    pub has_sought_limits: bool,
    /// The sizes that stayed below any limit that the validator or the model showed.
    pub shortfalls: Vec<Shortfall>,
    /// By what factor the costliest shape's time grows when the input doubles.
    pub growth: Option<f64>,
    /// Why some shapes could not be made.
    pub refusal: Option<String>,
    /// Whether the time ran out before each shape had had its turn.
    pub is_cut_short: bool,
    /// The first fault of the generator. The search has gone on without it.
    pub fault: Option<Fault>,
}

pub struct Shortfall {
    pub name: String,
    pub greatest: i128,
    pub stop: Stop,
}

impl Report {
    pub fn has_reached_limits(&self) -> bool {
        self.has_sought_limits && self.shortfalls.is_empty()
    }
}
