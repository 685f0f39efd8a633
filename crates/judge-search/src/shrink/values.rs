//! The passes that leave an input's form alone, and make its numbers and letters plainer.

use super::renumber::rank;
use super::step::{Step, edit, pieces};
use crate::input::{Place, Structure, Table, Word};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// Past this many words or letters, single ones are not worth a run each.
const MOST_NUDGED: usize = 400;
/// How many of the values that come more than once are replaced everywhere.
const MOST_REPLACED: usize = 30;
/// Lists are capped by halves, quarters, eighths and sixteenths.
const CAP_LEVELS: u32 = 4;
const DIVISORS: [i64; 3] = [1000, 10, 2];
/// A larger value would take too many steps to count down.
const LARGEST_COUNTED_DOWN: u64 = 1000;
/// A run is tried only in an input of this few free numbers. It covers all values up to `RUN`, and
/// `SHORT_RUN` of them from each greater power of ten, which is enough to meet a prime.
const FEW_NUMBERS: usize = 3;
const RUN: i64 = 300;
const SHORT_RUN: i64 = 40;

/// Amounts nearer to 0, the boldest first. For 740 they are 0, 1, 2, 100, 370, 700, 555 and 739.
/// `unit` is the amount that stands for 1.
fn plainer(amount: i64, unit: i64) -> impl Iterator<Item = i64> {
    let sign = amount.signum();
    let power_of_ten = 10i64.pow(amount.unsigned_abs().checked_ilog10().unwrap_or(0));
    let bold = [0, sign * unit, 2 * sign * unit, amount.saturating_abs()];
    let rounded =
        [sign * power_of_ten, amount / 2, amount - amount % power_of_ten, amount - amount / 4];
    let one_less = (amount.unsigned_abs() <= LARGEST_COUNTED_DOWN).then(|| amount - sign);
    let distance = |value: i64| (value.unsigned_abs(), value < 0);
    let all = bold.into_iter().chain(rounded).chain(one_less);
    all.filter(move |&other| distance(other) < distance(amount)).unique()
}

/// A step that gives each of these places the amount that `change` makes of its index and its word.
fn change_all<'a>(
    table: &'a Table,
    places: &Arc<[Place]>,
    change: impl Fn(usize, i64, &Word) -> i64 + Send + Sync + 'a,
) -> Step<'a> {
    let places = places.clone();
    edit(table, move |table| {
        for (index, &place) in places.iter().enumerate() {
            table.set_amount(place, change(index, table.amount(place)?, &table[place]));
        }
        Some(())
    })
}

fn free_numbers(table: &Table, structure: &Structure) -> Vec<Place> {
    let mut places = structure.free_places(table);
    places.retain(|&place| table.amount(place).is_some());
    places
}

/// Lowers many numbers at once: those below the first line, those that end a line, which are often
/// weights, and then all. `2 / 70 500` is ranked to `2 / 0 1`, divided to `2 / 7 50`, and capped in part
/// to `2 / 1 500`. Last, a value that comes more than once is lowered everywhere.
pub fn sweeps<'a>(table: &'a Table, structure: &'a Structure) -> Vec<Step<'a>> {
    let all: Arc<[Place]> = free_numbers(table, structure).into();
    let body = all.iter().copied().filter(|place| place.line > 0);
    let line_ends = body.clone().filter(|place| place.word + 1 == table.width(place.line));
    let mut steps = Vec::new();
    for places in [body.collect::<Arc<_>>(), line_ends.collect(), all.clone()] {
        for least in [0, 1] {
            let places = places.clone();
            steps.push(edit(table, move |table| {
                rank(table, &places, least);
                Some(())
            }));
        }
        // An odd amount is rounded away from 0, so that 1, which is often the least allowed, stays 1.
        let divided = |divisor: i64| move |_, amount: i64, _: &Word| amount / divisor + amount % 2;
        steps.extend(DIVISORS.map(|divisor| change_all(table, &places, divided(divisor))));
        let parts = (0..CAP_LEVELS).flat_map(|level| pieces(places.len(), level));
        for (part, cap) in iproduct!(parts, [0, 1]) {
            steps.push(change_all(table, &places, move |index, amount, word| {
                let cap = cap * word.unit();
                if part.contains(&index) { amount.clamp(-cap, cap) } else { amount }
            }));
        }
    }
    for old in all.iter().map(|&place| &table[place]).duplicates().take(MOST_REPLACED) {
        for new in plainer(old.amount().unwrap_or(0), old.unit()) {
            steps.push(change_all(
                table,
                &all,
                move |_, amount, word| if word == old { new } else { amount },
            ));
        }
    }
    steps
}

