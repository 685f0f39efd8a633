//! Assertions on how a solution treats input that is not a fixture.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::predicate;
use std::time::Duration;

fn run(binary: &str, input: impl Into<Vec<u8>>) -> Assert {
    let timeout = Duration::from_secs(30);
    Command::new(binary).write_stdin(input).timeout(timeout).assert()
}

/// Asserts that `binary` prints the line `answer` for `input`, and nothing else.
#[track_caller]
pub fn assert_answers(binary: &str, input: impl Into<Vec<u8>>, answer: &str) {
    let quiet = predicate::str::is_empty();
    run(binary, input).success().stdout(format!("{answer}\n")).stderr(quiet);
}

/// Asserts that `binary` refuses `input` as `io_util::run` does: nothing on stdout, exit status 1,
/// and `error: <message>` as the one line on stderr.
#[track_caller]
pub fn assert_refuses(binary: &str, input: impl Into<Vec<u8>>, message: &str) {
    let quiet = predicate::str::is_empty();
    run(binary, input).code(1).stdout(quiet).stderr(format!("error: {message}\n"));
}
