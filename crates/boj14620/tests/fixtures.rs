//! Replays each pair in `fixtures/boj14620` as a test of its own.

fn main() -> std::process::ExitCode {
    problem_kit::replay(env!("CARGO_BIN_EXE_boj14620"))
}
