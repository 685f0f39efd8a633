//! Input outside the statement's limits: answered if well defined, otherwise refused.

use problem_kit::{assert_answers, assert_refuses};

const BINARY: &str = env!("CARGO_BIN_EXE_boj14620");

#[test]
fn a_bed_of_1000_is_answered() {
    assert_answers(BINARY, format!("1000\n{}", "7 ".repeat(1_000_000)), "105");
}

#[test]
fn a_bad_size_is_refused() {
    let expected = "line 1, column 1: expected the bed's size from 6 to 1000, found";
    assert_refuses(BINARY, "", &format!("{expected} the end of the input"));
    for size in ["5", "1001", "-6", "six", "99999999999999999999999"] {
        assert_refuses(BINARY, size, &format!("{expected} {size:?}"));
    }
}

#[test]
fn a_bad_or_missing_price_is_refused() {
    let expected = "line 2, column 3: expected a price from 0 to 200, found";
    assert_refuses(BINARY, "6\n0 ", &format!("{expected} the end of the input"));
    for price in ["201", "-1", "1.5", "free"] {
        assert_refuses(BINARY, format!("6\n0 {price}"), &format!("{expected} {price:?}"));
    }
}

#[test]
fn a_value_left_over_is_refused() {
    let message = "line 3, column 1: expected the end of the input, found \"9\"";
    assert_refuses(BINARY, format!("6\n{}\n9", "0 ".repeat(36)), message);
}
