//! Takes a finding through the phases that make it small, each with a share of the time of its own.
//!
//! 1. It is compared with fresh inputs first, since a small one is cheaper than shrinking: with a few tiny
//!    ones, and with more if it is bulky.
//! 2. It is shrunk.
//! 3. Shrinking can end in a corner, so fresh inputs get a second look, and a smaller failure is shrunk too.
//!
//! Without a validator nothing can be edited, so there is only the second look.

use crate::deadline::Deadline;
use crate::fault::Result;
use crate::parts::{self, Finding, Input, Legality, Parts, Standing};
use crate::samples::require_legal;
use crate::shrink::Shrinker;
use judge_core::grade::Verdict;
use std::ops::Range;
use std::time::Duration;

/// How many fresh inputs are looked at: as many as the search has runs, within these bounds. With slow parts, and
/// before shrinking, it is the lower one.
const LOOKS: usize = 1500;
const FEW_LOOKS: usize = 300;
/// The first looks are at the least sizes.
pub const TINY_LOOKS: usize = 8;
/// The looks turn a model's scale from 0 up to this.
const TOP_SCALE: f64 = 0.3;
/// The share of the time that the first look may take.
const FIRST_LOOK_SHARE: f64 = 0.15;
/// The share of the time that a large finding has to lose its bulk.
const BULKY_SHARE: f64 = 0.4;
/// How often a finding has to fail again.
const REPEATS: usize = 2;

/// Gives a worker's fresh input of this number, at this scale.
pub type Fresh<'a> = &'a (dyn Fn(&mut dyn Parts, usize, f64) -> Result<Option<Input>> + Sync);

/// `overtime` is only for a finding that is not shrunk when `time` is up.
pub fn narrow(
    shrinker: &mut Shrinker,
    time: Option<Duration>,
    overtime: Duration,
    runs: usize,
    fresh: Fresh,
) -> Standing {
    if is_flaky(shrinker) {
        return Standing::Flaky;
    }
    let end = Deadline::after(time);
    let legality = shrinker.workers[0].validate(&shrinker.best.input);
    let most_looks = if shrinker.workers[0].is_sluggish() { FEW_LOOKS } else { LOOKS };
    let mut looks = 0..runs.clamp(FEW_LOOKS, most_looks);

    let standing = if let Ok(Legality::Unknown) = legality {
        shrinker.deadline = end;
        while look(shrinker, &mut looks, fresh) {}
        Standing::AsGenerated
    } else {
        shrinker.deadline = end.at_share(FIRST_LOOK_SHARE);
        let mut first_looks = 0..FEW_LOOKS;
        while shrinker.best.is_bulky() && look(shrinker, &mut first_looks, fresh) {}
        look(shrinker, &mut (0..TINY_LOOKS), fresh);
        shrinker.deadline = end;
        let mut is_done = shrinker.shrink();
        if !is_done {
            shrinker.deadline = end.put_off(overtime);
            is_done = shrinker.shrink_by_passes();
            shrinker.deadline = end;
        }
        while look(shrinker, &mut looks, fresh) {
            is_done = shrinker.shrink();
        }
        if is_done { Standing::Shrunk } else { Standing::CutShort }
    };
    // Shrinking leads to the very edge of a limit, where the same input passes as often as not.
    while is_flaky(shrinker) {
        if !shrinker.step_back() {
            return Standing::Flaky;
        }
    }
    standing
}

/// For a finding among the large inputs, which has been cut down by its sizes. It may need all that is left
/// of those, so it gets the whole time only once it is no longer bulky.
pub fn narrow_large(shrinker: &mut Shrinker, time: Option<Duration>) -> Standing {
    if shrinker.best.is_bulky() && !shrinker.best.run.verdict().is_limit() {
        shrinker.deadline = Deadline::after(time).at_share(BULKY_SHARE);
        shrinker.shrink();
    }
    if !shrinker.best.is_bulky() {
        let rest = time.map(|time| time.mul_f64(1.0 - BULKY_SHARE));
        let (overtime, runs) = (Duration::ZERO, 0);
        let no_fresh_input: Fresh = &|_, _, _| Ok(None);
        return narrow(shrinker, rest, overtime, runs, no_fresh_input);
    }
    if is_flaky(shrinker) { Standing::Flaky } else { Standing::Large }
}

/// Takes the first of these fresh inputs that is smaller than the finding and fails too, if one does.
/// Only the looks up to that one are used up.
fn look(shrinker: &mut Shrinker, looks: &mut Range<usize>, fresh: Fresh) -> bool {
    let size = parts::size(&shrinker.best.input);
    let failure = shrinker.best.failure();
    let total = looks.end as f64;
    let found = shrinker.first(looks.clone(), |worker, number| {
        let input = fresh(worker, number, TOP_SCALE * number as f64 / total)?;
        let Some(mut input) = input.filter(|input| parts::size(&input.text) < size) else {
            return Ok(None);
        };
        require_legal(worker, &mut input)?;
        failure.on(worker, input.text)
    });
    found.and_then(|index| looks.nth(index)).is_some()
}

fn is_flaky(shrinker: &mut Shrinker) -> bool {
    let Finding { input, answer, run } = &shrinker.best;
    // One more run to a limit is enough to wait for.
    let repeats = if run.verdict().is_limit() { 1 } else { REPEATS };
    (0..repeats).any(|_| {
        let again = parts::trial(shrinker.workers[0], input, answer);
        again.is_ok_and(|again| again.verdict() == Verdict::AC)
    })
}
