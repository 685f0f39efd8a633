//! Checks the fixtures and the solution against a model that shares nothing with the solution.

mod castle;
mod mistakes;

fn main() -> std::process::ExitCode {
    problem_kit::check_model::<castle::Castle>(env!("CARGO_BIN_EXE_boj17836"))
}
