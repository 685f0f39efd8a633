//! Learns the range of each field, by raising and lowering one of its values in a legal input.
//!
//! Take a validator for `N Q`, a list of values up to 1,000, and Q ranges `l r`. In `14 1 / 7 9 ... / 3 8`:
//!
//! | Step | Finds |
//! |---|---|
//! | `learn_range` | The 9 can rise to 1,000 and the 7 can fall to 1. The 8 stops at 14, so `r` is tied to N. |
//! | `widen_lone_values` | Nothing here. It is for single values that hold each other back. |
//! | `share_ranges` | The 3 stopped at 8 only because `l` ≤ `r`, so `l` gets the top of `r`'s range. |

use super::constraint::Constraint;
use super::field::{Spread, Step, Unit};
use super::oracle::Oracle;
use super::read::{Lines, Note};
use super::tree::{Count, Form, Id};
use crate::fault::Result;
use crate::input::{Place, Word};
use crate::rounds::{self, first_refused};
use itertools::Itertools;

/// Each field costs a dozen calls of the validator.
const MOST_FIELDS: usize = 24;

/// The form with the ranges that the validator allows. `lines` are a legal input of that form.
pub fn learn(form: &Form, lines: &Lines, oracle: &mut Oracle) -> Result<Form> {
    let mut probe = Probe::new(form, lines, oracle);
    probe.learn_ranges().map(|()| probe.form)
}

/// A number in the input, with its value as it is or as an edit would make it.
#[derive(Clone, Copy)]
struct Slot {
    field: Id,
    place: Place,
    value: i128,
}

/// Asks the validator about edits of one legal input, and notes the answers in `form`.
struct Probe<'a, 'o> {
    form: Form,
    lines: &'a Lines<'a>,
    /// Every number of `lines`.
    slots: Vec<Slot>,
    /// Edits that every question starts from.
    kept: Vec<Slot>,
    oracle: &'a mut Oracle<'o>,
}

/// As a number, it is the sign of a move in that direction.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Up = 1,
    Down = -1,
}

impl<'a, 'o> Probe<'a, 'o> {
    fn new(form: &Form, lines: &'a Lines, oracle: &'a mut Oracle<'o>) -> Self {
        let slots =
            form.notes(lines).into_iter().filter_map(|Note { field, place, word, .. }| {
                Some(Slot { field, place, value: Word::new(word).amount()?.into() })
            });
        Probe { form: form.clone(), lines, slots: slots.collect(), kept: Vec::new(), oracle }
    }

    /// Whether the input is legal with these numbers changed.
    fn allows(&mut self, changes: &[Slot]) -> Result<bool> {
        let edit = |slot: &Slot| {
            let is_past_i64 = i64::try_from(slot.value).is_err();
            let word = self.form.fields[slot.field].word(slot.value);
            (slot.place, if is_past_i64 { slot.value.to_string() } else { word.to_string() })
        };
        let edits = self.kept.iter().chain(changes).map(edit).collect_vec();
        self.oracle.allows(self.form.edited(self.lines, &edits).as_bytes())
    }

    /// The word of another field that is nearest before this one, or on its line.
    fn beside(&self, own: Slot, field: Id) -> Option<Slot> {
        let mut slots = self.slots.iter().copied();
        slots.rfind(|slot| slot.field == field && slot.place.line <= own.place.line)
    }

    /// A field's greatest or least number. In a sorted list only the greatest value can rise, and only the least can fall.
    fn extreme(&self, field: Id, way: Way) -> Option<Slot> {
        let own = self.slots.iter().copied().filter(|slot| slot.field == field);
        own.max_by_key(|slot| way as i128 * slot.value)
    }

