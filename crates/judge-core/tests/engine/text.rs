//! The tool and io-util read a file as the same text.

use fastrand::Rng;
use judge_core::text;

/// Texts made of all that either treats specially, and of bytes that only begin like that.
fn texts() -> impl Iterator<Item = Vec<u8>> {
    let valid = "a|7|꽃| |\t|\n|\r|\r\n|\x0B|\x0C|\u{A0}|\u{2007}|\u{202F}|\u{200B}|\u{2060}|\u{FEFF}|\u{2028}|🌸";
    let broken: [&[u8]; 5] = [b"\xC2", b"\xE2\x80", b"\xEF\xBB", b"\xB0\xA1", b"a\xFF\xFE"];
    (0..5000).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut parts: Vec<_> = valid.split('|').map(str::as_bytes).collect();
        parts.extend(broken.iter().filter(|_| seed % 3 == 0));
        let mut bytes: Vec<u8> =
            (0..rng.usize(..12)).flat_map(|_| parts[rng.usize(..parts.len())]).copied().collect();
        bytes.extend(["", "", "\x1A", "\x1A\n", "\x1A\r", "\x1A\r\n"][rng.usize(..6)].bytes());
        match str::from_utf8(&bytes).ok().filter(|_| seed % 4 == 1) {
            Some(text) => {
                format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            None => bytes,
        }
    })
}

#[test]
fn both_see_the_same_words() {
    for bytes in texts() {
        let mut input = io_util::Scanner::new(&bytes[..]);
        let words: Vec<_> = std::iter::from_fn(|| input.word_bytes().ok()).collect();
        assert_eq!(words, Vec::from_iter(text::words(&text::tidy(&bytes))), "{bytes:?}");
    }
}

#[test]
fn both_see_the_same_lines() {
    for bytes in texts() {
        let Ok(tidy) = String::from_utf8(text::tidy(&bytes).into()) else { continue };
        let mut input = io_util::Scanner::new(&bytes[..]);
        let lines: Vec<_> = std::iter::from_fn(|| input.next_line().unwrap()).collect();
        assert_eq!(lines, Vec::from_iter(tidy.lines()), "{bytes:?}");
    }
}

#[test]
fn a_fingerprint_ignores_only_what_the_default_comparison_does() {
    let same = |other: &str| text::fingerprint(b"1 2\n3\n") == text::fingerprint(other.as_bytes());
    assert!(same("\u{FEFF}1\u{A0}2 \r\n3\r\n\r\n") && same("1 2\n3"));
    assert!(!same("1  2\n3") && !same("1 2\n\n3") && !same(" 1 2\n3"));
}

/// If each line cost a look at all that follows it, this would take many minutes.
#[test]
fn a_long_text_with_crlf_is_tidied() {
    let lines = 3_000_000;
    assert!(text::tidy(&b"12345\r\n".repeat(lines)) == b"12345\n".repeat(lines));
}

#[test]
fn a_text_is_decoded_whole_or_not_at_all() {
    assert_eq!(text::decode_whole(b"\xFF\xFEa\0").as_deref(), Some("a"));
    assert_eq!(text::decode_whole(b"\xC0"), None);
}

#[test]
fn words_are_the_same_in_any_order_and_between_any_white_space() {
    assert!(text::have_the_same_words(b"12 3\n", b"3\x0B12"));
    assert!(!text::have_the_same_words(b"12 3", b"21 3"));
}
