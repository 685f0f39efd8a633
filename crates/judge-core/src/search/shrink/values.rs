//! Steps that leave an input's form alone, and make its numbers and letters plainer.

use super::outline::Outline;
use super::renumber::rank;
use super::step::{LEVELS, Step, edit, pieces};
use crate::search::table::{Place, Table, Word};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// In an input that stays larger than this, single values are not worth a run each.
const NUDGED: usize = 400;
const REPLACED: usize = 30;

/// Numbers nearer to 0, the nearest first.
fn simpler(value: i64) -> impl Iterator<Item = i64> {
    let round = 10i64.pow(value.unsigned_abs().checked_ilog10().unwrap_or(0));
    let bold = [0, value.signum(), 2 * value.signum(), value.saturating_abs()];
    let rounded = [round * value.signum(), value / 2, value / round * round, value - value / 4];
    let last = (value.unsigned_abs() <= 1000).then(|| value - value.signum());
    let nearer =
        move |other: &i64| (other.unsigned_abs(), *other < 0) < (value.unsigned_abs(), value < 0);
    bold.into_iter().chain(rounded).chain(last).filter(nearer).unique()
}

fn change_all<'a>(
    table: &'a Table,
    places: &Arc<[Place]>,
    change: impl Fn(usize, i64) -> i64 + Send + Sync + 'a,
) -> Step<'a> {
    let places = places.clone();
    edit(table, move |table| {
        for (index, &place) in places.iter().enumerate() {
            table.set(place, Word::Number(change(index, table.number(place)?)));
        }
        Some(())
    })
}

/// Steps that lower many numbers at once.
pub fn sweeps<'a>(table: &'a Table, outline: &'a Outline) -> Vec<Step<'a>> {
    let bound = outline.bound();
    let free = table
        .places(0..table.lines.len())
        .filter(|it| table.number(*it).is_some() && !bound.contains(it));
    let all: Arc<[Place]> = free.collect();
    let body = all.iter().copied().filter(|&(line, _)| line > 0);
    // The last column of a list is often its weights.
    let last = body.clone().filter(|&(line, word)| word + 1 == table.lines[line].len());
    let mut steps = Vec::new();
    for places in [body.collect::<Arc<_>>(), last.collect(), all.clone()] {
        for least in [0, 1] {
            let places = places.clone();
            steps.push(edit(table, move |table| {
                rank(table, &places, least);
                Some(())
            }));
        }
        steps.extend(
            [1000, 10, 2]
                .map(|by| change_all(table, &places, move |_, it| it / by + it % by.min(2))),
        );
        for (piece, most) in
            iproduct!(LEVELS.take(4).flat_map(|level| pieces(places.len(), level)), [0, 1])
        {
            let capped = move |index, value: i64| {
                if piece.contains(&index) { value.clamp(-most, most) } else { value }
            };
            steps.push(change_all(table, &places, capped));
        }
    }
    let repeated = all.iter().filter_map(|&place| table.number(place)).duplicates().take(REPLACED);
    for (old, new) in repeated.flat_map(|old| simpler(old).map(move |new| (old, new))) {
        steps.push(change_all(table, &all, move |_, value| if value == old { new } else { value }));
    }
    steps
}

/// Steps that change one number or one letter.
pub fn nudges<'a>(table: &'a Table, _: &'a Outline) -> Vec<Step<'a>> {
    let places = table.places(0..table.lines.len()).take(NUDGED).collect_vec();
    let texts =
        places.iter().filter_map(|&place| table.get(place).filter(|word| word.number().is_none()));
    let plainest = texts.flat_map(Word::letters).min().unwrap_or('a');
    let mut steps = Vec::new();
    for place in places {
        let word = &table.lines[place.0][place.1];
        let numbers = word.number().into_iter().flat_map(simpler).map(Word::Number);
        let letters = if word.number().is_some() { Vec::new() } else { word.letters() };
        let with = |at| {
            letters
                .iter()
                .enumerate()
                .map(|(it, &old)| if it == at { plainest } else { old })
                .collect()
        };
        let texts = letters.iter().take(NUDGED).positions(|&old| old > plainest).map(with);
        // A decimal may do without its fraction.
        let whole = word.to_string().split_once('.').map(|(whole, _)| Word::new(whole));
        for new in numbers.chain(whole).chain(texts) {
            steps.push(edit(table, move |table| {
                table.set(place, new.clone());
                Some(())
            }));
        }
    }
    steps
}
