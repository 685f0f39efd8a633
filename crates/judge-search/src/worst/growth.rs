//! Estimates how a solution's time grows: the slowest input against one like it of about half the size.

use super::{Cost, Search};
use crate::draw::{Recipe, Shaped};
use crate::fault::Result;
use crate::parts::{self, Parts};
use std::ops::Range;
use std::time::Duration;

/// Below this, the start of a process drowns out how time grows.
const MEASURABLE: Duration = Duration::from_millis(20);
/// A shorter run is repeated up to this often, and the least time counts.
const TRUSTED: Duration = Duration::from_millis(500);
const REPEATS: usize = 5;
/// Two inputs that are nearer in size than this say nothing.
const LEAST_RATIO: f64 = 1.2;
/// Among generated inputs, one that is smaller by this much counts as half.
const ABOUT_DOUBLE: Range<f64> = 1.7..2.5;
/// An input of no more bytes is a few numbers, and stays as long when those are halved.
const FEW_NUMBERS: usize = 100;

/// How many times as large the slowest input is: in words, or else in bytes, as for one long string.
fn ratio(full: &Cost, words: usize, bytes: usize) -> f64 {
    let by_words = full.words as f64 / words as f64;
    if by_words > LEAST_RATIO { by_words } else { full.bytes as f64 / bytes as f64 }
}

/// The factor for a doubling, from that for another ratio of sizes.
fn per_doubling(full: Duration, part: Duration, ratio: f64) -> Option<f64> {
    let is_sound = ratio > LEAST_RATIO && full >= MEASURABLE;
    is_sound.then(|| full.div_duration_f64(part).powf(1.0 / ratio.log2()))
}

impl<P: Parts> Search<'_, P> {
    pub(super) fn growth(&mut self) -> Result<Option<f64>> {
        let slowest = self.report.costs.iter().max_by_key(|cost| cost.cpu).cloned();
        let Some(full) = slowest.filter(|cost| cost.cpu >= MEASURABLE) else {
            return Ok(None);
        };
        let Some(recipe) = &full.recipe else {
            let size = |cost: &Cost| ratio(&full, cost.words, cost.bytes);
            let halves = self
                .report
                .costs
                .iter()
                .filter(|it| it.recipe.is_none() && ABOUT_DOUBLE.contains(&size(it)));
            return Ok(halves
                .max_by_key(|cost| cost.cpu)
                .and_then(|half| per_doubling(full.cpu, half.cpu, size(half))));
        };
        let ceilings = recipe.ceilings.iter().map(|size| size.div_ceil(2)).collect();
        // In an input of a few numbers, those are what can be halved.
        let halved =
            Recipe { ceilings, halves_lone_values: recipe.ceilings.is_empty(), ..recipe.clone() };
        let (Shaped::Made(whole), Shaped::Made(half)) = (self.make(recipe)?, self.make(&halved)?)
        else {
            return Ok(None);
        };
        if whole.input == half.input {
            return Ok(None);
        }
        let (words, bytes) = parts::size(&half.input);
        let ratio = if full.bytes > FEW_NUMBERS { ratio(&full, words, bytes) } else { 2.0 };
        Ok(per_doubling(self.least_time(&whole.input)?, self.least_time(&half.input)?, ratio))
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
