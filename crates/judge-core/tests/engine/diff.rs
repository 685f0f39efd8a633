//! The report of a wrong answer points at the line that is wrong.

use fastrand::Rng;
use judge_core::grade::{Verdict, compare};
use judge_core::problem::Settings;
use serde_json::{Value, json};

const LAYOUTS: [&str; 5] = ["lines", "loose-lines", "tokens", "spacing", "exact"];

fn settings(mut table: Value) -> Settings {
    table["time-limit-ms"] = 1000.into();
    table["memory-limit-mb"] = 256.into();
    Settings::new(&table).unwrap()
}

/// The rows under the report's first line. A `/` in a text ends a line.
fn rows(table: Value, output: &str, answer: &str) -> Vec<String> {
    let bytes = |text: &str| format!("{}\n", text.replace('/', "\n")).into_bytes();
    let reason = compare(&settings(table), &bytes(output), &bytes(answer)).reason;
    reason.lines().skip(1).map(String::from).collect()
}

#[test]
fn a_line_that_lacks_a_number_is_the_one_shown() {
    for layout in LAYOUTS {
        let shown = rows(json!({"compare": layout}), "YES/1 2/YES/4 5 6", "YES/1 2 3/YES/4 5 6");
        assert_eq!(shown, ["  1 | YES", "- 2 | 1 2 3", "+ 2 | 1 2", "  3 | YES", "  4 | 4 5 6"]);
    }
}

#[test]
fn a_last_line_with_a_number_too_many_is_shown_on_both_sides() {
    for layout in LAYOUTS {
        let shown = rows(json!({"compare": layout}), "1 4 5 3", "1 4 5");
        assert_eq!(shown, ["- 1 | 1 4 5", "+ 1 | 1 4 5 3"]);
    }
}

#[test]
fn a_layout_that_the_comparison_allows_is_no_difference() {
    let tokens = || json!({"compare": "tokens"});
    assert_eq!(rows(tokens(), "1/2/9/8", "1 2 3 4"), ["- 1 | 1 2 3 4", "+ 3 | 9"]);
    assert_eq!(rows(tokens(), "1/2 3/9", "1 2/3/4"), ["- 3 | 4", "+ 3 | 9"]);
    let loose = json!({"compare": "loose-lines"});
    assert_eq!(rows(loose, "1  2//3//9", "1 2/3/4"), ["- 3 | 4", "+ 5 | 9"]);
}

#[test]
fn a_line_that_a_setting_accepts_is_context() {
    let table = json!({"tolerance": 1e-3, "ignore-case": true});
    let shown = rows(table, "yes/9/0.3333", "YES/2/0.33333");
    assert_eq!(shown, ["  1 | yes", "- 2 | 2", "+ 2 | 9", "  3 | 0.3333"]);
}

#[test]
fn white_space_at_a_line_s_end_is_shown_where_it_is_the_difference() {
    let shown = rows(json!({"compare": "spacing", "ignore-case": true}), "A ", "a");
    assert_eq!(shown[..2], [r"- 1 | a\n", r"+ 1 | A \n"]);
}

type Lines = Vec<Vec<u32>>;

fn written(lines: &Lines) -> Vec<String> {
    let line = |tokens: &Vec<u32>| tokens.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    lines.iter().map(line).collect()
}

/// Drops, adds, changes or moves one token or one line.
fn edit(rng: &mut Rng, lines: &mut Lines, mut token: impl FnMut() -> u32) {
    let line = rng.usize(..lines.len());
    let other = rng.usize(..lines.len());
    let length = lines[line].len();
    match rng.u8(..8) {
        0 => _ = lines[line].remove(rng.usize(..length)),
        1 => lines[line].insert(rng.usize(..=length), token()),
        2 => lines[line][rng.usize(..length)] = token(),
        3 => {
            let moved = lines[line].remove(rng.usize(..length));
            let place = rng.usize(..=lines[other].len());
            lines[other].insert(place, moved);
        }
        4 => _ = lines.remove(line),
        5 => lines.insert(rng.usize(..=lines.len()), vec![token(), token()]),
        6 => lines[line] = vec![token(), token()],
        _ => {
            let moved = lines.remove(line);
            lines.insert(other, moved);
        }
    }
}

