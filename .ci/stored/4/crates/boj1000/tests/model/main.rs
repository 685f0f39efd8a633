//! The statement's limits, and a brute force. Share no code with the solution.
//!
//! Put a range such as `1..=100` in place of each `todo!()`, and check each
//! guess against the statement.

use problem_kit::model::{Model, Strict, Violation};

#[allow(dead_code)] // A brute force may not need all of it.
struct Input {
    n: usize,
    a: Vec<i64>,
}

impl Model for Input {
    /// This both checks inputs and generates them.
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let n: usize = input.value("N", 1..=100)?; // The samples have 2 to 3.
        input.end_line()?;
        let a: Vec<i64> = input.row(n, "a", -100..=100)?; // The samples have -4 to 9.
        Ok(Input { n, a })
    }

    // Until there is a brute force, a search finds only crashes, overflows and
    // broken limits. Slow is fine, as long as it is obviously right.
    //
    // fn brute_force(&self) -> String {
    //     "the output".to_string()
    // }
}

fn main() -> std::process::ExitCode {
    let solution = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    problem_kit::check_model::<Input>(solution)
}
