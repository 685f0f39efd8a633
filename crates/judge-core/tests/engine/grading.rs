//! Comparisons, and what a checker's ending means in each protocol.

use judge_core::grade::Verdict::{self, AC, JE, PE, WA};
use judge_core::grade::{Judgement, compare, protocol};
use judge_core::problem::Protocol::{self, Cms, Kattis, Testlib};
use judge_core::problem::Settings;
use judge_core::run::{Ending, Finished};
use serde_json::{Value, json};

fn settings(mut table: Value) -> Settings {
    (table["time-limit-ms"], table["memory-limit-mb"]) = (1000.into(), 256.into());
    Settings::new(&table).unwrap()
}

fn compared(table: Value, output: &str, answer: &str) -> Judgement {
    compare(&settings(table), output.as_bytes(), answer.as_bytes())
}

#[test]
fn case_is_ignored_only_on_request() {
    assert_eq!(compared(json!({"ignore-case": true}), "yes", "YES").verdict, AC);
    assert_eq!(compared(json!({}), "yes", "YES").verdict, WA);
}

#[test]
fn equal_tokens_match_under_a_tolerance() {
    assert_eq!(compared(json!({"tolerance": 1e-6}), "Nan 1.5", "Nan 1.5000001\n").verdict, AC);
}

#[test]
fn loose_lines_mind_only_which_tokens_share_a_line() {
    let verdict = |output| compared(json!({"compare": "loose-lines"}), output, "1 2\n3\n").verdict;
    assert_eq!(["\n 1   2\n\n3", "1 2 3", "1\n2\n3"].map(verdict), [AC, PE, PE]);
}

#[test]
fn a_looser_setting_that_would_accept_is_named() {
    for (output, answer, setting) in [
        ("75.0", "75.000000", "`tolerance = 1e-9`"),
        ("0.33333", "0.33333333", "`tolerance = 1e-4`"),
        ("Yes", "YES", "`ignore-case = true`"),
        ("1\n2", "1 2", "`compare = \"tokens\"`"),
    ] {
        assert!(compared(json!({}), output, answer).reason.contains(setting), "{output}");
    }
}

#[test]
fn no_tolerance_is_suggested_for_integers() {
    assert!(!compared(json!({}), "1000000000001", "1000000000000").reason.contains("tolerance"));
}

#[test]
fn an_answer_that_is_not_utf8_matches_only_its_own_bytes() {
    let verdict = |output: &[u8]| compare(&settings(json!({})), output, b"\xB0\xA1\r2\r").verdict;
    assert_eq!([verdict(b"\xB0\xA1\n2"), verdict("\u{FFFD}\u{FFFD}\n2".as_bytes())], [AC, WA]);
}

#[test]
fn a_tolerance_without_its_minus_is_a_warning() {
    assert!(settings(json!({"tolerance": 1e6})).warning().unwrap().contains("1e-6"));
    assert_eq!(settings(json!({"tolerance": 0.1})).warning(), None);
}

#[test]
fn a_list_of_generators_is_told_from_a_command() {
    let count = |value| settings(json!({"generator": value})).generator.len();
    assert_eq!(
        [json!("a.py"), json!(["python3", "a.py"]), json!(["a.py", "9"])].map(count),
        [1, 1, 1]
    );
    assert_eq!([json!(["a.py", "b.cpp"]), json!([["a.py", "9"], "b"])].map(count), [2, 2]);
}

fn ruling(protocol: Protocol, code: i32, stdout: &str, stderr: &str) -> Judgement {
    let mut said = Finished { stdout: stdout.into(), stderr: stderr.into(), ..Finished::default() };
    said.outcome.ending = Ending::Exit(code);
    protocol::ruling(protocol, "checker", &said, b"SyntaxError: Exception in thread main")
}

fn verdicts<const N: usize>(protocol: Protocol, endings: [(i32, &str); N]) -> [Verdict; N] {
    endings.map(|(code, stdout)| ruling(protocol, code, stdout, "").verdict)
}

