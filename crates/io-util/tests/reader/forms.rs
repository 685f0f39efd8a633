//! A file reads the same however it was saved or pasted.

use super::{all_lines, message, scanners};

const CLEAN: &str = "12 -3\n\n꽃 🌸 … ‰ ⁄ ¡ ｆ ﻬ\n456\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

fn reads_as_clean(form: impl AsRef<[u8]>) {
    for mut input in scanners(&form) {
        assert_eq!(all_lines(&mut input), CLEAN.lines().collect::<Vec<_>>());
    }
    for mut input in scanners(&form) {
        assert_eq!(input.read::<(u8, i8, char)>().unwrap(), (12, -3, '꽃'));
        input.row::<String>(7).unwrap();
        assert_eq!(input.read::<u32>().unwrap(), 456);
        assert!(input.error("x").to_string().starts_with("line 4, column 1:"));
        input.finish().unwrap();
    }
}

#[test]
fn line_ends() {
    reads_as_clean(CLEAN);
    reads_as_clean(CLEAN.trim_end());
    reads_as_clean(CLEAN.replace('\n', "\r\n"));
    reads_as_clean(CLEAN.replace('\n', "\r"));
}

#[test]
fn a_byte_order_mark() {
    reads_as_clean(format!("\u{FEFF}{CLEAN}"));
}

#[test]
fn a_byte_order_mark_alone_is_an_empty_input() {
    for mut input in scanners("\u{FEFF}\r\n") {
        assert!(input.at_end().unwrap());
    }
    for mut input in scanners("\u{FEFF}") {
        assert_eq!(input.next_line().unwrap(), None);
    }
    for mut input in scanners("\u{FEFF}") {
        input.finish().unwrap();
    }
}

#[test]
#[cfg(not(feature = "submission"))]
fn byte_order_marks_of_files_that_were_joined() {
    reads_as_clean(CLEAN.replace('\n', "\n\u{FEFF}"));
    for mut input in scanners("1 \u{FEFF}\u{FEFF}2 \u{FEFF} 3") {
        assert_eq!(input.row::<u8>(3).unwrap(), [1, 2, 3]);
        assert!(input.error("x").to_string().starts_with("line 1, column 6:"));
    }
}

#[test]
#[cfg(not(feature = "submission"))]
fn utf16_of_either_order() {
    reads_as_clean(utf16(&CLEAN.replace('\n', "\r\n"), u16::to_le_bytes));
    reads_as_clean(utf16(CLEAN, u16::to_be_bytes));
}

#[test]
#[cfg(not(feature = "submission"))]
fn spaces_from_web_pages() {
    for space in ["\u{A0}", "\u{2007}", "\u{202F}", "\u{200B} \u{2060}\u{FEFF}"] {
        reads_as_clean(CLEAN.replace(' ', space));
    }
    reads_as_clean(CLEAN.replace('5', "\u{200B}5"));
}

#[test]
fn a_closing_dos_mark() {
    for end in ["\x1A", "\x1A\n", "\x1A\r", "\x1A\r\n"] {
        reads_as_clean(format!("{CLEAN}{end}"));
        reads_as_clean(format!("{}{end}", CLEAN.trim_end()));
    }
}

#[test]
fn a_dos_mark_before_more_text_hides_nothing() {
    for mut input in scanners("1 \x1A\n2\n") {
        assert_eq!(all_lines(&mut input), ["1 \x1A", "2"]);
    }
}

#[test]
fn bytes_that_only_begin_like_a_special_form_are_kept() {
    for bytes in [&b"\xFF"[..], b"\xFEa", b"a\xFF\xFE", b"\xC2", b"\xE2\x80", b"\xEF\xBB"] {
        for mut input in scanners(bytes) {
            assert_eq!(input.word_bytes().unwrap(), bytes);
        }
    }
}

#[test]
fn broken_utf16_is_never_another_number() {
    let whole = utf16("12", u16::to_le_bytes);
    let unmarked = &whole[2..];
    let lone_surrogate = [&whole[..], &[0x3C, 0xD8]].concat();
    for bytes in [&whole[..5], unmarked, &lone_surrogate] {
        for mut input in scanners(bytes) {
            assert!(message(input.read::<u8>()).starts_with("line 1, column 1: expected an"));
        }
    }
}

#[test]
#[cfg(not(feature = "submission"))]
fn utf16_that_grows_fits_the_buffer() {
    let word = "꽃".repeat(200_000);
    let bytes = utf16(&word, u16::to_le_bytes);
    assert!(super::scanner(&bytes).line().unwrap() == word);
}