    fn learn_ranges(&mut self) -> Result<()> {
        let numbers = self.form.fields.iter().positions(|field| field.is_number());
        let numbers = numbers.take(MOST_FIELDS).collect_vec();
        let mut last_most = 0;
        for &id in &numbers {
            self.learn_range(id, last_most)?;
            last_most = self.form.fields[id].most;
        }
        self.widen_lone_values(&numbers)?;
        // In `B A V` with B < A ≤ V, a range passes on twice.
        for &id in numbers.iter().chain(&numbers) {
            self.share_ranges(id);
        }
        // In `K / 5 9` with values up to K, the 9 kept K from falling. A drawn input lowers the values with K.
        let ties = self.form.fields.iter().filter_map(|field| field.tie).collect_vec();
        for id in ties.into_iter().flat_map(Count::fields).filter(|id| numbers.contains(id)) {
            let field = &mut self.form.fields[id];
            if field.least < field.most {
                field.least = field.least.min(1);
            }
        }
        Ok(())
    }

    /// `likely_most` is the top of the last field's range, which this one often shares.
    fn learn_range(&mut self, id: Id, likely_most: i128) -> Result<()> {
        let (Some(highest), Some(lowest)) =
            (self.extreme(id, Way::Up), self.extreme(id, Way::Down))
        else {
            return Ok(());
        };
        let raised = |by| [Slot { value: highest.value + by, ..highest }];
        // If 9 may become 11 and not 10, the values have to be odd.
        let shares_parity = self.form.fields[id].values().map(|value| value % 2 == 0).all_equal();
        if shares_parity && !self.allows(&raised(1))? && self.allows(&raised(2))? {
            self.form.fields[id].step = Step::parity_of(highest.value);
        }
        let most = self.farthest(highest, Way::Up, &[likely_most])?;
        let least = self.farthest(lowest, Way::Down, &[1, 0, -most])?;
        let tie = self.tie(highest, most)?;
        // A tie that the samples suggested is chance if the value could rise past it.
        let guessed = self.form.fields[id].tie;
        let is_past = |tie: Count| {
            most > tie.value(0, |other| self.beside(highest, other).map_or(0, |it| it.value))
        };
        let is_refuted = guessed.is_some_and(is_past);
        let field = &mut self.form.fields[id];
        field.least = field.least.min(least);
        field.most = if tie.is_some() { i64::MAX.into() } else { field.most.max(most) };
        field.tie = if is_refuted { tie } else { tie.or(guessed) };
        Ok(())
    }

    /// How far a word can go. A validator that sets no limit tells nothing about the statement's, so then
    /// the word goes nowhere. `hints` are likely limits, which take two calls each.
    fn farthest(&mut self, slot: Slot, way: Way, hints: &[i128]) -> Result<i128> {
        let sign = way as i128;
        let step = self.form.fields[slot.field].step;
        let stride = if step == Step::Any { 1 } else { 2 };
        // A distance is a value times `sign`, so that farther is always greater: going down, -5 is at 5.
        // A value with a parity is rounded back towards the start.
        let snap = |distance: i128| step.snap(distance, i128::MIN);
        let mut allows =
            |distance: i128| self.allows(&[Slot { value: sign * snap(distance), ..slot }]);
        let start = sign * slot.value;
        // The limit lies from `legal` to just before `refused`. Hints, round numbers and bisection narrow that.
        let mut legal = start;
        let mut refused = i128::from(i64::MAX) + 2;
        for hint in hints.iter().map(|hint| sign * hint) {
            for distance in [hint, hint + stride] {
                if legal < distance && distance < refused {
                    if allows(distance)? { legal = distance } else { refused = distance }
                }
            }
        }
        let steps = rounds::between(legal, refused - 1);
        let passed = first_refused(steps.len(), |index| allows(steps[index]))?;
        legal = passed.checked_sub(1).map_or(legal, |last| steps[last]);
        refused = steps.get(passed).copied().unwrap_or(refused);
        // A limit is mostly a round number, which one more call shows.
        if legal + stride < refused && allows(legal + stride)? {
            if passed == steps.len() && allows(refused)? {
                // There is no limit at all, so the sample's value stays.
                return Ok(slot.value);
            }
            legal += first_refused((refused - legal - 1) as usize, |step| {
                allows(legal + 1 + step as i128)
            })? as i128;
        }
        Ok(sign * snap(legal))
    }