/// Changes one number or one letter: `2 / 70 500` to `2 / 0 500`, `4.10` to `1.00`, `cab` to `aab`.
pub fn nudges<'a>(table: &'a Table, _: &'a Structure) -> Vec<Step<'a>> {
    let places = table.all_places().take(MOST_NUDGED).collect_vec();
    let texts = places.iter().map(|&place| &table[place]).filter(|word| word.is_text());
    let first_letter = texts.flat_map(Word::letters).min().unwrap_or('a');
    let mut steps = Vec::new();
    for place in places {
        let word = &table[place];
        let Some(amount) = word.amount() else {
            let letters = word.letters();
            for index in letters.iter().take(MOST_NUDGED).positions(|&old| old > first_letter) {
                steps.push(edit(table, move |table| {
                    let mut letters = table[place].letters();
                    letters[index] = first_letter;
                    table.set(place, Word::from_iter(letters));
                    Some(())
                }));
            }
            continue;
        };
        let without_fraction = (word.unit() > 1).then(|| Word::Integer(amount / word.unit()));
        let lowered = plainer(amount, word.unit()).map(|amount| word.with_amount(amount));
        steps.extend(lowered.chain(without_fraction).map(|new| replace(table, place, new)));
    }
    steps
}

/// For a number that needs a property, such as being prime, which no bold step keeps: every small
/// value in turn, so that `500000003` can become `211`.
pub fn small_runs<'a>(table: &'a Table, structure: &'a Structure) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    let places = free_numbers(table, structure);
    if places.len() > FEW_NUMBERS {
        return steps;
    }
    for place in places {
        let Some(value) = table[place].integer() else { continue };
        let powers = (3..=i64::MAX.ilog10()).map(|exponent| 10i64.pow(exponent));
        let run = (0..RUN).chain(powers.flat_map(|power| power..power + SHORT_RUN));
        let smaller = run.take_while(|&small| small < value);
        steps.extend(smaller.map(|small| replace(table, place, Word::Integer(small))));
    }
    steps
}

fn replace(table: &Table, place: Place, new: Word) -> Step<'_> {
    edit(table, move |table| {
        table.set(place, new.clone());
        Some(())
    })
}

#[cfg(test)]
mod tests {
    use super::super::step::results;
    use super::{nudges, plainer, small_runs, sweeps};

    #[test]
    fn plainer_amounts_come_boldest_first() {
        assert_eq!(Vec::from_iter(plainer(740, 1)), [0, 1, 2, 100, 370, 700, 555, 739]);
    }

    #[test]
    fn a_sweep_ranks_divides_and_caps() {
        let lists = ["0 1", "1 2", "0 0", "7 50", "35 250", "0 500", "1 500"];
        assert_eq!(results(sweeps, "2 / 70 500")[..7], lists.map(|list| format!("2 / {list}")));
    }

    #[test]
    fn a_nudge_changes_one_number_or_letter() {
        assert_eq!(results(nudges, "4.10")[..3], ["0.00", "1.00", "2.00"]);
        assert_eq!(results(nudges, "cab"), ["aab", "caa"]);
    }

    #[test]
    fn a_run_has_every_small_value() {
        assert_eq!(results(small_runs, "500000003")[211], "211");
    }
}
