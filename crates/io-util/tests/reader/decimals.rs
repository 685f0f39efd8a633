//! Every decimal is read as `str::parse` reads it, bit for bit, as an `f64` and as an `f32`.

use super::{message, scanner, scanners, Input};
use fastrand::Rng;
use io_util::Readable;
use std::str::FromStr;

/// Reads the tokens of a text, and compares each value or refusal with that of `str::parse`.
fn compare<T: Readable + FromStr>(mut input: Input, text: &str, bits: fn(T) -> u64) {
    for token in text.split_ascii_whitespace() {
        assert_eq!(input.read().ok().map(bits), token.parse().ok().map(bits), "{token:?}");
    }
    input.finish().unwrap();
}

fn f32_bits(value: f32) -> u64 {
    value.to_bits().into()
}

fn assert_agrees(text: &str) {
    compare(scanner(text), text, f64::to_bits);
    compare(scanner(text), text, f32_bits);
}

/// The digits with a point in each place and with none, each bare and with both signs.
fn spellings(digits: &str) -> String {
    let pointed = (0..=digits.len()).map(|at| format!("{}.{}", &digits[..at], &digits[at..]));
    pointed.chain([digits.into()]).map(|token| format!("{token} -{token} +{token}\n")).collect()
}

#[test]
fn random_tokens_agree() {
    let mut rng = Rng::with_seed(1);
    let mut text = String::new();
    for _ in 0..if std::env::var_os("CI").is_some() { 2_000_000 } else { 200_000 } {
        text.push_str(["", "", "-", "+"][rng.usize(..4)]);
        // The longest have a few more digits than the fast path takes.
        let length = rng.usize(1..=18);
        let digits = &format!("{:018}", rng.u64(..10u64.pow(18)))[..length];
        match digits.split_at_checked(rng.usize(..=length + 1)) {
            Some((whole, fraction)) => text.extend([whole, ".", fraction]),
            None => text.push_str(digits),
        }
        text.push(if rng.bool() { ' ' } else { '\n' });
    }
    assert_agrees(&text);
}

#[test]
fn zeros_and_nines_of_every_length_agree() {
    for length in 1..=40 {
        let zeros = "0".repeat(length);
        let all = [format!("{zeros}1"), format!("1{zeros}"), zeros, "9".repeat(length)];
        assert_agrees(&all.map(|digits| spellings(&digits)).concat());
    }
}

#[test]
fn the_neighbours_of_the_largest_exact_integers_agree() {
    for edge in [1u128 << 24, 1 << 25, 10u128.pow(15), 1 << 53, 1 << 54, 1 << 63, 1 << 64] {
        let neighbours = (edge - 5..=edge + 5).map(|size| spellings(&size.to_string()));
        assert_agrees(&neighbours.collect::<String>());
    }
}

#[test]
fn an_f32_is_not_rounded_twice() {
    let mut rng = Rng::with_seed(2);
    let mut text = String::new();
    for _ in 0..50_000 {
        let below = f32::from_bits(rng.u32(0.1f32.to_bits()..1e13f32.to_bits()));
        let halfway = (f64::from(below) + f64::from(below.next_up())) / 2.0;
        // With their point, these are the most digits that the fast path takes.
        text += &format!("{halfway:.15}")[..16];
        text.push(' ');
    }
    let is_trap = |token: &&str| token.parse::<f64>().map(|wide| wide as f32) != token.parse();
    let traps = text.split_ascii_whitespace().filter(is_trap).count();
    assert!(traps >= 100, "only {traps} tokens would show a second rounding");
    assert_agrees(&text);
}

#[test]
fn any_character_in_any_place_agrees() {
    let mut text = String::new();
    for usual in ["7", "1.5", "-12.345", "123456789012345", "-1234567.89012345"] {
        for stray in ('\0'..='\x08').chain('!'..='\x7F').chain(['é', '٣']) {
            for place in 0..usual.len() {
                let (before, after) = usual.split_at(place);
                text += &format!("{before}{stray}{after} {before}{stray}{} ", &after[1..]);
            }
        }
    }
    assert_agrees(&text);
}

#[test]
fn odd_tokens_agree_wherever_a_read_ends() {
    let numbers = "1.5 7 -0.0 -0 +0. 1. .5 -.5 007.250 0.1 0.3 16777217 -1234567.89012345";
    let declined = "1e3 1.5E-3 1e400 5e-324 inf -infinity NaN -nan 9007199254740993";
    let refused = ". -. + - .. 1.. 1.2.3 .-5 --1 +-1 1- 1,5 1e e1 0x1.8";
    let long = format!("0.{}1 0.{}", "0".repeat(400), "3".repeat(800));
    let text = [numbers, declined, refused, &long, numbers].join("\r\n");
    scanners(&text).for_each(|input| compare(input, &text, f64::to_bits));
    scanners(&text).for_each(|input| compare(input, &text, f32_bits));
}

#[test]
fn an_error_after_usual_decimals_names_its_place() {
    let text = format!("{}2.5 1.2.3 {}", "-0.125 3.\n".repeat(20), " ".repeat(64));
    for mut input in scanners(&text) {
        assert_eq!(input.row::<f64>(40).unwrap(), [-0.125, 3.0].repeat(20));
        let too_large = "line 21, column 1: expected a share from 0 to 1, found \"2.5\"";
        assert_eq!(message(input.read_in("a share", 0.0..=1.0)), too_large);
        let malformed = "line 21, column 5: expected a number, found \"1.2.3\"";
        assert_eq!(message(input.read::<f32>()), malformed);
        assert!(message(input.read::<f64>()).ends_with("a number, found the end of the input"));
    }
}
