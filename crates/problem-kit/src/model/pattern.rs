//! The ways in which the values of one name can be drawn.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Most,
    Falling,
    Rising,
    Random,
    Alternating,
    Least,
    /// Either end, by chance.
    Extreme,
    Few,
    /// All the least, but for the last.
    LastDiffers,
    Periodic,
    /// Within this much of 0, or of the end that is nearest to it.
    Near(i128),
    /// Within this much of the top.
    High(i128),
    /// This much above the least.
    Above(i128),
    /// From the least at 0 to the most at 1, on a scale of ratios, and then divided by the second.
    Level(f64, i128),
}

use Pattern::*;

/// The patterns that break solutions, the likeliest first, with what they make of numbers and of letters.
pub const COSTLY: [(Pattern, &str, &str); 10] = [
    (Most, "equal values", "one letter"),
    (Falling, "falling values", "falling letters"),
    (Rising, "rising values", "rising letters"),
    (Random, "random values", "random letters"),
    (LastDiffers, "equal values but the last", "one letter but the last"),
    (Alternating, "alternating values", "two letters in turn"),
    (Least, "least values", "the first letter"),
    (Extreme, "extreme values", "two letters"),
    (Few, "few distinct values", "few letters"),
    (Periodic, "a short period", "a short period"),
];

/// Which of a name's values is being drawn.
#[derive(Clone, Copy)]
pub struct Turn {
    pub index: usize,
    /// How many there are, if they are drawn together.
    pub count: Option<usize>,
}

impl Pattern {
    /// One for a small input. Small values make ties, and large ones make overflows.
    pub fn any(rng: &mut Rng) -> Self {
        let usual =
            [Near(1), Near(2), Near(4), Near(9), Near(30), Near(1000), High(2), Random, Random];
        if rng.u8(..6) > 0 { usual[rng.usize(..usual.len())] } else { Self::costly(rng) }
    }

    pub fn costly(rng: &mut Rng) -> Self {
        COSTLY[rng.usize(..COSTLY.len())].0
    }

    pub fn draw(self, least: i128, most: i128, turn: Turn, rng: &mut Rng) -> i128 {
        let (span, index) = (most.saturating_sub(least), turn.index as i128);
        let climbed = || match turn.count.map(|count| count as i128) {
            Some(count) if span >= count => span / count * index,
            Some(count) => index * (span + 1) / count,
            None => index % span.saturating_add(1),
        };
        match self {
            Most => most,
            Least => least,
            Rising => least + climbed(),
            Falling => most - climbed(),
            Random => rng.i128(least..=most),
            Alternating => [least, most][turn.index % 2],
            Extreme => [least, most][rng.usize(..2)],
            Few => least + (span / 3).max(1).saturating_mul(rng.i128(0..=3)).min(span),
            LastDiffers => least + span.min((turn.count == Some(turn.index + 1)).into()),
            Periodic => least + (index % 3).min(span),
            Near(reach) => {
                let centre = 0.clamp(least, most);
                rng.i128(
                    least.max(centre.saturating_sub(reach))
                        ..=most.min(centre.saturating_add(reach)),
                )
            }
            High(reach) => most - rng.i128(0..=reach.min(span)),
            Above(offset) => least + offset.min(span),
            Level(level, divisor) => {
                let offset =
                    if level < 1.0 { (span as f64 + 1.0).powf(level) as i128 - 1 } else { span };
                ((least + offset.min(span)) / divisor).clamp(least, most)
            }
        }
    }
}