/// Checks that the report shows both sides of the first edited line, and only true context.
fn check_report(reason: &str, output: &[String], answer: &[String]) {
    let edited = (0..).find(|&index| output.get(index) != answer.get(index)).unwrap();
    let context = format!("{answer:?} as {output:?}:\n{reason}");
    let heading = format!("first difference on line {} ", edited + 1);
    assert!(reason.starts_with(&heading), "{context}");
    let mut signs_of_the_edited = String::new();
    for row in reason.lines().filter(|row| row.contains(" | ")) {
        let (margin, text) = row.split_once(" | ").unwrap();
        let (sign, number) = margin.split_at(1);
        let index = number.trim().parse::<usize>().unwrap() - 1;
        let is_in = |side: &[String]| {
            side.get(index).map_or("(nothing more)", String::as_str) == text.trim_end_matches(r"\n")
        };
        assert!(sign == "+" || is_in(answer), "{context}");
        assert!(sign == "-" || is_in(output), "{context}");
        if index == edited {
            signs_of_the_edited += sign;
        }
    }
    assert_eq!(signs_of_the_edited, "-+", "{context}");
}

#[test]
fn one_edit_is_shown_on_its_own_line_under_every_comparison() {
    let mut checked = 0;
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let mut values = rng.fork();
        // With few values, tokens and whole lines repeat.
        let kinds = if seed % 2 == 0 { 3 } else { 1000 };
        let mut token = || values.u32(..kinds);
        let mut lines: Lines =
            (0..rng.usize(1..8)).map(|_| (0..rng.usize(1..5)).map(|_| token()).collect()).collect();
        let answer = written(&lines);
        edit(&mut rng, &mut lines, token);
        let output = written(&lines);
        let bytes = |lines: &[String]| lines.iter().map(|it| format!("{it}\n")).collect::<String>();
        for layout in LAYOUTS {
            // A blank line means nothing to these two, so where lines repeat it marks no place.
            let ignores_blanks = matches!(layout, "loose-lines" | "tokens");
            if ignores_blanks && kinds == 3 && output.contains(&String::new()) {
                continue;
            }
            let settings = settings(json!({"compare": layout}));
            let judged = compare(&settings, bytes(&output).as_bytes(), bytes(&answer).as_bytes());
            if judged.verdict != Verdict::AC {
                check_report(&judged.reason, &output, &answer);
                checked += 1;
            }
        }
    }
    assert!(checked > 7000, "{checked}");
}

#[test]
fn characters_that_look_alike_are_spelt_out() {
    let shown = rows(json!({}), "\u{1100}\u{1161}!", "가!");
    assert!(
        shown[0].ends_with("가!  (U+AC00)") && shown[1].ends_with("(U+1100 U+1161)"),
        "{shown:?}"
    );
    assert_eq!(
        rows(json!({}), "a\\tb", "a\tb"),
        ["- 1 | a\\tb  (U+0009)", "+ 1 | a\\tb  (U+005C U+0074)"]
    );
}

#[test]
fn the_two_sides_of_a_difference_never_look_the_same() {
    let twins = [
        ("2", "1"),
        ("é", "e\u{301}"),
        ("a", "а"),
        ("\\t", "\t"),
        (" 7", "  7"),
        ("", "7"),
        ("x", "x\u{200D}"),
    ];
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let mut filler =
            || ["7", "77 ", "꽃", "e"][rng.usize(..4)].repeat([0, 1, 30, 200][rng.usize(..4)]);
        let (before, after) = (filler(), filler());
        let (one, other) = twins[rng.usize(..twins.len())];
        let [output, answer] =
            [one, other].map(|middle| format!("<{before}{middle}{after}>/").repeat(2));
        let shown = rows(json!({ "compare": LAYOUTS[rng.usize(..5)] }), &output, &answer);
        // What is left if a terminal draws look-alikes alike.
        let seen =
            |row: &str| row[1..].replace("e\u{301}", "é").replace('а', "a").replace('\u{200D}', "");
        for pair in shown.windows(2).filter(|pair| pair[0].starts_with('-')) {
            assert_ne!(seen(&pair[0]).trim_end(), seen(&pair[1]).trim_end(), "{shown:#?}");
        }
        let is_only_spacing = output.split_whitespace().eq(answer.split_whitespace());
        assert!(is_only_spacing || shown.iter().any(|row| row.starts_with('-')), "{shown:#?}");
    }
}
