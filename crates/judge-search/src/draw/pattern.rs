//! The ways in which the values of one quantity can be drawn from its range.

use super::numbers;
use fastrand::Rng;

/// The examples are four values from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// `9 9 9 9`
    Most,
    /// `1 1 1 1`
    Least,
    /// `5 5 5 5`
    Middle,
    /// `1 3 5 7`
    Rising,
    /// `9 7 5 3`
    Falling,
    Random,
    /// `1 9 1 9`
    Alternating,
    /// Either end, by chance.
    Extreme,
    /// One of four values, by chance.
    Few,
    /// `1 1 1 2`
    LastDiffers,
    /// `1 2 3 1`
    Periodic,
    /// Half of one value and then half of another, each given by its distance from the least: `1 1 2 2`.
    Blocks {
        first: u8,
        second: u8,
    },
    /// `7 7 7 7`: the greatest prime.
    Prime,
    /// `6 6 6 6`: the number with the most divisors.
    Composite,
    /// `Most`, but `1 9` in a row of two.
    Widest,
    /// `2 3 4 5`: each value but the least in turn.
    Spokes,
    /// `1 1 9 7 9`, for the edges of a [hub](super::graph::Layout::Hub): the least along its path, falling from
    /// the most on its spokes, and then the most.
    Detours,
    /// `9 8 7 9`, and in the next row `8 7 6 9`: a table with very many ways down, all of them dead ends.
    Slope,
    /// Within this much of 0, or of the end that is nearest to it.
    Near(i128),
    /// Within this much of the top.
    High(i128),
    /// This much above the least.
    Above(i128),
    /// As near to a ceiling as the range allows, and then `less` below that.
    Capped {
        ceiling: i128,
        less: i128,
    },
}

/// Which of a quantity's values is being drawn.
#[derive(Clone, Copy)]
pub struct Turn {
    pub index: usize,
    /// How many there are, if that is known.
    pub count: Option<usize>,
    /// The size that the input has announced last, which stands in for an unknown count.
    pub horizon: usize,
    /// How many lists of this quantity came before.
    pub row: usize,
    /// How many spokes the last hub has.
    pub spokes: usize,
}

impl Turn {
    pub fn of(index: usize, count: usize) -> Self {
        Turn { index, count: Some(count), horizon: count, row: 0, spokes: 0 }
    }
}

const PERIOD: i128 = 3;

impl Pattern {
    /// A value from `least` to `most`, which must not be less.
    pub(super) fn draw(self, least: i128, most: i128, turn: Turn, rng: &mut Rng) -> i128 {
        let span = most.saturating_sub(least);
        let index = turn.index as i128;
        let above_least = |offset: i128| least + offset.min(span);
        let climbed = || match turn.count.map(|count| count as i128) {
            Some(count) if span >= count => span / count * index,
            Some(count) => index * (span + 1) / count,
            None => index % span.saturating_add(1),
        };
        match self {
            // A row of two may be a range as well.
            Pattern::Widest if turn.count == Some(2) => [least, most][turn.index],
            Pattern::Most | Pattern::Widest => most,
            Pattern::Spokes => above_least(1 + index % span.max(1)),
            Pattern::Detours => {
                let step = 0.clamp(least, most);
                // Each spoke saves one more than the step along the path has cost.
                let saved = |spoke: usize| (spoke as i128).saturating_mul(step.saturating_add(1));
                match turn.index.checked_sub(turn.spokes) {
                    None => step,
                    Some(spoke) if spoke < turn.spokes => {
                        most.saturating_sub(saved(spoke)).max(step)
                    }
                    Some(_) => most,
                }
            }
            Pattern::Slope if turn.count == Some(turn.index + 1) => most,
            Pattern::Slope => most - (index + turn.row as i128).min(span),
            Pattern::Least => least,
            Pattern::Middle => least + span / 2,
            Pattern::Rising => least + climbed(),
            Pattern::Falling => most - climbed(),
            Pattern::Random => rng.i128(least..=most),
            Pattern::Alternating => [least, most][turn.index % 2],
            Pattern::Extreme => [least, most][rng.usize(..2)],
            Pattern::Few => above_least((span / 3).max(1).saturating_mul(rng.i128(0..=3))),
            Pattern::LastDiffers => above_least((turn.count == Some(turn.index + 1)).into()),
            Pattern::Periodic => above_least(index % PERIOD),
            Pattern::Blocks { first, second } => {
                let is_early = turn.index < turn.horizon.div_ceil(2);
                above_least(if is_early { first } else { second }.into())
            }
            Pattern::Prime => numbers::greatest_prime(most).clamp(least, most),
            Pattern::Composite => numbers::most_divisible(most).clamp(least, most),
            Pattern::Near(reach) => {
                let centre = 0.clamp(least, most);
                rng.i128(
                    least.max(centre.saturating_sub(reach))
                        ..=most.min(centre.saturating_add(reach)),
                )
            }
            Pattern::High(reach) => most - rng.i128(0..=reach.min(span)),
            Pattern::Above(offset) => above_least(offset),
            Pattern::Capped { ceiling, less } => (ceiling.min(most) - less).max(least),
        }
    }
}

/// Moves values just far enough apart to be distinct. Each keeps its rank, and ties fall by chance:
/// `5 1 5` may become `6 1 5`. If the range is too narrow, some stay equal.
pub fn make_distinct(values: &mut [i128], least: i128, most: i128, rng: &mut Rng) {
    let mut order = Vec::from_iter(0..values.len());
    rng.shuffle(&mut order);
    order.sort_by_key(|&index| values[index]);
    let mut floor = least;
    for (&index, greater) in order.iter().zip((0..values.len() as i128).rev()) {
        values[index] = floor.max(values[index]).min(most - greater).max(least);
        floor = values[index].saturating_add(1);
    }
}

#[test]
fn each_pattern_gives_its_example() {
    for (pattern, example) in [
        (Pattern::Middle, [5, 5, 5, 5]),
        (Pattern::Rising, [1, 3, 5, 7]),
        (Pattern::Falling, [9, 7, 5, 3]),
        (Pattern::Alternating, [1, 9, 1, 9]),
        (Pattern::LastDiffers, [1, 1, 1, 2]),
        (Pattern::Periodic, [1, 2, 3, 1]),
        (Pattern::Blocks { first: 0, second: 1 }, [1, 1, 2, 2]),
        (Pattern::Spokes, [2, 3, 4, 5]),
        (Pattern::Slope, [9, 8, 7, 9]),
        (Pattern::Prime, [7, 7, 7, 7]),
        (Pattern::Composite, [6, 6, 6, 6]),
    ] {
        let draw = |index| pattern.draw(1, 9, Turn::of(index, 4), &mut Rng::with_seed(1));
        assert_eq!([0, 1, 2, 3].map(draw), example, "{pattern:?}");
    }
}
