//! Turns a confirmed form, which has only the samples' values, into one with the validator's own limits.

use super::confirm::Confirmed;
use super::field::{Field, Fill, Role, Spread, Step};
use super::oracle::Oracle;
use super::{ranges, read};
use crate::draw::Pattern;
use crate::fault::Result;
use crate::rounds::{self, first_refused};
use itertools::Itertools;

/// The sizes of the input that ranges are learnt on. They are unusual enough that a limit which equals one
/// of them is no coincidence: a value that can be raised to just 14 refers to what the first size counts.
const MIDDLING_SIZES: [i128; 7] = [14, 22, 38, 46, 58, 62, 74];
const FEW_TESTS: i128 = 2;
/// A number that may have this many digits is a word of digits.
const LONG_NUMBER: usize = 25;
/// A validator in Python refuses any number of more than 4,300 digits, so only a limit past that is surely meant.
const MANY_DIGITS: i128 = 5000;
const LONGEST_NUMBER: i128 = 2_000_000;

impl Confirmed {
    /// Learns ranges and constraints.
    pub fn refine(self, oracle: &mut Oracle) -> Result<Self> {
        let refined = self.refine_as_read(oracle)?;
        match refined.with_pairs_read_otherwise(oracle)? {
            Some(other) => other.refine_as_read(oracle),
            None => Ok(refined),
        }
    }

    /// A command may keep a rule that chance does not, as "cut an edge that is there" does. If that holds the
    /// sizes back, this gives the form without that command, which is listed as stuck.
    pub fn without_a_command(&self, oracle: &mut Oracle) -> Result<Option<Self>> {
        let is_held = |field: &Field| {
            field.role == Role::Size && (field.fill == Fill::Copied || field.step != Step::Any)
        };
        if self.has_middling_sizes && !self.form.fields.iter().any(is_held) {
            return Ok(None);
        }
        let samples = self.samples.iter().map(String::as_str).collect_vec();
        let lines = samples.iter().map(|sample| read::split(sample)).collect_vec();
        let Some(afresh) = self.form.clone().observed(&lines) else { return Ok(None) };
        let total = |form: &Self| form.known.iter().map(|(_, size)| size).sum::<i128>();
        for (word, form) in (0..).map_while(|index| afresh.without_kind(index)) {
            let mut fewer = Confirmed::as_guessed(&form, &samples);
            if fewer.grows_as_a_whole(2, oracle)? {
                fewer.finish(oracle)?;
                fewer.take_middling_sizes(oracle)?;
            }
            if fewer.has_middling_sizes && total(&fewer) > total(self) {
                fewer.stuck.push((format!("the number of `{word}` commands"), 0));
                return fewer.refine_as_read(oracle).map(Some);
            }
        }
        Ok(None)
    }

    fn refine_as_read(mut self, oracle: &mut Oracle) -> Result<Self> {
        self.spell_out_long_numbers(oracle)?;
        self.take_middling_sizes(oracle)?;
        if let Some(input) = self.form.draw_at(&self.known, &|_| Pattern::Random) {
            self.form = ranges::learn(&self.form, &read::split(&input), oracle)?;
        }
        self.relax(oracle)?;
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
        for note in self.form.first_notes(&samples[0]) {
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

    /// Moves the known sizes to [`MIDDLING_SIZES`]: all at once, or else each one that can.
    pub(super) fn take_middling_sizes(&mut self, oracle: &mut Oracle) -> Result<()> {
        let mut middling = self.known.clone();
        for ((id, size), usual) in middling.iter_mut().zip(MIDDLING_SIZES) {
            let is_tests = self.form.number_of_tests() == Some(*id);
            *size =
                if is_tests { FEW_TESTS } else { self.form.fields[*id].step.snap(usual, *size) };
        }
        self.has_middling_sizes = oracle.allows_form(&self.form, &middling)?;
        if self.has_middling_sizes {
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
