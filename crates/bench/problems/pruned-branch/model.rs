use problem_kit::model::{Model, Strict, Violation};

struct Input;

impl Model for Input {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let n: usize = input.value("N", 2..=200_000)?;
        input.end_line()?;
        for child in 2..=n {
            input.value("a parent", 1..=child - 1)?;
        }
        input.end_line()?;
        input.value("K", 2..=n)?;
        input.end_line()?;
        Ok(Input)
    }
}

fn main() -> std::process::ExitCode {
    let solution = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    problem_kit::check_model::<Input>(solution)
}
