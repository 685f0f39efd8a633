//! Imposes the constraints between the fields of a line on a block that has been drawn.

use super::{REDRAWS, Walk};
use crate::draw::make_distinct;
use crate::form::constraint::Constraint;
use crate::form::field::Fill;
use crate::form::tree::Id;
use itertools::Itertools;
use std::collections::HashSet;

impl Walk<'_, '_> {
    pub(super) fn relate(&mut self, id: Id) {
        for &constraint in &self.form.fields[id].constraints {
            match constraint {
                Constraint::AtMost(high) => self.put_in_order(id, high, 0),
                Constraint::Below(high) => self.put_in_order(id, high, 1),
                _ if !self.may_move(id) => {}
                Constraint::DiffersFrom(other) => self.set_apart(id, other),
                Constraint::DistinctPairs(other) => self.separate_pairs(other, id),
                Constraint::SharesNoValue(other) if self.may_move(other) => {
                    self.separate_all(other, id)
                }
                _ => {}
            }
        }
    }

    fn may_move(&self, id: Id) -> bool {
        self.form.fields[id].fill != Fill::Copied && !self.form.fields[id].is_size()
    }

    /// Makes `high` at least `gap` more than `low` on each line: by a swap, if both may move.
    fn put_in_order(&mut self, low: Id, high: Id, gap: i128) {
        let (_, most) = self.range(high);
        for line in 0..self.values[low].len() {
            let mut pair = [low, high].map(|id| self.values[id][line]);
            if self.may_move(low) && self.may_move(high) {
                pair.sort_unstable();
            }
            if self.may_move(high) && (pair[1] < most || !self.may_move(low)) {
                pair[1] = pair[1].max(pair[0] + gap);
            } else if self.may_move(low) {
                pair[0] = pair[0].min(pair[1] - gap);
            }
            [self.values[low][line], self.values[high][line]] = pair;
        }
    }

    /// `4 4` becomes `4 5`, or `4 3` at the top of the range.
    fn set_apart(&mut self, id: Id, other: Id) {
        let (_, most) = self.range(id);
        for line in 0..self.values[id].len() {
            if self.values[id][line] == self.values[other][line] {
                self.values[id][line] += if self.values[id][line] < most { 1 } else { -1 };
            }
        }
    }

    /// `1 2 / 2 3` may become `1 2 / 3 4`.
    fn separate_all(&mut self, first: Id, second: Id) {
        let mut both =
            self.values[first].iter().interleave(&self.values[second]).copied().collect_vec();
        let least = self.range(first).0.min(self.range(second).0);
        let most = self.range(first).1.max(self.range(second).1);
        let enough = least + both.len() as i128 - 1;
        make_distinct(&mut both, least, most.max(enough), &mut self.drawer.rng);
        (self.values[first], self.values[second]) = both.into_iter().tuples().unzip();
        for (low, high) in [(second, first), (first, second)] {
            if self.form.fields[low].constraints.contains(&Constraint::AtMost(high)) {
                self.put_in_order(low, high, 0);
            }
        }
    }

    /// Draws a pair that has come before again, each time from farther around it.
    fn separate_pairs(&mut self, first: Id, second: Id) {
        let mut seen = HashSet::new();
        let movable = [first, second].into_iter().filter(|&id| self.may_move(id)).collect_vec();
        for line in 0..self.values[second].len() {
            for attempt in 0..REDRAWS {
                if seen.insert((self.values[first][line], self.values[second][line])) {
                    break;
                }
                for &id in &movable {
                    let (least, most) = self.range(id);
                    let value = self.values[id][line].clamp(least, most);
                    let reach = 1 << attempt;
                    self.values[id][line] =
                        self.drawer.rng.i128(least.max(value - reach)..=most.min(value + reach));
                }
                for (low, high) in [(first, second), (second, first)] {
                    if self.form.fields[low].constraints.contains(&Constraint::AtMost(high))
                        && self.values[low][line] > self.values[high][line]
                    {
                        let lesser = self.values[high][line];
                        self.values[high][line] =
                            std::mem::replace(&mut self.values[low][line], lesser);
                    }
                }
            }
        }
    }
}
