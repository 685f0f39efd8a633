//! Learns the range of each field, by raising and lowering one of its values in a legal input.
//!
//! That input has middling sizes, which are odd enough that a limit which equals one of them is no
//! coincidence: if a value can be raised to just 14, it refers to what the first size counts.

use super::confirm::Confirmed;
use super::field::{Field, Spread, Step, Unit};
use super::law::Law;
use super::oracle::Oracle;
use super::read::{self, Lines};
use super::tree::{Count, Form, Id};
use crate::draw::Pattern;
use crate::fault::Result;
use crate::input::{Place, Word};
use crate::rounds::{self, first_refused};
use itertools::Itertools;

const MIDDLING_SIZES: [i128; 7] = [14, 22, 38, 46, 58, 62, 74];
const FEW_TESTS: i128 = 2;
/// Each field costs a dozen calls of the validator.
const MOST_FIELDS: usize = 24;
/// A number that may have this many digits is a word of digits.
const LONG_NUMBER: usize = 25;
/// Python itself refuses a number of fewer digits than this.
const MANY_DIGITS: i128 = 5000;
const LONGEST_NUMBER: i128 = 2_000_000;

impl Confirmed {
    /// Learns ranges and laws.
    pub fn refine(mut self, oracle: &mut Oracle) -> Result<Self> {
        self.spell_out_long_numbers(oracle)?;
        self.take_middling_sizes(oracle)?;
        if let Some(input) = self.form.draw_at(&self.known, &|_| Pattern::Random) {
            let lines = read::split(&input);
            let mut probe = Probe::new(&self.form, &lines, oracle);
            probe.learn_ranges()?;
            self.form = probe.form;
        }
        self.relax(oracle)?;
        if let Some(other) = self.with_ranges_for_edges(oracle)? {
            return other.refine(oracle);
        }
        self.is_refined = true;
        let is_stuck =
            |it: &&Field| it.is_number() && it.spread == Spread::Lone && it.least == it.most;
        let stuck = self.form.fields.iter().filter(is_stuck);
        self.stuck.extend(stuck.map(|field| (field.name.clone(), field.most)));
        self.stuck = self.stuck.into_iter().unique().collect();
        Ok(self)
    }

    /// `1234567` may be the start of a million digits. A validator that only forgets the limit on a value
    /// is told apart by its having no limit of its own on the digits either.
    fn spell_out_long_numbers(&mut self, oracle: &mut Oracle) -> Result<()> {
        let samples = self.samples.clone();
        let samples = samples.iter().map(|sample| read::split(sample)).collect_vec();
        let mut form = self.form.clone();
        for note in read::notes(&self.form.nodes, &samples[0])
            .unwrap_or_default()
            .iter()
            .unique_by(|it| it.field)
        {
            let mut allows = |digits: i128| {
                let own = if note.value > Some(0) { note.word } else { "1" };
                let word = own.chars().cycle().take(digits as usize).collect();
                oracle.allows(self.form.edited(&samples[0], &[(note.place, word)]).as_bytes())
            };
            if self.form.fields[note.field].is_number() && allows(LONG_NUMBER as i128)? {
                let lengths = rounds::between(LONG_NUMBER as i128, LONGEST_NUMBER);
                let legal = first_refused(lengths.len(), |index| allows(lengths[index]))?;
                let longest = lengths[..legal].last().copied().unwrap_or(0);
                let has_limit =
                    legal < lengths.len() && (longest >= MANY_DIGITS || !allows(longest + 1)?);
                if legal > 0 && has_limit {
                    form.spell_out(note.field);
                } else {
                    let field = &self.form.fields[note.field];
                    self.stuck.push((field.name.clone(), field.most));
                }
            }
        }
        if form != self.form
            && let Some(form) = form.observed(&samples)
        {
            self.known.retain(|(id, _)| !form.word_lengths().contains(id));
            self.form = form;
            self.finish(oracle)?;
        }
        Ok(())
    }