#[test]
fn testlib_speaks_by_exit_status() {
    assert_eq!(
        verdicts(Testlib, [(0, "ok"), (1, ""), (2, ""), (3, ""), (7, "")]),
        [AC, WA, PE, JE, WA]
    );
    assert_eq!(ruling(Testlib, 0, "", "partially correct (0) half").verdict, WA);
}

#[test]
fn kattis_accepts_only_with_42() {
    assert_eq!(verdicts(Kattis, [(42, ""), (43, ""), (0, ""), (1, "")]), [AC, WA, JE, JE]);
}

#[test]
fn cms_accepts_only_a_full_score() {
    let endings = [(0, "1.0\n"), (0, "0.99"), (0, "0"), (0, "2"), (0, "nan"), (1, "1.0")];
    assert_eq!(verdicts(Cms, endings), [AC, WA, WA, JE, JE, JE]);
}

#[test]
fn a_mix_up_of_protocols_names_the_setting() {
    for (protocol, code, stdout, meant) in [
        (Testlib, 0, "0.0\n", "cms"),
        (Testlib, 0, "1.0\n", "cms"),
        (Testlib, 42, "", "kattis"),
        (Kattis, 0, "", "testlib"),
        (Kattis, 0, "1", "cms"),
        (Cms, 0, "", "testlib"),
        (Cms, 42, "", "kattis"),
    ] {
        let Judgement { verdict, reason, .. } = ruling(protocol, code, stdout, "");
        assert!(verdict == JE && reason.contains(&format!("protocol = \"{meant}\"")), "{reason}");
    }
}

#[test]
fn an_interpreter_s_crash_is_no_rejection() {
    for stderr in [
        "Traceback (most recent call last):\n",
        "  File \"check.py\", line 1\nSyntaxError: invalid syntax",
        "check.sh: 3: Syntax error: \"fi\" unexpected",
        "check.sh: line 3: syntax error near unexpected token",
        "python3: can't open file 'check.py'",
    ] {
        assert_eq!(ruling(Testlib, 2, "", stderr).verdict, JE, "{stderr}");
    }
}

#[test]
fn a_rejection_that_quotes_the_output_is_no_crash() {
    for stderr in [
        "SyntaxError: is no number",
        "Exception in thread main",
        "wrong answer line 2: syntax error",
    ] {
        assert_eq!(ruling(Testlib, 1, "", stderr).verdict, WA, "{stderr}");
    }
}

#[test]
fn a_number_passes_within_the_absolute_or_the_relative_error() {
    let table = || json!({"absolute-tolerance": 1e-3, "relative-tolerance": 1e-9});
    assert_eq!(compared(table(), "0.3333", "0.333333333").verdict, AC);
    assert_eq!(compared(table(), "1000000000001", "1000000000000").verdict, AC);
    assert_eq!(compared(table(), "1000.5", "1000").verdict, WA);
}

#[test]
fn a_relative_error_alone_allows_nothing_at_zero() {
    assert_eq!(compared(json!({"relative-tolerance": 1e-3}), "0.0001", "0").verdict, WA);
}

#[test]
fn spacing_counts_every_space_but_may_ignore_case() {
    let table = || json!({"compare": "spacing", "ignore-case": true});
    let verdict = |output| compared(table(), output, "a\nbb\n").verdict;
    assert_eq!(["A\nBB\n", "a \nbb\n", "a\nbb", " a\nbb\n"].map(verdict), [AC, PE, PE, PE]);
}

#[test]
fn a_checker_s_points_are_given_and_never_accepted() {
    let mut said = Finished { stderr: b"points 37.5 fine".into(), ..Finished::default() };
    said.outcome.ending = Ending::Exit(7);
    let ruling = protocol::ruling(Testlib, "checker", &said, b"");
    assert!(ruling.verdict == WA && ruling.reason.contains("gives 37.5 points"), "{ruling:?}");
}
