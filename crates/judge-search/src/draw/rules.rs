//! Draws values within a rule that chance would seldom keep in a large input.

use super::drawer::{Content, Drawer, Name, Quantity};
use super::pattern::{Pattern, make_distinct};
use super::refusal::{Cause, Refusal};
use super::tree::Tree;
use fastrand::Rng;
use std::iter;

/// A predicate gets so many random values for each that it may have refused before. A set that holds all of
/// its range but one value then misses that one with a chance of e⁻²⁰.
const TRIES_A_VALUE: usize = 20;
const FEWEST_VALUES: usize = 50;

/// With the index of its pair.
#[derive(Clone, Copy)]
pub enum Bracket {
    Opening(usize),
    Closing(usize),
}

/// Where a grid has its marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    FarApart,
    SideBySide,
    Anywhere,
}

impl Drawer<'_> {
    /// A value, where all of this name add up to at most `total`. It leaves room for those that are to come.
    pub fn summed(
        &mut self,
        name: &str,
        least: i128,
        most: i128,
        total: i128,
    ) -> Result<i128, Refusal> {
        let is_lenient = self.is_lenient;
        let within_total = |quantity: &Quantity, _: &mut Rng, value: i128| {
            let later = quantity.expected.saturating_sub(quantity.drawn + 1) as i128;
            // A large input keeps its sizes or is refused. That leads to one large test, and to many tiny ones.
            let is_fixed = matches!(quantity.style.pattern, Pattern::Capped { .. });
            let floor = if is_fixed { value } else { least };
            let room = total - quantity.sum - later.saturating_mul(floor);
            if room < floor && !is_lenient {
                let complaint = format!("the sum of {name} is over {total}");
                return Err(Refusal::new(Cause::Impossible, complaint));
            }
            Ok(if is_lenient { value } else { value.min(room) })
        };
        self.one_adjusted(Name::Value(name), least, most.min(total).max(least), within_total)
    }

    /// A value that `accepts` holds for: the pattern's own, or else one beside it, or else any.
    pub fn one_where(
        &mut self,
        name: &str,
        least: i128,
        most: i128,
        mut accepts: impl FnMut(i128) -> bool,
    ) -> Result<i128, Refusal> {
        let values =
            most.abs_diff(least).saturating_add(1).min((self.amount + FEWEST_VALUES) as u128);
        let (tries, is_lenient) = (TRIES_A_VALUE * values as usize, self.is_lenient);
        let accepted = |quantity: &Quantity, rng: &mut Rng, own: i128| {
            // A size has to stay near its ceiling.
            let reach = if quantity.style.is_size { tries as i128 } else { 1 };
            let beside =
                (1..=reach).flat_map(|step| [own.saturating_sub(step), own.saturating_add(step)]);
            let near = iter::once(own).chain(beside).filter(|value| (least..=most).contains(value));
            let mut candidates =
                near.chain(iter::repeat_with(|| rng.i128(least..=most)).take(tries));
            let none = || Refusal::new(Cause::Broken, format!("no value of {name} keeps its rule"));
            candidates.find(|&value| accepts(value)).or(is_lenient.then_some(own)).ok_or_else(none)
        };
        self.one_adjusted(Name::Value(name), least, most, accepted)
    }

    /// The parent of each vertex but the root, all counted from 0.
    pub fn parents(&mut self, vertices: usize) -> Result<Vec<usize>, Refusal> {
        self.spend(vertices)?;
        let tree = self.tree.in_order();
        self.contents.insert(Content::Tree(tree));
        Ok((1..vertices).map(|child| tree.parent(child, &mut self.rng)).collect())
    }

    /// A balanced word. Its pairs are nested as the vertices of the drawer's tree are below its root: a path
    /// gives `((()))`, and a star `()()()`.
    pub fn brackets(
        &mut self,
        name: &str,
        least: i128,
        most: i128,
        kinds: usize,
    ) -> Result<Vec<Bracket>, Refusal> {
        let (least, most) = ((least.max(2) + 1) / 2 * 2, most / 2 * 2);
        if least > most {
            return Err(Refusal::new(Cause::Impossible, format!("{name} needs an even length")));
        }
        let length =
            self.one_adjusted(Name::Length(name), least, most, |_, _, it| Ok(it / 2 * 2))?;
        let pairs = length as usize / 2;
        self.spend(pairs)?;
        let kinds = self.many(name, pairs, 0, kinds as i128 - 1)?;
        let tree = match self.tree {
            Tree::ReversedPath | Tree::ShuffledPath => Tree::Path,
            Tree::FanOut | Tree::FanIn => Tree::Star,
            other => other,
        };
        self.contents.insert(Content::Brackets(tree));
        let mut inside = vec![Vec::new(); pairs + 1];
        for pair in 1..=pairs {
            inside[tree.parent(pair, &mut self.rng)].push(pair);
        }
        // A walk down the tree opens each pair, and closes it once nothing is left inside.
        let mut word = Vec::new();
        let mut open = vec![0];
        while let Some(&pair) = open.last() {
            if let Some(inner) = inside[pair].pop() {
                word.push(Bracket::Opening(kinds[inner - 1] as usize));
                open.push(inner);
            } else {
                word.extend(
                    pair.checked_sub(1).map(|index| Bracket::Closing(kinds[index] as usize)),
                );
                open.pop();
            }
        }
        Ok(word)
    }

    /// Distinct cells for so many marks. The shapes whose tree is stretched out have the first two in opposite
    /// corners, and those with a star have all of them in a row.
    pub fn marks(&mut self, count: usize, cells: usize) -> Result<Vec<usize>, Refusal> {
        if count > cells {
            let complaint = format!("{cells} cells cannot hold {count} marks");
            return Err(Refusal::new(Cause::Impossible, complaint));
        }
        let spacing = match self.tree {
            Tree::Path | Tree::ReversedPath | Tree::ShuffledPath | Tree::Caterpillar => {
                Spacing::FarApart
            }
            Tree::Star | Tree::FanOut | Tree::FanIn => Spacing::SideBySide,
            Tree::Binary | Tree::Deep | Tree::Random | Tree::TwoLegs => Spacing::Anywhere,
        };
        self.contents.insert(Content::Marks(spacing));
        let last = cells as i128 - 1;
        let place = |mark| match (spacing, mark) {
            (Spacing::FarApart, 0) => 0,
            (Spacing::FarApart, 1) => last,
            (Spacing::SideBySide, _) => last / 2,
            _ => self.rng.i128(0..=last),
        };
        let mut places = Vec::from_iter((0..count).map(place));
        make_distinct(&mut places, 0, last, &mut self.rng);
        Ok(places.into_iter().map(|place| place as usize).collect())
    }
}
