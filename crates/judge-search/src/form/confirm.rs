//! Has a validator choose among the guessed forms: the right one stays legal when its sizes change.

use super::constraint::Constraint;
use super::field::{Field, Fill, Role, Spread, Step, Unit};
use super::observe::handiest;
use super::oracle::{Oracle, Sizes};
use super::read;
use super::tree::{Count, Form, Id, Node};
use crate::draw::Name;
use crate::fault::Result;
use itertools::Itertools;

/// After one form has been confirmed, so many that have more sizes are still tried.
const RICHER_GUESSES: usize = 6;
/// Of the likelier ones, which could not change all of their sizes at once, so many are tried a size at a time.
const PARTIAL_GUESSES: usize = 4;

/// A form whose sizes a validator has confirmed.
#[derive(Clone)]
pub struct Confirmed {
    pub form: Form,
    pub(super) samples: Vec<String>,
    /// The sizes that can change, each with a value that is legal when the others have theirs.
    pub(super) known: Sizes,
    /// The sizes and the lone values that would not change, with what they are in the sample.
    pub stuck: Vec<(String, i128)>,
    /// Whether every one of those could be moved well past the samples'.
    pub(super) has_middling_sizes: bool,
    /// Whether its ranges and constraints have been learnt. Until then they are those of the samples.
    pub(super) is_refined: bool,
    /// Whether some list is refused when it has random values, even within all of its constraints.
    pub has_unknown_rule: bool,
}

impl Confirmed {
    /// `None` if no form reads any of these legal inputs.
    pub fn new(samples: &[Vec<u8>], oracle: &mut Oracle) -> Result<Option<Self>> {
        let mut samples = handiest(samples.iter().filter_map(|sample| str::from_utf8(sample).ok()));
        let mut guesses = Form::guesses(&samples);
        // The samples may be of different kinds.
        if guesses.is_empty() && samples.len() > 1 {
            samples.truncate(1);
            guesses = Form::guesses(&samples);
        }
        Confirmed::among(&guesses, &samples, oracle)
    }

    /// The pairs of `9 2 / 1 4 / 3 7` may be edges or plain values, and both readings can pass at first. Edges that
    /// have to be in order and may come twice are ranges. Values that may not come twice or be equal, or that
    /// pass only while they are few, are edges. This gives the other reading, if that is the better one.
    pub(super) fn with_pairs_read_otherwise(&self, oracle: &mut Oracle) -> Result<Option<Self>> {
        use Constraint::{DiffersFrom, DistinctPairs, LesserFirst, Loopless};
        let has_edges = |form: &Form| form.fields.iter().any(|field| field.role == Role::Edge);
        let is_misread = |field: &Field| match field.constraints[..] {
            [LesserFirst] | [Loopless, LesserFirst] => true,
            ref all => {
                all.iter().filter(|it| matches!(it, DiffersFrom(_) | DistinctPairs(_))).count() > 1
            }
        };
        let is_held_back = !has_edges(&self.form) && !self.has_middling_sizes;
        if !is_held_back && !self.form.fields.iter().any(is_misread) {
            return Ok(None);
        }
        let samples = self.samples.iter().map(String::as_str).collect_vec();
        let mut guesses = Form::guesses(&samples);
        guesses.retain(|guess| has_edges(guess) != has_edges(&self.form));
        let other = Confirmed::among(&guesses, &samples, oracle)?;
        let Some(mut other) = other.filter(|it| it.stuck.is_empty() && !it.known.is_empty()) else {
            return Ok(None);
        };
        other.take_middling_sizes(oracle)?;
        Ok(Some(other).filter(|other| !is_held_back || other.has_middling_sizes))
    }

    /// Before anything is known of it.
    pub(super) fn as_guessed(form: &Form, samples: &[&str]) -> Self {
        Confirmed {
            form: form.clone(),
            samples: samples.iter().map(ToString::to_string).collect(),
            known: Vec::new(),
            stuck: Vec::new(),
            has_middling_sizes: false,
            is_refined: false,
            has_unknown_rule: false,
        }
    }

