//! Lines of several kinds, in any order.

use super::queries::prefix_sums;
use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line, range};
use crate::hunts::steps::spend;
use problem_kit::model::{Model, Strict, line};
use std::collections::VecDeque;
use std::ops::RangeInclusive;

enum Action {
    Push(i64),
    Pop,
    Least,
}

fn actions(input: &mut Strict, most: usize) -> Parsed<Vec<Action>> {
    let actions = count(input, "N", 1..=most)?;
    each_line(input, actions, |input| match input.choice("action", &["push", "pop", "least"])? {
        "push" => input.value("x", 1..=100_000).map(Action::Push),
        "pop" => Ok(Action::Pop),
        _ => Ok(Action::Least),
    })
}

/// A stack that tells its least value. The mistake notes only a strictly lesser one.
pub struct LeastOfStack(Vec<Action>);

impl Model for LeastOfStack {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        actions(input, 10_000).map(LeastOfStack)
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(2));
        let mut stack = Vec::new();
        let mut answers = Vec::new();
        for action in &self.0 {
            match *action {
                Action::Push(value) => stack.push(value),
                Action::Pop => _ = stack.pop(),
                Action::Least => answers.push(stack.iter().copied().min().unwrap_or(-1)),
            }
        }
        line(answers)
    }
}

impl Hunt for LeastOfStack {
    const SAMPLE: &str = "6 / push 5 / push 2 / least / pop / push 7 / least";
    const FLAW: Flaw = Flaw::Wrong { least: "4 / push 1 / push 1 / pop / least" };

    fn solve(&self, version: Version) -> String {
        let mut stack = Vec::new();
        let mut records: Vec<i64> = Vec::new();
        let mut answers = Vec::new();
        for action in &self.0 {
            match *action {
                Action::Push(value) => {
                    let beats =
                        |&least: &i64| value < least || value == least && version == Version::Right;
                    if records.last().is_none_or(beats) {
                        records.push(value);
                    }
                    stack.push(value);
                }
                Action::Pop => {
                    if stack.pop() == records.last().copied() {
                        records.pop();
                    }
                }
                Action::Least => answers.push(records.last().copied().unwrap_or(-1)),
            }
        }
        line(answers)
    }
}

/// A queue, whose "least" is its oldest value. The slow solution removes the front of a vector.
pub struct Queue(Vec<Action>);

impl Model for Queue {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        actions(input, 200_000).map(Queue)
    }
}

impl Hunt for Queue {
    const SAMPLE: &str = "5 / push 1 / pop / push 2 / least / pop";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut queue = VecDeque::new();
        let mut answers = Vec::new();
        for action in &self.0 {
            match *action {
                Action::Push(value) => queue.push_back(value),
                Action::Pop => {
                    spend(if version == Version::Right { 1 } else { queue.len() });
                    queue.pop_front();
                }
                Action::Least => answers.push(queue.front().copied().unwrap_or(-1)),
            }
        }
        line(answers)
    }
}

enum Command {
    Set { index: usize, value: i64 },
    Sum(RangeInclusive<usize>),
}

fn command(input: &mut Strict, length: usize) -> Parsed<Command> {
    if input.choice("kind", &["1", "2"])? == "2" {
        return range(input, length).map(Command::Sum);
    }
    let index = input.value("i", 1..=length)? - 1;
    Ok(Command::Set { index, value: input.value("x", -1_000_000..=1_000_000)? })
}

fn add_up(values: &[i64], commands: &[Command]) -> String {
    let mut values = values.to_vec();
    let mut answers = Vec::new();
    for command in commands {
        match command {
            Command::Set { index, value } => values[*index] = *value,
            Command::Sum(range) => {
                spend(range.end() + 1 - range.start());
                answers.push(values[range.clone()].iter().sum::<i64>());
            }
        }
    }
    line(answers)
}

/// Keeps the changes in a Fenwick tree. The mistake works each out from the value at the start.
fn by_fenwick(values: &[i64], commands: &[Command], version: Version) -> String {
    let sums = prefix_sums(values);
    let mut values = values.to_vec();
    let mut tree = vec![0; sums.len()];
    let mut answers = Vec::new();
    for command in commands {
        match command {
            Command::Set { index, value } => {
                let mut node = index + 1;
                while node < tree.len() {
                    tree[node] += value - values[*index];
                    node += node & node.wrapping_neg();
                }
                if version == Version::Right {
                    values[*index] = *value;
                }
            }
            Command::Sum(range) => {
                let first = |count: usize| {
                    let nodes =
                        std::iter::successors(Some(count), |&it| (it > 0).then(|| it & (it - 1)));
                    sums[count] + nodes.map(|node| tree[node]).sum::<i64>()
                };
                answers.push(first(range.end() + 1) - first(*range.start()));
            }
        }
    }
    line(answers)
}

/// Exactly M changes and K sums, in any order.
pub struct CountedKinds {
    values: Vec<i64>,
    commands: Vec<Command>,
}

impl Model for CountedKinds {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = input.value("N", 1..=100_000)?;
        let changes = input.value("M", 1..=10_000)?;
        let sums = count(input, "K", 1..=10_000)?;
        let values = each_line(input, length, |input| input.value("a", -1_000_000..=1_000_000))?;
        let commands = each_line(input, changes + sums, |input| command(input, length))?;
        let seen = commands.iter().filter(|command| matches!(command, Command::Sum(_))).count();
        input.require(seen == sums, "there must be K sums")?;
        Ok(CountedKinds { values, commands })
    }

    fn brute_force(&self) -> String {
        add_up(&self.values, &self.commands)
    }
}

impl Hunt for CountedKinds {
    const SAMPLE: &str = "5 2 2 / 1 / 2 / 3 / 4 / 5 / 1 3 6 / 2 2 5 / 1 5 2 / 2 3 5";
    const FLAW: Flaw = Flaw::Wrong { least: "1 2 1 / 0 / 1 1 1 / 1 1 0 / 2 1 1" };

    fn solve(&self, version: Version) -> String {
        by_fenwick(&self.values, &self.commands, version)
    }
}

/// Many values, and few changes and sums. The slow solution adds up each range.
pub struct FewCommands {
    values: Vec<i64>,
    commands: Vec<Command>,
}

impl Model for FewCommands {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = input.value("N", 1..=100_000)?;
        let commands = count(input, "Q", 1..=3000)?;
        let values = each_line(input, length, |input| input.value("a", -1_000_000..=1_000_000))?;
        let commands = each_line(input, commands, |input| command(input, length))?;
        Ok(FewCommands { values, commands })
    }
}

impl Hunt for FewCommands {
    const SAMPLE: &str = "4 3 / 10 / 20 / 30 / 40 / 2 1 3 / 1 2 70 / 2 2 4";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        match version {
            Version::Right => by_fenwick(&self.values, &self.commands, version),
            Version::Flawed => add_up(&self.values, &self.commands),
        }
    }
}
