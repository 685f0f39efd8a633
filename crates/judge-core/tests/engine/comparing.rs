//! Settings, and the verdicts that they lead to.

use judge_core::grade::Verdict::{self, AC, PE, WA};
use judge_core::grade::compare;
use judge_core::problem::Settings;
use judge_core::text;
use serde_json::{Value, json};

fn settings(extra: Value) -> anyhow::Result<Settings> {
    let mut table = json!({"time-limit-ms": 1000, "memory-limit-mb": 256});
    table.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    Settings::new(&table)
}

fn check(extra: Value, rows: &[(&str, &str, Verdict)]) {
    let settings = settings(extra).unwrap();
    for &(output, answer, verdict) in rows {
        let judgement = compare(&settings, output.as_bytes(), answer.as_bytes());
        assert_eq!(judgement.verdict, verdict, "{output:?} for {answer:?}");
    }
}

fn reason(output: impl AsRef<[u8]>, answer: &str) -> String {
    compare(&settings(json!({})).unwrap(), output.as_ref(), answer.as_bytes()).reason
}

#[test]
fn lines() {
    check(
        json!({}),
        &[
            ("\u{FEFF}1 2 \t\r\n3\r\n\r\n", "1 2\n3", AC),
            ("\n", "", AC),
            ("1\n2\n", "1 2\n", PE),
            ("1  2", "1 2", PE),
            (" 1", "1", PE),
            ("\n1", "1", PE),
            ("1\n\n2", "1\n2", PE),
            ("1\n3", "1 2", WA),
            ("1 2", "1", WA),
            ("", "1", WA),
            ("1.0", "1", WA),
            ("FAIL", "Fail", WA),
        ],
    );
}

#[test]
fn tokens_and_exact() {
    check(json!({"compare": "tokens"}), &[(" 1\n\n2", "1 2", AC), ("12", "1 2", WA)]);
    check(json!({"compare": "exact"}), &[("1\n", "1\n", AC), ("1", "1\n", PE), ("2\n", "1\n", WA)]);
}

#[test]
fn tolerance() {
    check(
        json!({"tolerance": 1e-6}),
        &[
            ("x 0.1000009", "x 0.1", AC),
            ("0.100001", "0.1", AC),
            ("0.1000011", "0.1", WA),
            ("1000000900", "1e9", AC),
            ("1000001100", "1e9", WA),
            ("-0.0", "0", AC),
            ("NaN", "1", WA),
            ("nan", "nan", AC),
            ("1e300", "inf", WA),
            ("1.0\n2.0", "1 2", PE),
        ],
    );
}

#[test]
fn an_answer_file_may_be_saved_in_any_way_but_an_output_may_not() {
    check(
        json!({}),
        &[
            ("1 2\n3\n", "\u{FEFF}1\u{A0}2\u{200B}\r3\r\x1A", AC),
            ("1\u{A0}2", "1\u{A0}2\n", AC),
            ("1\u{A0}2", "1 2", WA),
        ],
    );
    let utf16 = b"\xFF\xFE1\0\r\0\n\0";
    let settings = settings(json!({})).unwrap();
    assert_eq!(compare(&settings, b"1", utf16).verdict, AC);
    assert_eq!(compare(&settings, utf16, b"1").verdict, WA);
}

#[test]
fn a_bad_setting_is_named() {
    for (extra, name) in [
        (json!({"time-limit": 1}), "time-limit"),
        (json!({"time-limit-ms": "2s"}), "time-limit-ms"),
        (json!({"memory-limit-mb": 0}), "memory-limit-mb"),
        (json!({"compare": "fuzzy"}), "fuzzy"),
        (json!({"tolerance": -1}), "tolerance"),
        (json!({"tolerance": null}), "tolerance"),
        (json!({"tolerance": 1, "compare": "exact"}), "exact"),
        (json!({"tolerance": 1, "checker": ["x"]}), "checker"),
        (json!({"checker": []}), "checker"),
    ] {
        let error = settings(extra).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn the_diff_is_centred_on_the_first_difference() {
    let answer: String = (1..=1000).map(|line| format!("{line}\n")).collect();
    let shown = reason(answer.replace("501\n", "oops\n"), &answer);
    let rows = "  499 | 499\n  500 | 500\n- 501 | 501\n+ 501 | oops\n  502 | 502\n  503 | 503";
    assert!(shown.ends_with(&format!("actual):\n{rows}")), "{shown}");

    let answer = answer.replace('\n', " 꽃 ");
    let shown = reason(answer.replace("501", "oops"), &answer);
    assert!(shown.contains("500 꽃 oops 꽃 502") && !shown.contains('\\') && shown.len() < 300);
    assert!(reason("1\n", "1\n2\n").ends_with("- 2 | 2\n+ 2 | (nothing more)"));
}

#[test]
fn nothing_shown_can_drive_a_terminal() {
    assert!(reason(b"\x1B[2J\xFF\xC2\x9B", "1").ends_with(r"\x1b[2J\xff\u{9b}"));
    assert_eq!(text::escape("e\u{301}"), "e\u{301}");
    assert_eq!(text::escape("꽃 \"a\\b\" \u{202E}\n"), r#"꽃 "a\b" \u{202e}\n"#);
}
