//! Prints a guessed form as the Rust of a model. For `3 / 7 8 9`, its parser is:
//!
//! ```text
//! let n: usize = input.value("N", todo!())?; // The samples have 3.
//! input.end_line()?;
//! let a: Vec<i64> = input.row(n, "a", todo!())?; // The samples have 7 to 9.
//! Ok(Input { n, a })
//! ```
//!
//! `witness` has the solution choose among the forms, and `doubts` names those that are left.
//! `reads` writes what reads a line, with its limits and guesses, and `printer` puts loops round those.
//! `blocks`, `commands` and `closing` each write one kind of node for it.

mod blocks;
mod closing;
mod code;
mod commands;
mod doubts;
mod printer;
mod reads;
mod witness;

pub use witness::Solution;

use super::field::{Field, Role};
use super::observe::handiest;
use super::read::{self, Lines};
use super::tree::{Form, Id, Item, Node};
use itertools::Itertools;
use printer::Evidence;
use std::collections::HashMap;
use witness::Witness;

/// The bytes of the largest fixture that is worth reading for a draft, unless there is no smaller one.
pub const LARGEST_FIXTURE: u64 = 200_000;

pub struct Draft {
    /// The imports, the types and the `impl` of a model named `Input`, without its closing brace, so that the
    /// caller can add to it.
    pub source: String,
    /// Whether the solution reads the samples to their ends, and yet none of the forms at other sizes.
    pub is_contradicted: bool,
}

/// `None` if no form that a model can state reads every fixture to its end.
pub fn draft(fixtures: &[&str], solution: Option<Solution>) -> Option<Draft> {
    let samples = handiest(fixtures.iter().copied());
    let all = fixtures.iter().map(|fixture| read::split(fixture)).collect_vec();
    let sample = read::split(samples.first()?);
    let mut witness = solution.and_then(|solution| Witness::new(solution, samples[0]));
    let observed = Form::guesses(&samples).into_iter().filter_map(|form| form.observed(&all));
    let mut forms =
        observed.filter(|form| printer::model(form, Evidence::default()).is_some()).collect_vec();

    let mut is_contradicted = false;
    if let Some(witness) = &mut witness {
        let confirmed = confirmed_by(witness, &forms, &all, &sample);
        is_contradicted = confirmed.is_empty() && witness.is_strict && !witness.is_late();
        // A lax solution passes over the end of the true form by chance. Among many forms that cut the same
        // words into more pieces, such as "a line and then N - 1 lines", one will have more luck.
        let is_plain = |form: &Form| form.nodes.len() <= forms[0].nodes.len();
        if confirmed.first().is_some_and(|form| witness.is_strict || is_plain(form)) {
            // Those that only cut the same words into more pieces are no other reading.
            let fewest = pieces(&confirmed[0].nodes);
            forms = confirmed.into_iter().filter(|form| pieces(&form.nodes) <= fewest).collect();
        }
    }
    let (chosen, others) = forms.split_first()?;
    // That a number counts something is no chance if it does so with different values.
    let mut proven = doubts::counts(chosen, &sample);
    proven.retain(|&(id, _)| chosen.fields[id].distinct_values().len() > 1);
    let keeps_them = |form: &&Form| {
        let counts = doubts::counts(form, &sample);
        proven.iter().all(|(_, place)| counts.iter().any(|(_, own)| own == place))
    };
    // Anything at all could be the only one of "tests until the end".
    let repeats_once = |field: &Field| field.role == Role::Rounds && field.most <= 1;
    let is_real = |form: &&Form| !form.fields.iter().any(repeats_once);
    let rivals = others.iter().filter(keeps_them).filter(is_real).cloned().collect_vec();
    // The comments speak of the variables, and only printing names those.
    let (_, variables) = printer::model(chosen, Evidence::default())?;
    let evidence = Evidence {
        doubts: doubts::comments(chosen, &rivals, &sample, &variables),
        first_vertices: first_vertices(chosen, &all, witness.as_mut()),
    };
    Some(Draft { source: printer::model(chosen, evidence)?.0, is_contradicted })
}

/// How many kinds of line a form has.
fn pieces(nodes: &[Node]) -> usize {
    nodes
        .iter()
        .map(|node| if let Node::Repeat { body, .. } = node { pieces(body) } else { 1 })
        .sum()
}

/// The forms that the witness confirms. After the first, so are those that it has no time for.
fn confirmed_by(witness: &mut Witness, forms: &[Form], all: &[Lines], sample: &Lines) -> Vec<Form> {
    let counts = forms.iter().flat_map(|form| doubts::counts(form, sample));
    let counts = counts.map(|(_, place)| place).unique().collect_vec();
    let mut confirmed = Vec::new();
    for form in forms {
        let mut numbered = form.clone();
        for (edges, first) in first_vertices(form, all, Some(witness)) {
            numbered.fields[edges].least = first as i128;
        }
        if witness.confirms(&numbered, &counts) || witness.is_late() && !confirmed.is_empty() {
            confirmed.push(form.clone());
        }
    }
    confirmed
}

/// The number of each graph's first vertex, by the field of its edges: where a fixture names vertex 0 or vertex
/// N, or the witness can tell.
fn first_vertices(
    form: &Form,
    all: &[Lines],
    mut witness: Option<&mut Witness>,
) -> HashMap<Id, usize> {
    let first_vertex = |item: Item| {
        let Item::Edge { field, vertices } = item else { return None };
        let mut count = None;
        let notes = all.iter().flat_map(|lines| form.notes(lines));
        let mut ends = notes.filter_map(|note| {
            count = if note.field == vertices { note.value } else { count };
            (note.field == field).then_some((note.value, count))
        });
        let shown = ends.find_map(|(end, count)| {
            (end == Some(0) || end == count).then(|| usize::from(end == count))
        });
        Some((field, shown.or_else(|| witness.as_mut()?.first_vertex(form, field, vertices))?))
    };
    form.items().into_iter().filter_map(first_vertex).collect()
}