    /// What stops a word at `most`, if that follows from earlier fields: N for a `most` of 14 where N is 14,
    /// and N - 1 for 13.
    fn tie(&mut self, slot: Slot, most: i128) -> Result<Option<Count>> {
        if self.form.fields[slot.field].unit != Unit::Integer {
            return Ok(None);
        }
        let ids = self.form.headers_before(slot.field);
        let headers = ids.iter().filter_map(|&id| self.beside(slot, id)).collect_vec();
        for count in Count::all(&ids) {
            let value_with = |headers: &[Slot]| {
                count.value(0, |id| {
                    headers.iter().find(|it| it.field == id).map_or(0, |it| it.value)
                })
            };
            if value_with(&headers) != most {
                continue;
            }
            // The match may be chance, so the headers that are no sizes are raised by one. The word has to
            // follow those of this count, and no others: in `8 2 / 15`, that tells 8 · 2 from twice 8.
            let raised = |ids: &[Id], beyond: i128| {
                let mut raised = headers.clone();
                for header in raised.iter_mut().filter(|it| ids.contains(&it.field)) {
                    header.value += i128::from(!self.form.fields[header.field].is_size());
                }
                raised.push(Slot { value: value_with(&raised) + beyond, ..slot });
                raised
            };
            let with_own = raised(&count.fields(), 0);
            let past_all = raised(&ids, 1);
            if self.allows(&with_own)? && !self.allows(&past_all)? {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    /// Lone values may hold each other back, as in `N M` with M at most N² / 4. So each rises in turn, and
    /// stays there for the next: `6 5` becomes `1000 5`, and then `1000 250000`.
    fn widen_lone_values(&mut self, numbers: &[Id]) -> Result<()> {
        for &id in numbers {
            let field = &self.form.fields[id];
            if let Some(slot) = self.extreme(id, Way::Up)
                && field.spread == Spread::Lone
                && field.tie.is_none_or(|_| field.most < i64::MAX.into())
            {
                let most = self.farthest(slot, Way::Up, &[field.most])?;
                self.kept.push(Slot { value: most, ..slot });
                let field = &mut self.form.fields[id];
                if most > field.most {
                    field.most = most;
                    field.tie = None;
                }
            }
        }
        // In the sample `6 5` the second is the lesser, but not if `1000 250000` is legal.
        let kept = std::mem::take(&mut self.kept);
        for own in &kept {
            let exceeds =
                |other: Id| kept.iter().any(|it| it.field == other && own.value > it.value);
            self.form.fields[own.field].constraints.retain(|constraint| match *constraint {
                Constraint::AtMost(other) | Constraint::Below(other) => !exceeds(other),
                _ => true,
            });
        }
        Ok(())
    }

    /// In `l r`, an `l` that stopped at its `r` has the top of `r`'s range, and `r` the bottom of `l`'s.
    fn share_ranges(&mut self, low: Id) {
        for constraint in self.form.fields[low].constraints.clone() {
            let Constraint::AtMost(high) = constraint else { continue };
            let partner = |own: Option<Slot>, other| Some(self.beside(own?, other)?.value);
            let above = partner(self.extreme(low, Way::Up), high);
            let below = partner(self.extreme(high, Way::Down), low);
            let Ok([lower, higher]) = self.form.fields.get_disjoint_mut([low, high]) else {
                continue;
            };
            let has_not_risen = lower.values().max() == Some(lower.most);
            let was_held =
                above.is_some_and(|above| lower.most.abs_diff(above) <= 1 || has_not_risen);
            // A lone value has had its chance to rise after the earlier ones.
            let was_widened = lower.spread == Spread::Lone && high < low && higher.is_number();
            if was_held && !was_widened {
                lower.most = if higher.is_size() { i64::MAX.into() } else { higher.most };
                lower.tie = higher.tie;
            }
            if below.is_some_and(|below| higher.least <= below + 1) && !higher.is_size() {
                higher.least = higher.least.min(lower.least);
            }
        }
    }
}