    fn take_middling_sizes(&mut self, oracle: &mut Oracle) -> Result<()> {
        let mut middling = self.known.clone();
        for ((id, size), usual) in middling.iter_mut().zip(MIDDLING_SIZES) {
            let is_tests = self.form.number_of_tests() == Some(*id);
            *size =
                if is_tests { FEW_TESTS } else { self.form.fields[*id].step.snap(usual, *size) };
        }
        if oracle.allows_form(&self.form, &middling)? {
            self.known = middling;
            return Ok(());
        }
        for (index, size) in middling.into_iter().enumerate() {
            let mut sizes = self.known.clone();
            sizes[index] = size;
            if oracle.allows_form(&self.form, &sizes)? {
                self.known = sizes;
            }
        }
        Ok(())
    }
}

/// A word of the input that is being edited.
#[derive(Clone, Copy)]
struct Slot {
    field: Id,
    place: Place,
    value: i128,
}

struct Probe<'a, 'o> {
    form: Form,
    lines: &'a Lines<'a>,
    slots: Vec<Slot>,
    /// Edits that every question starts from.
    kept: Vec<Slot>,
    oracle: &'a mut Oracle<'o>,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Up = 1,
    Down = -1,
}

impl<'a, 'o> Probe<'a, 'o> {
    fn new(form: &Form, lines: &'a Lines, oracle: &'a mut Oracle<'o>) -> Self {
        let notes = read::notes(&form.nodes, lines).unwrap_or_default().into_iter();
        let slots = notes.filter_map(|note| {
            Some(Slot {
                field: note.field,
                place: note.place,
                value: Word::new(note.word).amount()?.into(),
            })
        });
        Probe { form: form.clone(), lines, slots: slots.collect(), kept: Vec::new(), oracle }
    }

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
        self.slots
            .iter()
            .copied()
            .rfind(|slot| slot.field == field && slot.place.line <= own.place.line)
    }

    /// In a sorted list only the greatest value can rise, and only the least can fall.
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
        // What others are tied to was held up by them, and can fall once they follow it.
        let ties = self.form.fields.iter().filter_map(|field| field.tie).collect_vec();
        for id in ties.into_iter().flat_map(Count::fields).filter(|id| numbers.contains(id)) {
            let field = &mut self.form.fields[id];
            if field.least < field.most {
                field.least = field.least.min(1);
            }
        }
        Ok(())
    }

    fn learn_range(&mut self, id: Id, likely_most: i128) -> Result<()> {
        let (Some(highest), Some(lowest)) =
            (self.extreme(id, Way::Up), self.extreme(id, Way::Down))
        else {
            return Ok(());
        };
        let raised = |by| [Slot { value: highest.value + by, ..highest }];
        let shares_parity = self.form.fields[id].values().map(|value| value % 2 == 0).all_equal();
        if shares_parity && !self.allows(&raised(1))? && self.allows(&raised(2))? {
            self.form.fields[id].step = Step::parity_of(highest.value);
        }
        let most = self.farthest(highest, Way::Up, &[likely_most])?;
        let least = self.farthest(lowest, Way::Down, &[1, 0, -most])?;
        let tie = self.tie(highest, most)?;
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
        // Distances count along the way, and a value with a parity is rounded back towards the start.
        let snap = |distance: i128| step.snap(distance, i128::MIN);
        let mut allows =
            |distance: i128| self.allows(&[Slot { value: sign * snap(distance), ..slot }]);
        let start = sign * slot.value;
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

    /// What stops a word at `most`, if that follows from earlier fields.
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
            // A lone value is not odd on purpose, so it has to prove itself: both rise together, and no
            // other header makes more room. In `8 2 / 15`, that tells 8 · 2 from twice 8.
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

    /// Lone values may hold each other back, as in `N M` with M at most N² / 4. So they all rise in turn.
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
            let is_refuted = |law: &Law| matches!(*law, Law::AtMost(other) | Law::Below(other) if exceeds(other));
            self.form.fields[own.field].laws.retain(|law| !is_refuted(law));
        }
        Ok(())
    }

    /// In `l r`, an `l` that stopped at its `r` has the top of `r`'s range, and `r` the bottom of `l`'s.
    fn share_ranges(&mut self, low: Id) {
        for law in self.form.fields[low].laws.clone() {
            let Law::AtMost(high) = law else { continue };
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
