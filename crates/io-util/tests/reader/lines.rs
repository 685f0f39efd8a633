//! Lines, the end of the input, and how they mix with tokens.

use super::{all_lines, message, scanners};

#[test]
fn a_line_after_a_token() {
    for (text, lines) in [
        ("1\n a \n", &[" a "][..]),
        ("1 \t\r\n\r\nb", &["", "b"]),
        ("1  rest of it \nb\n", &["rest of it ", "b"]),
        ("1", &[]),
        ("1 \n", &[]),
    ] {
        for mut input in scanners(text) {
            assert_eq!(input.read::<u8>().unwrap(), 1);
            assert_eq!(all_lines(&mut input), lines, "{text:?}");
            assert!(message(input.line()).ends_with("a line, found the end of the input"));
        }
    }
}

#[test]
fn asking_for_the_end_loses_nothing() {
    for mut input in scanners("\n  a\n\n\tb\n\n") {
        let mut lines = Vec::new();
        while !input.at_end().unwrap() {
            lines.push(input.line().unwrap());
        }
        assert_eq!(lines, ["", "  a", "", "\tb"]);
    }
}

#[test]
fn mixed_reads_keep_their_place() {
    let mut rng = fastrand::Rng::with_seed(7);
    let values: Vec<u32> = (0..300).map(|_| rng.u32(..)).collect();
    let text: String =
        values.iter().map(|value| format!("{value} # {value}\n  {value}\n")).collect();
    for mut input in scanners(&text) {
        for &value in &values {
            assert!(!input.at_end().unwrap());
            assert_eq!(input.read::<(u32, char, u32)>().unwrap(), (value, '#', value));
            assert!(!input.at_end().unwrap());
            assert_eq!(input.line().unwrap(), format!("  {value}"));
        }
        assert!(input.at_end().unwrap());
    }
}
