//! Limits are mostly round numbers, so a limit is looked for among those first.

use crate::fault::Result;
use itertools::Itertools;
use std::sync::LazyLock;

/// In rising order: 1 to 9 and 15 and 25 with zeros, one below a power of ten or of two, the same below
/// zero, and 0.
static ROUND: LazyLock<Vec<i128>> = LazyLock::new(|| {
    let tens = (0..=18).map(|exponent| 10i128.pow(exponent));
    let multiples =
        tens.clone().cartesian_product((1..=9).chain([15, 25])).map(|(ten, it)| ten * it);
    let twos = [15, 16, 31, 32, 63].map(|exponent| (1 << exponent) - 1);
    let positive = multiples.chain(tens.map(|ten| ten - 1)).chain(twos);
    let positive = positive.filter(|&number| number <= i64::MAX.into());
    positive.flat_map(|number| [-number, number]).sorted().dedup().collect()
});

/// Those above `floor`, up to `ceiling`.
pub fn between(floor: i128, ceiling: i128) -> Vec<i128> {
    ROUND.iter().copied().filter(|&number| floor < number && number <= ceiling).collect()
}

pub fn is_round(number: i128) -> bool {
    ROUND.binary_search(&number).is_ok()
}

/// Bisects `0..count` for the first that is not allowed, or gives `count`.
pub fn first_refused(count: usize, mut allows: impl FnMut(usize) -> Result<bool>) -> Result<usize> {
    let mut range = 0..count;
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if allows(middle)? { range.start = middle + 1 } else { range.end = middle }
    }
    Ok(range.start)
}
