//! Checks the fixtures and the solution against a model that shares nothing with the solution.

mod bed;
mod mistakes;

fn main() -> std::process::ExitCode {
    problem_kit::check_model::<bed::Bed>(env!("CARGO_BIN_EXE_boj14620"))
}
