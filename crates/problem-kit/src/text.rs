//! Text from outside: made regular for comparing, and made safe for showing.

use anyhow::{Context, Result};
use std::borrow::Cow;
use std::path::Path;

/// Reads a file. The error names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, without that mark.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let unit = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return str::from_utf8(without_mark(bytes)).ok().map(Cow::from),
    };
    let (pairs, odd) = bytes[2..].as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    let text = String::from_utf16(&units).ok();
    text.filter(|_| odd.is_empty()).map(Cow::from)
}

pub(crate) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

/// A saved or pasted file as it was meant: UTF-8, with LF line ends, plain spaces and no marks.
/// Bytes in an unknown encoding stay as they are.
pub fn tidy(bytes: &[u8]) -> Vec<u8> {
    let Some(text) = decode(bytes) else {
        return bytes.to_vec();
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{A0}', '\u{2007}', '\u{202F}'], " ");
    let text = text.replace(['\u{200B}', '\u{2060}', '\u{FEFF}'], "");
    let closed = text.strip_suffix("\x1A\n").or(text.strip_suffix('\x1A'));
    closed.unwrap_or(&text).into()
}

/// One line of text that a terminal will only print: control characters, invisible characters and
/// bytes that are not UTF-8 come out as escapes.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' | '"' | '\'' => shown.push(c),
                c if c.is_ascii() => shown.extend((c as u8).escape_ascii().map(char::from)),
                // After another character, a combining mark is left as it is.
                c => shown.extend(format!(" {c}").escape_debug().skip(1)),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Each line through [`escape`], with tabs as spaces.
pub fn escape_lines(bytes: impl AsRef<[u8]>) -> String {
    let lines = bytes.as_ref().trim_ascii_end().split(|&byte| byte == b'\n');
    let shown = lines.map(|line| {
        let parts = line.trim_ascii_end().split(|&byte| byte == b'\t');
        parts.map(escape).collect::<Vec<_>>().join("    ")
    });
    shown.collect::<Vec<_>>().join("\n")
}

/// The last lines of a program's messages, escaped.
pub fn tail(bytes: &[u8]) -> String {
    let shown = escape_lines(&bytes[bytes.len().saturating_sub(2000)..]);
    let lines: Vec<&str> = shown.lines().collect();
    let last = lines[lines.len().saturating_sub(12)..].join("\n");
    let whole = bytes.len() <= 2000 && lines.len() <= 12;
    if whole { last } else { format!("...\n{last}") }
}
