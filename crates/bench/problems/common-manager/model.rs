use problem_kit::model::{Model, Strict, Violation};

struct Input;

impl Model for Input {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let n: usize = input.value("N", 2..=100_000)?;
        input.end_line()?;
        input.tree(n)?;
        let queries: usize = input.value("Q", 1..=100_000)?;
        input.end_line()?;
        for _ in 0..queries {
            input.value("u", 1..=n)?;
            input.value("v", 1..=n)?;
            input.end_line()?;
        }
        Ok(Input)
    }
}

fn main() -> std::process::ExitCode {
    let solution = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    problem_kit::check_model::<Input>(solution)
}
