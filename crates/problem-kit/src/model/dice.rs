//! Seeded random choices, with a scale for size.

use std::ops::RangeInclusive;

/// The only source of chance that a generator may use, so that a seed gives the same inputs again.
///
/// A method that is given an empty range or list panics.
pub struct Dice {
    pub(super) rng: fastrand::Rng,
    pub(super) scale: f64,
}

impl Dice {
    /// `scale` runs from 0 for the smallest inputs to 1 for the largest.
    pub fn new(seed: u64, scale: f64) -> Self {
        Dice { rng: fastrand::Rng::with_seed(seed), scale: scale.clamp(0.0, 1.0) }
    }

    /// A size within a limit. Its ceiling grows geometrically with the scale. At the top of the scale
    /// it is mostly the limit itself, and sometimes the least size, for long thin inputs.
    pub fn size(&mut self, limit: RangeInclusive<usize>) -> usize {
        let (least, most) = limit.into_inner();
        if self.scale == 1.0 {
            return self.pick([most, most, most, most, least]);
        }
        let spread = ((most - least + 1) as f64).powf(self.scale) as usize;
        self.int(least..=most.min(least + spread))
    }

    /// Any integer in a range, each as likely as the next.
    pub fn int<T: TryInto<i128> + TryFrom<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (least, most) = widen(range);
        narrow(self.rng.i128(least..=most))
    }

    /// A range to draw one input's values from: a few values at either end of `limit`, which
    /// forces ties and extremes, or a few dozen, or all of it.
    pub fn narrow<T: TryInto<i128> + TryFrom<i128>>(
        &mut self,
        limit: RangeInclusive<T>,
    ) -> RangeInclusive<T> {
        let (least, most) = widen(limit);
        let width = self.pick([1, 2, 30, i128::MAX]).min(most.saturating_sub(least));
        let start = self.pick([least, least, most - width]);
        narrow(start)..=narrow(start + width)
    }

    /// One of the choices.
    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let mut choices: Vec<T> = choices.into_iter().collect();
        choices.swap_remove(self.int(1..=choices.len()) - 1)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.f64() < probability
    }

    /// Puts the values in a random order.
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        self.rng.shuffle(values);
    }
}

fn widen<T: TryInto<i128>>(range: RangeInclusive<T>) -> (i128, i128) {
    let (least, most) = range.into_inner();
    (least.try_into().unwrap_or(i128::MAX), most.try_into().unwrap_or(i128::MAX))
}

fn narrow<T: TryFrom<i128>>(value: i128) -> T {
    value.try_into().ok().expect("it lies within a range of this type")
}