    fn among(guesses: &[Form], samples: &[&str], oracle: &mut Oracle) -> Result<Option<Self>> {
        let Some(likeliest) = guesses.first() else { return Ok(None) };
        let unchanged = |form: &Form| Confirmed::as_guessed(form, samples);
        let mut best = unchanged(likeliest);
        let mut is_confirmed = false;
        let mut richer_left = RICHER_GUESSES;
        let mut refused = Vec::new();
        for guess in guesses {
            if is_confirmed {
                if richer_left == 0 || !best.may_lack_sizes_of(guess, oracle)? {
                    continue;
                }
                richer_left -= 1;
            }
            let mut candidate = unchanged(guess);
            if candidate.is_refuted(oracle)? {
                continue;
            }
            if candidate.grows_as_a_whole(2, oracle)? {
                best = candidate;
                is_confirmed = true;
            } else if !is_confirmed {
                refused.push(candidate);
            }
        }
        for mut candidate in refused.into_iter().take(PARTIAL_GUESSES) {
            if is_confirmed && !best.may_lack_sizes_of(&candidate.form, oracle)? {
                continue;
            }
            for id in candidate.form.counts() {
                candidate.try_size(id, oracle)?;
            }
            if candidate.known.len() > best.known.len() {
                best = candidate;
            }
        }
        best.finish(oracle)?;
        Ok(Some(best))
    }

