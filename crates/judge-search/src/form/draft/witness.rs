//! Lets the solver's solution choose among the forms that read the samples. It was written from the statement.
//!
//! Take `3 2 / 1 5 / 2 9 / 1 4`, which may be N pairs or a table of N by M. A table of 5 by 6 has more numbers than
//! a solution for pairs reads, so that solution does not notice when the last one is taken away.
//!
//! The solution is under suspicion too. So it sets no limit, and what it fails on is never called illegal.

use crate::deadline::Deadline;
use crate::form::confirm::Confirmed;
use crate::form::field::Role;
use crate::form::oracle::Oracle;
use crate::form::read::{self, Note};
use crate::form::tree::{Form, Id};
use crate::input::Place;
use judge_core::text;
use std::time::Duration;

/// No question is started after this time.
const TIME: Duration = Duration::from_millis(2500);

/// What a solution prints for an input, or `None` if it does not end normally.
pub type Solution<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

pub struct Witness<'a> {
    solution: Solution<'a>,
    sample: &'a str,
    /// Whether more input changes what it does with the sample, as it does if it reads to the end.
    minds_more: bool,
    /// Whether it fails when the sample's last word is missing. If not, it may read a word and not show it.
    pub is_strict: bool,
    deadline: Deadline,
}

fn split_last_word(input: &str) -> (&str, &str) {
    let input = input.trim_end();
    input.split_at(input.rfind([' ', '\t', '\n']).map_or(0, |gap| gap + 1))
}

impl<'a> Witness<'a> {
    /// `None` if the solution does not show that it reads the whole sample.
    pub fn new(solution: Solution<'a>, sample: &'a str) -> Option<Self> {
        let deadline = Deadline::after(Some(TIME));
        let mut witness =
            Witness { solution, sample, minds_more: false, is_strict: false, deadline };
        let output = witness.run(sample)?;
        witness.minds_more = witness.minds_more(sample, &output);
        witness.is_strict = witness.run(split_last_word(sample).0).is_none();
        (witness.is_strict || witness.notices_the_end(sample, &output)).then_some(witness)
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_past()
    }

    fn run(&mut self, input: &str) -> Option<Vec<u8>> {
        if self.is_late() { None } else { (self.solution)(input) }
    }

    /// A solution that takes a missing number for 0 may notice only another one in its place.
    fn notices_the_end(&mut self, input: &str, output: &[u8]) -> bool {
        let (head, last) = split_last_word(input);
        let other = last.parse::<i64>().ok().map(|number| format!("{head}{}\n", number ^ 1));
        [head.to_string()]
            .into_iter()
            .chain(other)
            .any(|it| self.run(&it).as_deref() != Some(output))
    }

    fn minds_more(&mut self, input: &str, output: &[u8]) -> bool {
        self.run(&format!("{}\n1 1 1\n", input.trim_end())).as_deref() != Some(output)
    }

    /// Whether it reads an input to its end and no further.
    fn reads(&mut self, input: &str) -> bool {
        self.run(input).is_some_and(|output| {
            self.notices_the_end(input, &output)
                && (self.minds_more || !self.minds_more(input, &output))
        }) && !self.is_late()
    }

    /// Whether it reads the form at other sizes than the sample's, and lets each number change alone that
    /// this form takes for a plain value and another for a count. `counts` are the places of the latter.
    pub fn confirms(&mut self, form: &Form, counts: &[Place]) -> bool {
        let sample = self.sample;
        let lines = read::split(sample);
        let oracle =
            &mut Oracle::asking(|input| Ok(self.reads(&text::decode(input))), Deadline::never());
        // At one size, a wrong form may have the right number of words by chance.
        let grows = |step| Confirmed::as_guessed(form, &[sample]).grows_as_a_whole(step, oracle);
        if ![2, 4].into_iter().map(grows).all(|grown| grown.unwrap_or(false)) {
            return false;
        }
        let is_plain = |note: &&Note| {
            form.fields[note.field].role == Role::Value && counts.contains(&note.place)
        };
        form.notes(&lines).iter().filter(is_plain).all(|note| {
            let mut others = note.value.into_iter().flat_map(|value| [value + 1, value - 1]);
            others.any(|other| {
                let edited = form.edited(&lines, &[(note.place, other.to_string())]);
                oracle.allows(edited.as_bytes()).unwrap_or(false)
            })
        })
    }

    /// 0 if it takes a vertex 0 and no vertex N, and 1 if it does the opposite.
    pub fn first_vertex(&mut self, form: &Form, edges: Id, vertices: Id) -> Option<usize> {
        let lines = read::split(self.sample);
        let notes = form.notes(&lines);
        let end = notes.iter().position(|note| note.field == edges)?;
        let count = notes[..end].iter().rfind(|note| note.field == vertices)?.word;
        let mut takes = |vertex: &str| {
            self.run(&form.edited(&lines, &[(notes[end].place, vertex.into())])).is_some()
        };
        let [takes_zero, takes_the_count] = ["0", count].map(&mut takes);
        (takes_zero != takes_the_count && !self.is_late()).then_some(usize::from(takes_the_count))
    }
}
