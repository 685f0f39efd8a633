//! Finds the tests in an input that has several, as most samples of Codeforces do.

use super::read::{self, Lines, Reader};
use super::tree::{Count, Form, Node};
use itertools::Itertools;
use std::ops::Range;

/// One way to see an input as tests. Only running a solution can tell whether they are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tests<'a> {
    lines: Vec<&'a str>,
    /// The line at which each test starts, and the one after the last test.
    bounds: Vec<usize>,
}

impl<'a> Tests<'a> {
    /// The likeliest first. Each has at least two tests.
    pub fn guesses(input: &'a str) -> Vec<Self> {
        let words = read::split(input);
        let forms = Form::guesses(&[input]);
        let all =
            forms.iter().filter_map(|form| bounds(&form.nodes, &words)).chain(even_bounds(&words));
        let lines = input.trim_end().lines().collect_vec();
        let tests = |bounds| Tests { lines: lines.clone(), bounds };
        all.filter(|bounds| bounds.len() > 2).unique().map(tests).collect()
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The lines of some of the tests, which count from 0.
    pub fn text(&self, tests: Range<usize>) -> String {
        joined(&self.lines[self.bounds[tests.start]..self.bounds[tests.end]])
    }

    /// A whole input with only those tests: with their number if it has one, and with its closing line.
    pub fn input(&self, tests: Range<usize>) -> String {
        let head = if self.bounds[0] == 0 { String::new() } else { format!("{}\n", tests.len()) };
        head + &self.text(tests) + &joined(&self.lines[self.bounds[self.count()]..])
    }
}

fn joined(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// `None` unless the form is tests, alone or after their number.
fn bounds(nodes: &[Node], lines: &Lines) -> Option<Vec<usize>> {
    let (head, closing, body) = match nodes {
        [Node::Repeat { times: Count::Free(_), closing, body }] => (&nodes[..0], closing, body),
        [Node::Line(count), Node::Repeat { times: Count::Of(_), closing, body }]
            if count.len() == 1 =>
        {
            (&nodes[..1], closing, body)
        }
        _ => return None,
    };
    let mut reader = Reader::new(lines);
    reader.nodes(head)?;
    let mut bounds = vec![reader.at];
    while reader.at + usize::from(closing.is_some()) < lines.len() {
        reader.nodes(body)?;
        bounds.push(Some(reader.at).filter(|at| bounds.last() < Some(at))?);
    }
    Some(bounds)
}

/// For tests of a form that is not guessed: their number, and then as many lines for each.
fn even_bounds(lines: &Lines) -> Option<Vec<usize>> {
    let [count] = lines.first()?[..] else { return None };
    let count: usize = count.parse().ok()?;
    let each = (lines.len() - 1).checked_div(count)?;
    (each > 0 && each * count == lines.len() - 1).then(|| (1..=lines.len()).step_by(each).collect())
}
