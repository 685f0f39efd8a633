//! Replays each pair in `fixtures/boj17836` as a test of its own.

fn main() -> std::process::ExitCode {
    problem_kit::replay(env!("CARGO_BIN_EXE_boj17836"))
}
