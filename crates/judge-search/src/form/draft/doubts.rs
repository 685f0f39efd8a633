//! Says where other forms read the samples too, and how.
//!
//! For `3 / 7 8 9`, the row's statement gets: "A guess: a row of N values. It could also be: 3 values."

use super::reads::count_text;
use crate::form::field::Role;
use crate::form::read::Lines;
use crate::form::tree::{Count, Form, Id, Item, Node};
use crate::input::Place;
use itertools::Itertools;
use std::collections::HashMap;

/// A line or a block gets at most so many other readings.
const MOST_READINGS: usize = 2;

/// How a form reads one line of a sample, in words.
#[derive(PartialEq)]
struct Reading {
    /// Such as "T tests, each with ", if the line is in one.
    tests: String,
    line: String,
}

/// The field by which a node is known: the first that it reads.
pub fn first_field(node: &Node) -> Option<Id> {
    match node {
        Node::Line(items) => items.first().map(Item::field),
        Node::Repeat { body, .. } => first_field(body.first()?),
        Node::Choice { field, .. } => Some(*field),
    }
}

/// The places in a sample of the numbers that count something.
pub fn counts(form: &Form, sample: &Lines) -> Vec<(Id, Place)> {
    let notes = form.first_notes(sample).into_iter().map(|note| (note.field, note.place));
    notes.filter(|&(id, _)| form.fields[id].role == Role::Size).collect()
}

/// A comment for each node of `chosen` at which a rival first reads the sample otherwise, by that node's
/// [`first_field`]. `variables` are those of the chosen form's fields.
pub fn comments(
    chosen: &Form,
    rivals: &[Form],
    sample: &Lines,
    variables: &HashMap<Id, String>,
) -> HashMap<Id, String> {
    let notes = chosen.notes(sample);
    let words = notes.iter().filter(|note| !note.word.is_empty());
    let names: HashMap<Place, String> = words
        .filter_map(|note| Some((note.place, variables.get(&note.field)?.to_uppercase())))
        .collect();
    let own = readings(chosen, sample, &names);
    let mut others: HashMap<Id, (String, Vec<String>)> = HashMap::new();
    for rival in rivals {
        let mut pairs = own.iter().zip(readings(rival, sample, &names));
        let Some(((node, reading), (_, other))) = pairs.find(|((_, own), (_, other))| own != other)
        else {
            continue;
        };
        let tests = match &other.tests[..] {
            same if same == reading.tests => "",
            "" => "just one test, with ",
            different => different,
        };
        let own_tests = if tests.is_empty() { "" } else { &reading.tests };
        let own = format!("{own_tests}{}", reading.line);
        let (_, rival_readings) = others.entry(*node).or_insert((own, Vec::new()));
        rival_readings.push(format!("{tests}{}", other.line));
    }
    let comment = |(own, others): (String, Vec<String>)| {
        let others = others.iter().unique().take(MOST_READINGS).join("; or ");
        format!("// A guess: {own}.\n// It could also be: {others}.")
    };
    others.into_iter().map(|(node, readings)| (node, comment(readings))).collect()
}

/// For each line that is not blank, the node that reads it and how. A closing line counts with the one before it.
fn readings(form: &Form, sample: &Lines, names: &HashMap<Place, String>) -> Vec<(Id, Reading)> {
    let notes = form.notes(sample);
    let name = |id: Id| {
        let place = notes.iter().find(|note| note.field == id)?.place;
        Some(names.get(&place).cloned().unwrap_or_else(|| "K".into()))
    };
    let mut nodes = Vec::new();
    describe(&form.nodes, "", &|count| count_text(count, &name), &mut nodes);
    let lines = sample.iter().positions(|line| !line.is_empty());
    let reading = |line: usize| {
        let field =
            notes.iter().rfind(|note| note.place.line <= line && !note.word.is_empty())?.field;
        let (first, tests, line) = nodes.iter().rfind(|(first, ..)| *first <= field)?;
        Some((*first, Reading { tests: tests.clone(), line: line.clone() }))
    };
    lines.filter_map(reading).collect()
}

type CountText<'a> = &'a dyn Fn(Count) -> Option<String>;

/// Adds each line or block, with its first field and the tests that it is in.
fn describe(nodes: &[Node], tests: &str, text: CountText, all: &mut Vec<(Id, String, String)>) {
    let repeated =
        |times: Count, closing: &Option<String>, things: &str| match (text(times), closing) {
            (Some(count), _) => format!("{count} {things}"),
            (None, Some(closing)) => format!("{things} until {closing:?}"),
            (None, None) => format!("{things} until the end"),
        };
    for node in nodes {
        let line = match node {
            Node::Line(items) => describe_line(items, text),
            Node::Choice { times, .. } => repeated(*times, &None, "commands"),
            Node::Repeat { times, closing, body } => {
                let [Node::Line(items)] = &body[..] else {
                    let tests = repeated(*times, closing, "tests");
                    describe(body, &format!("{tests}, each with "), text, all);
                    continue;
                };
                let lines = repeated(*times, closing, "lines");
                format!("{lines}, each with {}", describe_line(items, text))
            }
        };
        all.extend(first_field(node).map(|first| (first, tests.into(), line)));
    }
}

fn describe_line(items: &[Item], text: CountText) -> String {
    let one = |item: &Item| match *item {
        Item::Value(_) => "a value".into(),
        Item::Word { length, .. } => {
            text(length).map_or("a word".into(), |it| format!("a word of {it} letters"))
        }
        Item::Row { closing: Some(closing), .. } => format!("values up to a {closing}"),
        Item::Row { length, .. } => {
            format!("a row of {} values", text(length).unwrap_or("any number of".into()))
        }
        Item::Edge { vertices, .. } => {
            let vertices = text(Count::Of(vertices)).unwrap_or_default();
            format!("an edge of a graph of {vertices} vertices")
        }
    };
    let runs = items.iter().map(one).dedup_with_count();
    let part = |(count, one): (usize, String)| match count {
        1 => one,
        _ => format!("{count} {}s", one.trim_start_matches("a ")),
    };
    runs.map(part).join(" and ")
}
