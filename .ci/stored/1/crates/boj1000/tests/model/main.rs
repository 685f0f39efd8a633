//! The limits, a generator and a brute force. They should share no code with the solution.
//!
//! This outline models an example to replace: a count, then that many numbers to add up.

use problem_kit::model::{self, Dice, Mistake, Model, Strict, Violation};
use std::ops::RangeInclusive;

const COUNT: RangeInclusive<usize> = 1..=100;
const VALUE: RangeInclusive<i64> = -1000..=1000;

struct Input {
    values: Vec<i64>,
}

impl Model for Input {
    /// Enforce every limit of the statement: shrinking keeps whatever this accepts.
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let count = input.value("the count", COUNT)?;
        input.end_line()?;
        let values = input.row(count, "a value", VALUE)?;
        Ok(Input { values })
    }

    /// `size` grows as the search goes on. `narrow` picks a range that forces ties and extremes.
    fn generate(dice: &mut Dice) -> String {
        let count = dice.size(COUNT);
        let range = dice.narrow(VALUE);
        let values = (0..count).map(|_| dice.int(range.clone()));
        model::line([count]) + &model::line(values)
    }

    /// Slow is fine, as long as it is obviously right.
    fn brute_force(&self) -> String {
        self.values.iter().sum::<i64>().to_string()
    }

    /// Wrong solutions that some fixture must catch, such as `("always-zero", |_| "0".into())`.
    const MISTAKES: &'static [Mistake<Self>] = &[];
}

fn main() -> std::process::ExitCode {
    let solution = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    problem_kit::check_model::<Input>(solution)
}