    /// A form that has been confirmed may still say too little: the sample may be one test of many, or one
    /// of its values, which cannot change alone, may count something after all.
    fn may_lack_sizes_of(&self, other: &Form, oracle: &mut Oracle) -> Result<bool> {
        let is_open =
            matches!(other.nodes[..], [Node::Repeat { times: Count::Free(_), closing: None, .. }]);
        let only_repeats_this = is_open && other.fields.len() == self.form.fields.len() + 1;
        if other.counts().len() <= self.known.len() {
            return Ok(false);
        }
        if self.known.is_empty() || only_repeats_this {
            return Ok(true);
        }
        let lines = read::split(&self.samples[0]);
        for note in self.form.first_notes(&lines) {
            let field = &self.form.fields[note.field];
            if let (Role::Value, Spread::Lone, Some(value)) = (field.role, field.spread, note.value)
            {
                let raised = self.form.edited(&lines, &[(note.place, (value + 1).to_string())]);
                if !oracle.allows(raised.as_bytes())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Small edits of the sample can show that a form is wrong. A number that is free to change alone
    /// counts nothing: in `8 2 / 15` the 2 only happens to be a length. Nor is a word a kind of line if an
    /// unheard-of one will do, or a list open if anything may follow it.
    fn is_refuted(&self, oracle: &mut Oracle) -> Result<bool> {
        let lines = read::split(&self.samples[0]);
        let is_numeric = self.form.fields.iter().all(|field| field.unit == Unit::Integer);
        let with_junk = format!("{}?\n", self.samples[0]);
        for note in self.form.first_notes(&lines) {
            let field = &self.form.fields[note.field];
            let edited = match field.role {
                Role::Size if !self.form.are_vertices(note.field) => {
                    (note.value.unwrap_or(0) + 1).to_string()
                }
                Role::Kind if note.word.parse::<i64>().is_ok() => (field.most + 3).to_string(),
                Role::Kind => note.word.repeat(2),
                Role::Rounds if is_numeric && oracle.allows(with_junk.as_bytes())? => {
                    return Ok(true);
                }
                _ => continue,
            };
            if oracle.allows(self.form.edited(&lines, &[(note.place, edited)]).as_bytes())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Raises all counts at once, by even steps, which keep an odd one odd. Two that are equal in the sample come
    /// apart, and so do two that differ by one: in `5 6`, a row of five may be N values or M - 1.
    pub(super) fn grows_as_a_whole(&mut self, step: i128, oracle: &mut Oracle) -> Result<bool> {
        let counts = self.form.counts();
        let own = |id: Id| self.form.fields[id].most;
        let rivals = |id: Id| {
            let is_later_twin = |other: Id| other > id && own(other) == own(id);
            let is_earlier_neighbour = |other: Id| other < id && own(other).abs_diff(own(id)) == 1;
            counts.iter().filter(|&&it| is_later_twin(it) || is_earlier_neighbour(it)).count()
        };
        let sizes = counts.iter().map(|&id| (id, own(id) + step + 2 * rivals(id) as i128));
        self.try_sizes(sizes.collect(), oracle)
    }

    /// Some sizes have to be a multiple of the sample's, and the sample's may be the greatest.
    fn try_size(&mut self, id: Id, oracle: &mut Oracle) -> Result<bool> {
        let own = self.form.fields[id].most;
        let sizes = [own + 2, own + 1, 2 * own, own - 1];
        for size in sizes.into_iter().filter(|&size| size > 0 && size != own) {
            if self.try_sizes([self.known.clone(), vec![(id, size)]].concat(), oracle)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps these sizes if they are legal: with the lists filled as they are now, or drawn within all
    /// of the sample's constraints, first those of numbers and then those of letters too.
    fn try_sizes(&mut self, sizes: Sizes, oracle: &mut Oracle) -> Result<bool> {
        let mut form = self.form.clone();
        for draws in
            [|_: &Unit| false, |unit: &Unit| !matches!(unit, Unit::Letter(_)), |_: &Unit| true]
        {
            for field in &mut form.fields {
                if field.role == Role::Value && field.spread != Spread::Lone && draws(&field.unit) {
                    field.fill = Fill::Drawn;
                }
            }
            if oracle.allows_form(&form, &sizes)? {
                self.form = form;
                self.known = sizes;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the lengths of words, and learns by what steps each size can change.
    pub(super) fn finish(&mut self, oracle: &mut Oracle) -> Result<()> {
        let mut held: Vec<Id> = Vec::new();
        for id in self.form.word_lengths() {
            if self.try_size(id, oracle)? {
                continue;
            }
            // As in `tata / mama`, words may have to be equally long.
            let lengths = |id: Id| self.form.fields[id].values();
            let is_twin = |&&other: &&Id| lengths(id).zip(lengths(other)).all(|(a, b)| a == b);
            match held.iter().find(is_twin).copied() {
                Some(first) => self.form.share_length(id, first),
                None => held.push(id),
            }
        }
        for id in held {
            self.try_size(id, oracle)?;
        }
        for (index, (id, known)) in self.known.clone().into_iter().enumerate() {
            let own = self.form.fields[id].most;
            let mut between = self.known.clone();
            between[index].1 = known - 1;
            // From a sample's 3: if 4 and 5 are legal, any size is; if only 5, an odd one; if only 6 and 9, a
            // multiple. From 2, if 4 is legal and 3 and 6 are not, it is a power of two.
            let step = if known <= own + 1 || oracle.allows_form(&self.form, &between)? {
                Step::Any
            } else if (known - own) % 2 == 0 && known != 2 * own {
                Step::parity_of(own)
            } else {
                between[index].1 = 3 * own;
                let has_triple = oracle.allows_form(&self.form, &between)?;
                if has_triple { Step::Multiple(own) } else { Step::PowerOfTwo }
            };
            let field = &mut self.form.fields[id];
            field.step = step;
            field.fill = Fill::Drawn;
            field.most = own.max(known);
            field.least = step.snap(1, 1).min(field.least);
        }
        // A length that nothing states and that is always the same is fixed, as that of `11:02` is.
        let sizes =
            self.form.fields.iter().filter(|field| field.is_size() && field.fill == Fill::Copied);
        let is_fixed =
            |it: &&Field| it.role != Role::Size && it.seen.len() > 1 && it.least == it.most;
        self.stuck =
            sizes.filter(|it| !is_fixed(it)).map(|it| (it.name.clone(), it.most)).collect();
        Ok(())
    }
}

impl Form {
    /// The sizes that tell this guess from others: all but the lengths of words.
    fn counts(&self) -> Vec<Id> {
        let lengths = self.word_lengths();
        let sizes = self.fields.iter().positions(Field::is_size);
        sizes.filter(|id| !lengths.contains(id)).collect()
    }

    /// The names of the sizes that can change.
    pub fn sizes(&self) -> Vec<Name> {
        let sizes = self.fields.iter().filter(|field| field.is_size() && field.fill == Fill::Drawn);
        sizes.map(|field| Name::Value(field.name.clone())).collect()
    }
}
