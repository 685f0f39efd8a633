//! The examples of docs/models.md, compiled and run.

use problem_kit::model::{Dice, Graph, Model, Strict, Violation, line};
use std::collections::BTreeSet;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/models.md");

/// The manual's blocks of one kind.
fn blocks(kind: &str) -> Vec<String> {
    let manual = std::fs::read_to_string(MANUAL).unwrap();
    let blocks = manual.split("```").filter_map(|block| block.strip_prefix(kind));
    blocks.map(|block| block.trim_start().to_string()).collect()
}

/// The model reads the manual's input of this number, and draws others that it reads.
fn reads_and_draws<M: Model>(number: usize) -> M {
    for seed in 0..20 {
        let input = M::generate(&mut Dice::new(seed, seed as f64 / 40.0));
        M::read(&input).expect(&input);
    }
    M::read(&blocks("text")[number]).unwrap()
}

#[test]
fn every_example_is_in_this_file() {
    let essence = |code: &str| code.replace(char::is_whitespace, "");
    let own = essence(include_str!("manual.rs"));
    assert_eq!(blocks("rust").len(), blocks("text").len());
    for block in blocks("rust") {
        // A test has its own `main` and imports.
        let code = block.split("fn main").next().unwrap();
        let code = code.split_once("Violation};").map_or(code, |(_, rest)| rest);
        assert!(own.contains(&essence(code)), "{code}");
    }
}

macro_rules! example {
    ($test:ident, $number:literal, |$input:ident| $body:block) => {
        #[test]
        fn $test() {
            struct Input;
            impl Model for Input {
                fn parse($input: &mut Strict) -> Result<Self, Violation> {
                    $body
                    Ok(Input)
                }
            }
            reads_and_draws::<Input>($number);
        }
    };
}

struct Input {
    values: Vec<i64>,
}

impl Model for Input {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let n = input.value("N", 1..=100_000)?;
        input.end_line()?;
        let values = input.row(n, "a", -1000..=1000)?;
        Ok(Input { values })
    }

    fn brute_force(&self) -> String {
        let lengths = 1..=self.values.len();
        let runs = lengths.flat_map(|length| self.values.windows(length));
        runs.map(|run| run.iter().sum::<i64>()).max().unwrap().to_string()
    }
}

#[test]
fn a_whole_model() {
    assert_eq!(reads_and_draws::<Input>(0).brute_force(), "10");
}

example!(several_tests, 1, |input| {
    let tests = input.value("T", 1..=10_000)?;
    input.end_line()?;
    for _ in 0..tests {
        let n = input.summed("N", 1..=200_000, 200_000)?;
        input.end_line()?;
        input.row(n, "a", 1..=1_000_000_000)?;
    }
});

example!(queries, 2, |input| {
    let n = input.value("N", 1..=100_000)?;
    let queries = input.value("Q", 1..=100_000)?;
    input.end_line()?;
    input.row(n, "a", 1..=100)?;
    for _ in 0..queries {
        let l = input.value("l", 1..=n)?;
        input.value("r", l..=n)?;
        input.end_line()?;
    }
});

example!(mixed_commands, 3, |input| {
    let commands = input.value("Q", 1..=200_000)?;
    input.end_line()?;
    let mut set = BTreeSet::new();
    for _ in 0..commands {
        let kinds: &[&str] = if set.is_empty() { &["add"] } else { &["add", "remove"] };
        if input.choice("kind", kinds)? == "add" {
            set.insert(input.value_where("x", 1..=1_000_000, |x| !set.contains(x))?);
        } else {
            set.remove(&input.one_of("y", &set)?);
        }
        input.end_line()?;
    }
});

example!(a_tree, 4, |input| {
    let n = input.value("N", 2..=200_000)?;
    input.end_line()?;
    input.tree(n)?;
});

example!(a_graph, 5, |input| {
    let n = input.value("N", 2..=100_000)?;
    let m = input.value("M", n - 1..=200_000)?;
    input.end_line()?;
    let rules = Graph::undirected().simple().connected().numbered_from(0);
    input.weighted_graph(n, m, rules, 1..=1_000_000_000)?;
});

example!(a_maze, 6, |input| {
    let rows = input.value("H", 1..=1000)?;
    let columns = input.value("W", 2..=1000)?;
    input.end_line()?;
    input.marked_grid(rows, columns, "a row", ".#".chars(), "SG".chars())?;
});

example!(a_rule_between_lines, 7, |input| {
    let meetings = input.value("N", 1..=100_000)?;
    input.end_line()?;
    let mut free_from = 0;
    for left in (0..meetings).rev() {
        let latest = 1_000_000_000 - 2 * left;
        let start = input.value("start", free_from..=latest - 1)?;
        free_from = input.value("end", start + 1..=latest)? + 1;
        input.end_line()?;
    }
});

#[test]
fn generate() {
    struct Input {
        values: Vec<i64>,
    }
    impl Model for Input {
        fn parse(input: &mut Strict) -> Result<Self, Violation> {
            let n = input.value("N", 1..=100_000)?;
            input.end_line()?;
            let values: Vec<i64> = input.row(n, "a", -1_000_000_000..=1_000_000_000)?;
            input.require(values.iter().sum::<i64>() == 0, "the sum must be 0")?;
            Ok(Input { values })
        }

        fn generate(dice: &mut Dice) -> String {
            let n = dice.size(1..=100_000);
            let range = dice.narrow(-10_000..=10_000);
            let mut values: Vec<i64> = (1..n).map(|_| dice.int(range.clone())).collect();
            values.push(-values.iter().sum::<i64>());
            line([n]) + &line(values)
        }
    }
    assert_eq!(reads_and_draws::<Input>(8).values, [5, -2, -3]);
}

#[test]
fn check() {
    struct Checked {
        values: Vec<i64>,
    }
    impl Model for Checked {
        fn parse(input: &mut Strict) -> Result<Self, Violation> {
            Input::parse(input).map(|Input { values }| Checked { values })
        }

        fn check(&self, output: &mut Strict, _answer: Option<&str>) -> Result<(), Violation> {
            let place: usize = output.value("the position", 1..=self.values.len())?;
            let greatest = self.values.iter().max();
            output.require(self.values.get(place - 1) == greatest, "that is not a greatest value")
        }
    }
    let model = reads_and_draws::<Checked>(9);
    let accepts = |output| model.check(&mut Strict::reading(output), None).is_ok();
    assert_eq!(["1", "2", "3", "4"].map(accepts), [true, false, true, false]);
}
