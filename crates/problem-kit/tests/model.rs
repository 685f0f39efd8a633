//! Each read of `Strict` both checks its rule and draws within it.

use judge_search::draw::{Recipe, Shape, Shaped};
use judge_search::request::{Reply, Request};
use problem_kit::model::{Dice, Graph, Model, Strict, Violation, reply};
use problem_kit::stress;
use std::collections::{BTreeSet, HashSet};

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

read!(
    a_limit_on_a_sum,
    |input, n| (0..n).try_for_each(|_| input.summed("K", 1..=900, 1000).map(drop)),
    "2\n900 100",
    [("2\n900 101", "the sum of K is over 1000"), ("2\n901 1", "from 1 to 900")]
);
read!(
    parents,
    |input, n| input.parents(n, 1),
    "4\n1 1 3",
    [("3\n1 3", "from 1 to 2"), ("3\n1", "missing"), ("2\n1 1", "too long")]
);
read!(
    brackets,
    |input, n| input.brackets("S", n..=2 * n, "()[]"),
    "4\n([])()",
    [("4\n([)]", "letter 3 of S closes no"), ("2\n(()", "leaves a bracket open"), ("2\n{}", "'{'")]
);
read!(
    a_marked_grid,
    |input, n| input.marked_grid(2, n, "a row", ".#".chars(), "SG".chars()),
    "2\nS#\n.G",
    [("2\nSS\n.G", "one 'S', not 2"), ("2\nS#\n..", "one 'G', not 0")]
);
read!(
    a_member_of_a_set_of_words,
    |input, n| {
        let names = BTreeSet::from(["ash", "elm", "oak"].map(String::from));
        (0..n).try_for_each(|_| input.one_of("a tree", &names).map(drop))
    },
    "2\nelm oak",
    [("2\nelm fir", "may not be \"fir\"")]
);
read!(
    a_set_that_grows_and_churns,
    |input, n| set_commands(input, n),
    "2\n+ 2\n- 2",
    [("2\n+ 2\n+ 2", "x may not be 2"), ("2\n+ 2\n- 1", "y may not be \"1\"")]
);

/// With only as many values as commands, a set that only grows ends up full.
fn set_commands(input: &mut Strict, count: usize) -> Result<(), Violation> {
    let mut set = BTreeSet::new();
    for _ in 0..count {
        let kinds: &[&str] = if set.is_empty() { &["+"] } else { &["+", "-"] };
        match input.choice("kind", kinds)? {
            "+" => set.insert(input.value_where("x", 1..=count, |x| !set.contains(x))?),
            _ => set.remove(&input.one_of("y", &set)?),
        };
        input.end_line()?;
    }
    Ok(())
}

/// The lines after the first of a legal input of this shape, with sizes up to these.
fn shaped<M: Model>(shape: Shape, ceilings: &[usize]) -> Option<Vec<String>> {
    let recipe = Recipe { shape, ceilings: ceilings.into(), ..Recipe::new(1) };
    let Reply::Shaped(Shaped::Made(made)) = reply::<M>(&Request::Shape(recipe), b"") else {
        return None;
    };
    let text = String::from_utf8(made.input).unwrap();
    M::read(&text).expect(&text);
    Some(text.lines().skip(1).map(String::from).collect())
}

#[test]
fn each_read_has_the_shapes_that_matter() {
    model!(Parents, |input, n| input.parents(n, 0));
    assert_eq!(shaped::<Parents>(Shape::Equal, &[4]).unwrap(), ["0 1 2"]);
    assert_eq!(shaped::<Parents>(Shape::LastDiffers, &[4]).unwrap(), ["0 0 0"]);

    model!(Brackets, |input, n| input.brackets("S", n..=n, "()"));
    assert_eq!(shaped::<Brackets>(Shape::Equal, &[6]).unwrap(), ["((()))"]);
    assert_eq!(shaped::<Brackets>(Shape::LastDiffers, &[6]).unwrap(), ["()()()"]);

    model!(Maze, |input, n| input.marked_grid(n, n, "a row", ".".chars(), "SG".chars()));
    assert_eq!(shaped::<Maze>(Shape::Equal, &[3]).unwrap(), ["S..", "...", "..G"]);
    assert!([".SG", ".GS"].contains(&&*shaped::<Maze>(Shape::LastDiffers, &[3]).unwrap()[1]));

    model!(Set, |input, n| set_commands(input, n));
    let kinds = |shape| {
        String::from_iter(shaped::<Set>(shape, &[1000]).unwrap().iter().map(|line| &line[..1]))
    };
    assert_eq!(kinds(Shape::Least), "+".repeat(1000));
    assert_eq!(kinds(Shape::Equal), "+-".repeat(500));
}

#[test]
fn a_sum_allows_one_large_test_or_many_tiny_ones_and_not_both() {
    model!(Tests, |input, tests| (0..tests).try_for_each(|_| {
        let n = input.summed("K", 1..=1000, 2000)?;
        input.end_line()?;
        input.row(n, "a", 1..=9).map(drop)
    }));
    assert_eq!(shaped::<Tests>(Shape::Equal, &[2, 1000]).unwrap()[2], "1000");
    assert_eq!(shaped::<Tests>(Shape::Equal, &[1000, 2]).unwrap().len(), 2000);
    assert_eq!(shaped::<Tests>(Shape::Equal, &[1000, 1000]), None);
}

#[test]
fn a_loop_that_no_value_can_close_is_named() {
    fn up_to_zero(input: &mut Strict) -> Result<(), Violation> {
        while input.value("a", 1..=9)? != 0 {}
        Ok(())
    }
    model!(Input, |input, _n| up_to_zero(input));
    assert!(complaint::<Input>().contains("it can never end, as no value of a from 1 to 9"));
}

/// The smallest input on which a function that fails on these is caught.
fn shrunk<M: Model>(fails: fn(&M) -> bool) -> String {
    let mut solve = |model: &M| if fails(model) { "wrong".into() } else { model.brute_force() };
    stress::search::<M>(1, 500, &mut solve).unwrap().unwrap().input
}

/// A model of one read, which keeps what that gives.
macro_rules! kept {
    ($name:ident($kept:ty), |$input:ident| $read:expr) => {
        struct $name($kept);
        impl Model for $name {
            fn parse($input: &mut Strict) -> Result<Self, Violation> {
                $read.map($name)
            }

            fn brute_force(&self) -> String {
                "right".into()
            }
        }
    };
}

#[test]
fn findings_of_the_structured_reads_shrink() {
    kept!(Word(String), |input| input.brackets("S", 2..=1000, "()[]"));
    assert_eq!(shrunk::<Word>(|word| word.0.contains("([(")), "([()])\n");

    kept!(Maze(Vec<Vec<char>>), |input| {
        let sides = input.row(2, "a side", 1..=100)?;
        input.marked_grid(sides[0], sides[1], "a row", ".#".chars(), "SG".chars())
    });
    let is_walled = |maze: &Maze| maze.0.iter().any(|row| String::from_iter(row).contains("S#"));
    assert!(shrunk::<Maze>(is_walled).starts_with("1 3\n"));

    kept!(Tree(Vec<usize>), |input| {
        let n = input.row(1, "N", 2..=1000)?[0];
        input.parents(n, 1)
    });
    assert_eq!(
        shrunk::<Tree>(|tree| tree.0.iter().filter(|&&it| it == 2).count() > 1),
        "4\n1 2 2\n"
    );
}
