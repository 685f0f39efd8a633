//! Each read of `Strict` both checks its rule and draws within it.

use problem_kit::model::{Dice, Graph, Model, Strict, Violation};
use problem_kit::stress;
use std::collections::HashSet;

/// A model whose input is a count from 2 to 1000, and then what `$read` takes.
macro_rules! model {
    ($name:ident, |$input:ident, $n:ident| $read:expr) => {
        struct $name;
        impl Model for $name {
            fn parse($input: &mut Strict) -> Result<Self, Violation> {
                let $n: usize = $input.value("N", 2..=1000)?;
                $input.end_line()?;
                $read.map(|_| $name)
            }
        }
    };
}

/// A test that a read takes one text, refuses others for the right reason, and draws varied legal ones.
macro_rules! read {
    ($test:ident, |$input:ident, $n:ident| $read:expr, $legal:expr, $illegal:expr) => {
        #[test]
        fn $test() {
            model!(Input, |$input, $n| $read);
            check::<Input>($legal, &$illegal);
        }
    };
}

fn drawn<M: Model>() -> impl Iterator<Item = String> {
    (0..120).map(|seed| M::generate(&mut Dice::new(seed, seed as f64 / 200.0)))
}

fn check<M: Model>(legal: &str, illegal: &[(&str, &str)]) {
    M::read(legal).unwrap();
    for (text, complaint) in illegal {
        let violation = M::read(text).err().expect(text).to_string();
        assert!(violation.contains(complaint), "{violation}");
    }
    let inputs: HashSet<_> = drawn::<M>().inspect(|text| _ = M::read(text).expect(text)).collect();
    assert!(inputs.len() >= 25, "{inputs:?}");
}

fn graph(input: &mut Strict, n: usize, rules: Graph) -> Result<(), Violation> {
    let edges = input.value("M", 1..=3000)?;
    input.end_line()?;
    input.weighted_graph(n, edges, rules, 1..=9).map(drop)
}

read!(
    a_row,
    |input, n| input.row(n, "a", -5..=5),
    "2\n-5 5",
    [("2\n1 6", "line 2: a must be from -5 to 5"), ("2\n1", "missing")]
);
read!(
    decimals,
    |input, n| input.row(n, "x", 0.5..=2.0),
    "2\n0.5 1.25",
    [("2\n0.4 1", "from 0.5 to 2")]
);
read!(
    letters,
    |input, n| input.letters("S", 1..=n, 'a'..='c'),
    "3\nca",
    [("2\nabc", "1 to 2 letters"), ("2\nad", "'d'")]
);
read!(
    a_choice,
    |input, n| (0..n).try_for_each(|_| input.choice("op", &["push", "pop"]).map(drop)),
    "2\npop push",
    [("2\npop top", "\"top\"")]
);
read!(distinct, |input, n| input.distinct(n, "a", 1..=1000), "2\n9 1", [("3\n4 1 4", "4 twice")]);
read!(sorted, |input, n| input.sorted(n, "a", 1..=9), "3\n1 1 2", [("2\n2 1", "less than")]);
read!(
    increasing,
    |input, n| input.increasing(n, "a", -999..=999),
    "2\n-1 2",
    [("2\n1 1", "not greater")]
);
read!(
    a_permutation,
    |input, n| input.permutation(n, "p"),
    "3\n3 1 2",
    [("2\n2 2", "twice"), ("2\n1 3", "from 1 to 2")]
);
read!(
    a_grid,
    |input, n| input.grid(n, n, "a row", "#.".chars()),
    "2\n#.\n..",
    [("2\n#.\n.", "2 to 2 letters")]
);
read!(
    a_tree,
    |input, n| input.tree(n),
    "3\n3 1\n1 2",
    [("3\n1 2\n2 1", "not connected"), ("2\n0 1", "from 1 to 2")]
);
read!(
    a_weighted_tree,
    |input, n| input.weighted_tree(n, 1..=9),
    "3\n3 1 9\n1 2 1",
    [("3\n1 2 1\n2 1 1", "not connected"), ("2\n1 2 10", "from 1 to 9")]
);
read!(
    a_simple_graph,
    |input, n| graph(input, n, Graph::undirected().simple()),
    "3\n1\n1 2 9",
    [("3\n2\n1 2 1\n2 1 1", "twice"), ("3\n1\n2 2 1", "loop")]
);
read!(
    a_connected_graph,
    |input, n| graph(input, n, Graph::undirected().connected()),
    "2\n2\n1 2 1\n1 1 1",
    [("3\n1\n1 2 1", "not connected")]
);
read!(
    a_forest,
    |input, n| graph(input, n, Graph::undirected().acyclic()),
    "4\n1\n1 2 1",
    [("3\n3\n1 2 1\n2 3 1\n1 3 1", "cycle")]
);
read!(
    a_dag,
    |input, n| graph(input, n, Graph::directed().acyclic().numbered_from(0)),
    "3\n3\n0 1 1\n1 2 1\n0 2 1",
    [("2\n2\n0 1 1\n1 0 1", "cycle")]
);
read!(
    a_rule_that_holds_by_chance,
    |input, n| input.row(n, "a", 1..=9).and_then(|a| input.require(a[0] < a[1], "it must rise")),
    "2\n1 2",
    [("2\n2 1", "it must rise")]
);

#[test]
fn small_inputs_have_large_values_too() {
    model!(Input, |input, n| input.row(n, "a", 1..=1_000_000_000));
    assert!(
        drawn::<Input>()
            .any(|text| text.lines().next().unwrap().len() == 1 && text.contains("99999999"))
    );
}

fn complaint<M: Model>() -> String {
    stress::search::<M>(1, 10, &mut |_: &M| String::new()).unwrap_err().to_string()
}

#[test]
fn a_read_that_cannot_generate_names_the_method_to_use() {
    model!(Input, |input, _n| input.word("a name"));
    assert!(
        complaint::<Input>()
            .contains("`word(\"a name\")` does not say which words are legal: use `letters`")
    );
}

#[test]
fn a_rule_that_chance_cannot_keep_is_named() {
    model!(Input, |input, n| input.require(n < 2, "N must be tiny"));
    assert!(complaint::<Input>().contains("cannot generate: N must be tiny"));
}

struct Number(u32);

impl Model for Number {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let number = input.value("N", 1..=1000)?;
        input.end_line().map(|()| Number(number))
    }

    fn brute_force(&self) -> String {
        self.0.to_string()
    }
}

#[test]
fn a_search_within_the_process_finds_the_smallest_input() {
    let mut capped = |number: &Number| number.0.min(41).to_string();
    assert_eq!(stress::search::<Number>(1, 500, &mut capped).unwrap().unwrap().input, "42\n");
}
