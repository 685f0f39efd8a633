//! Estimates how a solution's time grows: the slowest input against the like of it at a half and a quarter of
//! its sizes. Times are noisy, so there is an estimate only if both halvings agree.

use super::Search;
use crate::draw::{Recipe, Shaped};
use crate::fault::Result;
use std::time::Duration;

/// Below this, the start of a process and the caches drown out how time grows.
const MEASURABLE: Duration = Duration::from_millis(40);
/// A shorter run is repeated up to this often, and the least time counts.
const TRUSTED: Duration = Duration::from_millis(300);
const REPEATS: usize = 3;
/// Two inputs that are nearer in length than this say nothing.
const LEAST_RATIO: f64 = 1.5;
/// The two estimates may differ by this factor.
const AGREEMENT: f64 = 1.3;

impl Search<'_> {
    /// The factor by which time grows when the input's length doubles.
    pub(super) fn growth(&mut self) -> Result<Option<f64>> {
        let slowest = self.report.costs.iter().max_by_key(|cost| cost.cpu);
        let measurable = slowest.filter(|cost| cost.cpu >= MEASURABLE);
        let Some(recipe) = measurable.and_then(|cost| cost.recipe.clone()) else { return Ok(None) };
        let mut points = Vec::new();
        for divisor in [1, 2, 4] {
            let ceilings = recipe.ceilings.iter().map(|size| size.div_ceil(divisor)).collect();
            let Shaped::Made(made) =
                self.maker.make(self.parts, &Recipe { ceilings, ..recipe.clone() })?
            else {
                return Ok(None);
            };
            points.push((made.input.len() as f64, self.least_time(&made.input)?));
        }
        // Half of each side of a grid is a quarter of its length.
        let per_doubling = |larger: usize| {
            let ((length, time), (less, less_time)) = (points[larger], points[larger + 1]);
            let factor = time.div_duration_f64(less_time).powf(1.0 / (length / less).log2());
            (length / less > LEAST_RATIO).then_some(factor)
        };
        let factors = per_doubling(0).zip(per_doubling(1));
        Ok(factors.filter(|(a, b)| a.max(*b) < AGREEMENT * a.min(*b)).map(|(a, b)| (a * b).sqrt()))
    }

    fn least_time(&mut self, input: &[u8]) -> Result<Duration> {
        let mut least = Duration::MAX;
        for _ in 0..REPEATS {
            least = least.min(self.parts.judge(input, None)?.outcome.cpu);
            if least > TRUSTED {
                break;
            }
        }
        Ok(least)
    }
}
