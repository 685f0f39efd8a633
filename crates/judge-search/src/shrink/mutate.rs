//! The pass of random steps, for when no single step still fails: a cut, and then a few values drawn
//! anew. It is in effect a generator of small inputs, for a problem whose own makes only large ones.

use super::step::{Step, step};
use super::{cuts, loose_cuts};
use crate::input::{Place, Structure, Table, Word};
use fastrand::Rng;
use itertools::Itertools;
use judge_core::text;
use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

/// In an input of more bytes, chance has too much to get right.
const LARGEST: usize = 600;
/// The share of a word's letters that are drawn anew: a few, or all.
const LETTER_SHARES: [f64; 2] = [0.2, 1.0];

struct Cut {
    table: Table,
    free_places: OnceLock<Vec<Place>>,
}

/// `3 / 7 8 9` may become `2 / 9 7`. The steps are seeded by the input, so they are the same every time.
pub fn mutations<'a>(table: &'a Table, structure: &'a Structure, tries: usize) -> Vec<Step<'a>> {
    let text = table.text();
    if text.len() > LARGEST {
        return Vec::new();
    }
    let cuts = smaller_tables(table, structure).into_iter();
    let cuts: Arc<[Cut]> = cuts.map(|table| Cut { table, free_places: OnceLock::new() }).collect();
    if cuts.is_empty() {
        return Vec::new();
    }
    let seed = text::hash(&text);
    let mutation = |attempt: usize| {
        let cuts = cuts.clone();
        step(move || {
            let mut rng = Rng::with_seed(seed.wrapping_add(attempt as u64));
            // Drawing twice favours the first cuts, which are the largest.
            let reach = rng.usize(1..=cuts.len());
            let cut = &cuts[rng.usize(..reach)];
            let free =
                cut.free_places.get_or_init(|| Structure::new(&cut.table).free_places(&cut.table));
            let mut mutated = cut.table.clone();
            for _ in 0..rng.choice([1, 2, 3, free.len()])? {
                let place = *rng.choice(free)?;
                mutated.set(place, redraw(&mutated, table, place, &mut rng)?);
            }
            Some(mutated)
        })
    };
    (0..tries).map(mutation).collect()
}

/// The results of the cuts, the largest first: the nearer in size, the likelier it is still to fail.
pub fn smaller_tables(table: &Table, structure: &Structure) -> Vec<Table> {
    let made = |steps: Vec<Step>| {
        steps.iter().filter_map(|step| step()).unique_by(Table::text).collect_vec()
    };
    let mut smaller = made(cuts::counted(table, structure));
    // Cuts with no reason behind them mostly break the format, so they serve only if there is no other.
    if smaller.is_empty() {
        smaller = made(loose_cuts::uncounted(table, structure));
        smaller.retain(|cut| cut.lines.len() == table.lines.len());
    }
    smaller.sort_by_cached_key(|cut| Reverse(cut.text().len()));
    smaller
}

/// Another word like the one at a place: with other letters from `original`, or a number like its peers.
pub fn redraw(table: &Table, original: &Table, place: Place, rng: &mut Rng) -> Option<Word> {
    let old = table.get(place)?;
    let amount = if old.is_text() { None } else { old.amount() };
    let Some(amount) = amount else {
        let texts = original.lines.iter().flatten().filter(|word| word.is_text());
        let alphabet = texts.flat_map(Word::letters).unique().collect_vec();
        let share = rng.choice(LETTER_SHARES)?;
        let redrawn =
            |old| if rng.f64() < share { rng.choice(&alphabet).copied() } else { Some(old) };
        return old.letters().into_iter().map(redrawn).collect();
    };
    // In a list, a column holds one kind of value. In a lone line, the line does.
    let alike =
        table.lines.iter().filter(|line| line.len() == table.width(place.line)).collect_vec();
    let peers = match alike[..] {
        [lone] => lone.iter().collect_vec(),
        _ => alike.iter().map(|line| &line[place.word]).collect(),
    };
    let (least, most) = peers.into_iter().filter_map(Word::amount).minmax().into_option()?;
    let floor = least.min(1);
    let neighbour = amount.saturating_add(rng.choice([-1, 1])?).max(floor);
    let choices = [rng.i64(floor..=most), rng.i64(least..=most.saturating_add(2)), neighbour];
    rng.choice(choices).map(|amount| old.with_amount(amount))
}

#[test]
fn a_mutation_makes_what_no_cut_can() {
    let results =
        super::step::results(|table, structure| mutations(table, structure, 200), "3 / 7 8 9");
    assert!(results.contains(&"2 / 9 7".into()), "{results:?}");
}
