//! Assertions on how a solution treats input that is not a fixture.

use super::suite;
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use judge_core::program::Program;
use predicates::prelude::predicate;
use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

thread_local! {
    /// Each test has a thread of its own, and so asks Cargo only once.
    static PROGRAMS: RefCell<HashMap<String, Program>> = RefCell::default();
}

/// In a problem's test, that is the solution as its sources are now.
fn program(binary: &str) -> Program {
    let Ok((workspace, problem)) = suite::own_problem() else { return Program::binary(binary) };
    suite::solution(&workspace, &problem, binary.as_ref())
        .unwrap_or_else(|error| panic!("{error:#}"))
}

fn run(binary: &str, input: impl Into<Vec<u8>>) -> Assert {
    let program = PROGRAMS
        .with_borrow_mut(|all| all.entry(binary.into()).or_insert_with(|| program(binary)).clone());
    let timeout = Duration::from_secs(30);
    Command::new(program.file()).write_stdin(input).timeout(timeout).assert()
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
