//! Each type reads as `str::parse` does, and each error names its place.

use super::{message, scanner, scanners};
use fastrand::Rng;
use io_util::Readable;
use std::fmt::Debug;
use std::str::FromStr;

/// Numbers of every length, each type's limits and their neighbours, and near misses.
fn tokens(rng: &mut Rng) -> Vec<String> {
    let odd = "- + -0 +0 +7 --1 1- 1.5 1e3 .5 inf NaN 0x10 ١ 1,000 1_0 \0 \x7F / :";
    let mut tokens: Vec<String> = odd.split(' ').map(String::from).collect();
    for bits in [7, 8, 15, 16, 31, 32, 63, 64, 127] {
        for size in (1u128 << bits) - 1..=(1 << bits) + 1 {
            tokens.extend([format!("{size}"), format!("-{size}")]);
        }
    }
    tokens.push(u128::MAX.to_string());
    for length in (1..=22).chain([39, 40, 70, 140]) {
        let digits: String = (0..length).map(|_| rng.digit(10)).collect();
        for place in 0..length.min(20) {
            let mut broken = digits.clone();
            let wrong = ["/", ":", "x", "-", "é"][rng.usize(..5)];
            broken.replace_range(place..=place, wrong);
            tokens.push(broken);
        }
        tokens.extend([format!("-{digits}"), digits, "9".repeat(length)]);
        tokens.push(format!("{:0length$}", 42));
    }
    rng.shuffle(&mut tokens);
    tokens
}

fn agrees_with_parse<T: Readable + FromStr + Debug>(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let tokens = tokens(&mut rng);
    let gaps = [" ", " ", "\n", "\t", "  ", "\r\n", "\x0B\x0C", &" ".repeat(130)];
    let text: String = tokens.iter().flat_map(|token| [token, gaps[rng.usize(..8)]]).collect();
    let expected: Vec<_> =
        tokens.iter().map(|token| format!("{:?}", token.parse::<T>().ok())).collect();
    for mut input in scanners(&text) {
        for (token, expected) in tokens.iter().zip(&expected) {
            assert_eq!(&format!("{:?}", input.read::<T>().ok()), expected, "{token:?}");
        }
        input.finish().unwrap();
    }
}

macro_rules! agree {
    ($($name:ident: $type:ty),*) => {$(
        #[test]
        fn $name() {
            agrees_with_parse::<$type>(stringify!($type).bytes().map(u64::from).sum());
        }
    )*};
}
agree!(u8s: u8, u16s: u16, u32s: u32, u64s: u64, u128s: u128, usizes: usize);
agree!(i8s: i8, i16s: i16, i32s: i32, i64s: i64, i128s: i128, isizes: isize);
agree!(f32s: f32, f64s: f64, chars: char, words: String);

#[test]
fn characters_bytes_and_tuples() {
    for mut input in
        scanners(b"a \xEA\xBD\x83 \xF0\x9F\x8C\xB8\n\xFF\xFEz x\xC3\xA9 1 -2 3.5 w c 6")
    {
        assert_eq!(input.row::<char>(3).unwrap(), ['a', '꽃', '🌸']);
        assert_eq!(input.word_bytes().unwrap(), b"\xFF\xFEz");
        assert_eq!(input.word_chars().unwrap(), ['x', 'é']);
        let six: (u8, i8, f32, String, char, u64) = input.read().unwrap();
        assert_eq!(six, (1, -2, 3.5, "w".to_string(), 'c', 6));
        assert!(message(input.word_bytes()).ends_with("a word, found the end of the input"));
        assert!(message(input.read::<char>()).ends_with("found the end of the input"));
        assert!(message(input.read::<String>()).ends_with("found the end of the input"));
    }
}

#[test]
fn text_that_is_not_utf8_is_refused() {
    for mut input in scanners(b"a\xFF\nb\xFF\n\xEA\xBD") {
        assert!(message(input.line()).starts_with("line 1, column 1: expected a line in UTF-8"));
        assert!(message(input.read::<String>()).starts_with("line 2, column 1: expected a word"));
        assert!(message(input.read::<char>()).starts_with("line 3, column 1: expected one char"));
    }
}

