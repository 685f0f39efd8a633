//! The statement's limits, and a brute force. They should share no code with the solution.

use problem_kit::model::{Model, Strict, Violation};

struct Input(Vec<i64>);

impl Model for Input {
    /// This both checks inputs and generates them.
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let count = input.value("N", 1..=100)?;
        input.end_line()?;
        input.row(count, "a value", -1000..=1000).map(Input)
    }

    /// Slow is fine, as long as it is obviously right. A `reference` can take its place.
    fn brute_force(&self) -> String {
        self.0.iter().sum::<i64>().to_string()
    }
}

fn main() -> std::process::ExitCode {
    let solution = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    problem_kit::check_model::<Input>(solution)
}
