//! A model that uses every name of problem-kit that the manual shows, with the types that it gives.
//! The task is to print the first number, as the solution that `new` writes does.

use problem_kit::model::{line, Dice, Graph, Mistake, Model, Strict, Violation};

struct Input(usize);

impl Model for Input {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let n: usize = input.value("N", 3..=6)?;
        let _: f64 = input.value("a decimal", 0.0..=1.0)?;
        let _: char = input.value("a letter", 'a'..='z')?;
        let _: String = input.letters("S", 1..=9, 'a'..='z')?;
        let operation: &str = input.choice("op", &["push", "pop"])?;
        input.require(operation == "push" || n > 3, "a pop needs N over 3")?;
        input.end_line()?;
        let _: Vec<i64> = input.row(n, "a", 1..=9)?;
        let _: Vec<i64> = input.distinct(n, "b", 1..=9)?;
        let _: Vec<i64> = input.sorted(n, "c", 1..=9)?;
        let _: Vec<i64> = input.increasing(n, "d", 1..=9)?;
        let _: Vec<usize> = input.permutation(n, "p")?;
        let _: Vec<Vec<char>> = input.grid(2, n, "a row", "#.".chars())?;
        let _: Vec<(usize, usize)> = input.tree(n)?;
        let _: Vec<(usize, usize, u32)> = input.weighted_tree(n, 1..=100)?;
        let rules = Graph::undirected().simple().connected();
        let _: Vec<(usize, usize)> = input.graph(n, n, rules)?;
        let rules = Graph::directed().loopless().acyclic().numbered_from(0);
        let _: Vec<(usize, usize, u32)> = input.weighted_graph(n, n, rules, 1..=100)?;
        Ok(Input(n))
    }

    fn brute_force(&self) -> String {
        line([self.0])
    }

    const MISTAKES: &'static [Mistake<Self>] = &[("always-3", |_| "3".to_string())];
}

/// Its reads cannot draw, so it has a generator.
struct Note;

impl Model for Note {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let _: &str = input.word("a name")?;
        let _: Option<&str> = input.line();
        Ok(Note)
    }

    fn generate(dice: &mut Dice) -> String {
        let range = dice.narrow(1..=9);
        let mut values = [dice.size(1..=9), dice.int(range), dice.pick([1, 2])];
        if dice.chance(0.5) {
            dice.shuffle(&mut values);
        }
        line(values)
    }
}

fn main() -> std::process::ExitCode {
    assert!(Note::read(&Note::generate(&mut Dice::new(1, 0.5))).is_ok());
    problem_kit::check_model::<Input>(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))))
}
