//! Random steps, for when no single step still fails: a cut, and then a few values drawn anew.
//!
//! This is in effect a generator of small inputs, for a problem whose own makes only large ones.

use super::cuts;
use super::outline::Outline;
use super::step::{Step, step};
use crate::search::table::{Place, Table, Word};
use crate::text;
use fastrand::Rng;
use itertools::Itertools;
use std::sync::{Arc, OnceLock};

/// In a larger input, chance has too much to get right.
const LARGEST: usize = 600;

pub fn shakes<'a>(table: &'a Table, outline: &'a Outline, tries: usize) -> Vec<Step<'a>> {
    let text = table.text();
    if text.len() > LARGEST {
        return Vec::new();
    }
    // Cuts with no reason behind them mostly break the format, so they serve only if there is no other.
    let made = |steps: Vec<Step>| {
        steps.iter().filter_map(|step| step()).unique_by(Table::text).collect_vec()
    };
    let mut smaller = made(cuts::counted(table, outline));
    if smaller.is_empty() {
        smaller = made(cuts::uncounted(table, outline));
        smaller.retain(|cut| cut.lines.len() == table.lines.len());
    }
    // The nearer in size, the likelier it is still to fail.
    smaller.sort_by_key(|cut| std::cmp::Reverse(cut.text().len()));
    let smaller = smaller.into_iter().map(|cut| (cut, OnceLock::new())).collect_vec();
    let (smaller, seed) = (Arc::new(smaller), text::hash(&text));
    let shake = |attempt: usize| {
        let smaller = smaller.clone();
        step(move || {
            let mut rng = Rng::with_seed(seed.wrapping_add(attempt as u64));
            let reach = rng.usize(1..=smaller.len());
            let (cut, free) = &smaller[rng.usize(..reach)];
            let free = free.get_or_init(|| {
                let bound = Outline::new(cut).bound();
                cut.places(0..cut.lines.len()).filter(|place| !bound.contains(place)).collect_vec()
            });
            let mut cut = cut.clone();
            for _ in 0..rng.choice([1, 2, 3, free.len()])? {
                let place = *rng.choice(free)?;
                let new = redraw(&cut, table, place, &mut rng)?;
                cut.set(place, new);
            }
            Some(cut)
        })
    };
    (0..tries).filter(|_| !smaller.is_empty()).map(shake).collect()
}

/// Another word like the one at a place: with other letters, or a number like its neighbours.
fn redraw(table: &Table, before: &Table, (line, word): Place, rng: &mut Rng) -> Option<Word> {
    let old = table.get((line, word))?;
    let Some(value) = old.number() else {
        let texts = before.lines.iter().flatten().filter(|word| word.number().is_none());
        let alphabet = texts.flat_map(Word::letters).unique().collect_vec();
        let share = rng.choice([0.2, 1.0])?;
        let letters = old.letters().into_iter();
        return letters
            .map(|old| if rng.f64() < share { rng.choice(&alphabet).copied() } else { Some(old) })
            .collect();
    };
    let width = table.lines[line].len();
    let alike = table.lines.iter().filter(|other| other.len() == width).collect_vec();
    // In a list, a column holds one kind of value. In a lone line, the line does.
    let peers = if alike.len() > 1 {
        alike.iter().map(|it| &it[word]).collect_vec()
    } else {
        table.lines[line].iter().collect()
    };
    let (least, most) = peers.into_iter().filter_map(Word::number).minmax().into_option()?;
    let near = value.saturating_add(rng.choice([-1, 1])?).max(least.min(1));
    let choices = [rng.i64(least.min(1)..=most), rng.i64(least..=most.saturating_add(2)), near];
    rng.choice(choices).map(Word::Number)
}
