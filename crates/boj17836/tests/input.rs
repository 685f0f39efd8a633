//! Input outside the statement's limits: answered if well defined, otherwise refused.

use problem_kit::{assert_answers, assert_refuses};

const BINARY: &str = env!("CARGO_BIN_EXE_boj17836");

#[test]
fn any_size_and_deadline_is_answered() {
    assert_answers(BINARY, "1 1 0\n0", "0");
    assert_answers(BINARY, "1 2 0\n0 0", "Fail");
    assert_answers(BINARY, format!("1000 1000 1000000000\n{}", "0 ".repeat(1_000_000)), "1998");
}

#[test]
fn any_number_of_swords_is_answered() {
    assert_answers(BINARY, "3 1 9\n0 1 0", "Fail");
    assert_answers(BINARY, "1 3 9\n2 1 2", "2");
    // The sword that is found last gives a worse route than the one before it.
    assert_answers(BINARY, "3 5 99\n0 1 2 1 0\n0 1 0 1 1\n2 0 0 1 0", "6");
}

#[test]
fn a_bad_header_is_refused() {
    let rows = "line 1, column 1: expected the number of rows from 1 to 1000";
    let columns = "line 1, column 3: expected the number of columns from 1 to 1000";
    let deadline = "line 1, column 5: expected a deadline from 0 to 1000000000";
    assert_refuses(BINARY, "", &format!("{rows}, found the end of the input"));
    for size in ["0", "1001", "x"] {
        assert_refuses(BINARY, size, &format!("{rows}, found {size:?}"));
        assert_refuses(BINARY, format!("3 {size}"), &format!("{columns}, found {size:?}"));
    }
    for time in ["-1", "1000000001"] {
        assert_refuses(BINARY, format!("3 3 {time}"), &format!("{deadline}, found {time:?}"));
    }
}

#[test]
fn a_bad_castle_is_refused() {
    let wall = "no wall under the hero or the princess, found \"1\"";
    for (cells, column, complaint) in [
        ("0 3 0", 3, "a cell from 0 to 2, found \"3\""),
        ("0 0", 4, "a cell from 0 to 2, found the end of the input"),
        ("1 0 0", 1, wall),
        ("0 0 1", 5, wall),
        ("0 0 0 0", 7, "the end of the input, found \"0\""),
    ] {
        let message = format!("line 2, column {column}: expected {complaint}");
        assert_refuses(BINARY, format!("1 3 9\n{cells}"), &message);
    }
}