#[test]
fn errors_give_line_and_column_in_characters() {
    let text = format!("{}꽃 {}\t256 x\n", "1 2\r\n".repeat(300), "길".repeat(200));
    for mut input in scanners(&text) {
        input.row::<String>(602).unwrap();
        let overflow = "line 301, column 204: expected an integer that fits u8, found \"256\"";
        assert_eq!(message(input.read::<u8>()), overflow);
        let leftover = "line 301, column 208: expected the end of the input, found \"x\"";
        assert_eq!(message(input.finish()), leftover);
        let missing = "line 302, column 1: expected a size from 1 to 9, found the end of the input";
        assert_eq!(message(input.read_in("a size", 1..=9)), missing);
    }
}

#[test]
fn a_range_includes_both_ends() {
    let mut input = scanner(b"-1 1 -2 2");
    assert_eq!(input.row_in(2, "a step", -1..=1).unwrap(), [-1, 1]);
    assert!(message(input.read_in("a step", -1..=1)).ends_with("found \"-2\""));
    assert!(message(input.row_in(1, "a step", -1..=1)).ends_with("found \"2\""));
}

#[test]
fn a_grid_is_read_row_by_row() {
    assert_eq!(scanner(b"1 2 3\n4 5 6").grid::<u8>(2, 3).unwrap(), [[1, 2, 3], [4, 5, 6]]);
}

#[test]
fn an_error_is_one_short_safe_line() {
    let text = format!("\x1B[2J{}", "x".repeat(1000));
    let shown = message(scanner(&text).read::<f64>());
    assert!(shown.contains("found \"\\u{1b}[2Jxx") && shown.ends_with("x\"..."), "{shown}");
    assert!(shown.len() < 120, "{shown}");
}

#[test]
fn a_huge_count_is_an_error_and_not_an_allocation() {
    let row = scanner(b"1 2").row::<u64>(usize::MAX);
    assert!(message(row).ends_with("found the end of the input"));
}

#[test]
fn errors_convert_to_the_standard_box() {
    let error = scanner(b"x").read::<u8>().unwrap_err();
    let boxed: Box<dyn std::error::Error> = error.into();
    assert!(boxed.to_string().starts_with("line 1, column 1: "));
}

#[test]
fn a_word_is_lent_if_it_is_utf8() {
    let text = [&b"plain ".repeat(30)[..], "꽃 ".as_bytes(), b"a\xFF"].concat();
    for mut input in scanners(&text) {
        (0..30).for_each(|_| assert_eq!(input.word().unwrap(), "plain"));
        assert_eq!(input.word().unwrap(), "꽃");
        assert!(message(input.word()).starts_with("line 1, column 183: expected a word in UTF-8"));
        assert!(message(input.word()).ends_with("found the end of the input"));
    }
}

#[test]
fn a_row_takes_unusual_integers_and_ends_on_its_last() {
    let usual = ["5", "-123456"].repeat(20);
    let signed = "+7";
    let padded = "00000000000000000000012";
    let least = "-9223372036854775808";
    let rows = [
        [&usual[..], &[signed, padded]].concat(),
        [&[least], &usual[..], &["5"]].concat(),
        [&usual[..], &[signed, padded, least]].concat().repeat(2),
    ];
    // The fast path leaves the last 64 bytes to the reader, so the rows have to end before those.
    let text = format!("{}\r\nthe next line{}\r\n", rows.concat().join("  "), " ".repeat(64));
    for mut input in scanners(&text) {
        for words in &rows {
            let expected: Vec<i64> = words.iter().map(|word| word.parse().unwrap()).collect();
            assert_eq!(input.row::<i64>(words.len()).unwrap(), expected);
            let last = words.last().unwrap();
            assert!(input.error("less").to_string().ends_with(&format!("found {last:?}")));
        }
        assert_eq!(input.line().unwrap().trim_end(), "the next line");
    }
}
