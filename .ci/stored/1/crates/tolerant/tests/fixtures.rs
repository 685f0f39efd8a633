//! Replays each of this problem's fixtures as a test of its own.

fn main() -> std::process::ExitCode {
    problem_kit::replay(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))))
}
