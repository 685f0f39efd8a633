//! Text from outside: decoded, made regular for comparing, and made safe for showing.

use crate::bytes::is_space;
use anyhow::{Context, Result};
use encoding_rs::UTF_8;
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// Reads a file. The error names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file as [tidy] text.
pub fn read_tidy(path: &Path) -> Result<String> {
    Ok(decode(&tidy(&read(path)?)).into())
}

/// Bytes as text: UTF-8, or UTF-16 behind its byte order mark. What is neither becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Like [`decode`], but `None` if anything would become U+FFFD.
pub fn decode_whole(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_lossy) = UTF_8.decode(bytes);
    (!is_lossy).then_some(text)
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// What editors and web pages leave in a text, and what was meant.
const REPAIRS: [(&str, &str); 8] = [
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\u{A0}", " "),
    ("\u{2007}", " "),
    ("\u{202F}", " "),
    ("\u{200B}", ""),
    ("\u{2060}", ""),
    ("\u{FEFF}", ""),
];

/// The end-of-file mark of DOS, at the end of a text.
const CLOSINGS: [&[u8]; 4] = [b"\x1A", b"\x1A\n", b"\x1A\r", b"\x1A\r\n"];

/// A saved or pasted file as it was meant, which is also how io-util reads it: LF line ends, plain
/// spaces and no marks. Bytes that are not UTF-8 stay, since an answer may consist of them.
pub fn tidy(bytes: &[u8]) -> Cow<'_, [u8]> {
    let unmarked = unmarked(bytes);
    let text = &unmarked[..unmarked.len() - closing(&unmarked)];
    if text == bytes && repairs(text).next().is_none() {
        return bytes.into();
    }
    let mut tidy = Vec::with_capacity(text.len());
    let mut done = 0;
    for (at, found, meant) in repairs(text) {
        tidy.extend_from_slice(&text[done..at]);
        tidy.extend_from_slice(meant.as_bytes());
        done = at + found.len();
    }
    tidy.extend_from_slice(&text[done..]);
    tidy.into()
}

/// Whether [`tidy`] would change nothing but a leading mark and CRLF.
pub fn is_plain(bytes: &[u8]) -> bool {
    let Cow::Borrowed(text) = unmarked(bytes) else {
        return false;
    };
    closing(text) == 0 && repairs(text).all(|(_, found, _)| found == "\r\n")
}

/// Without its byte order mark, and in UTF-8 if that mark said UTF-16.
fn unmarked(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (text, encoding, _) = UTF_8.decode(bytes);
    if encoding == UTF_8 {
        without_mark(bytes).into()
    } else {
        text.into_owned().into_bytes().into()
    }
}

pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

fn closing(text: &[u8]) -> usize {
    CLOSINGS.iter().find(|end| text.ends_with(end)).map_or(0, |end| end.len())
}

/// Each place that needs a repair, with what stands there and what was meant.
fn repairs(text: &[u8]) -> impl Iterator<Item = (usize, &'static str, &'static str)> {
    let may_start_one = |&at: &usize| matches!(text[at], b'\r' | 0xC2 | 0xE2 | 0xEF);
    (0..text.len()).filter(may_start_one).filter_map(|at| {
        let mut known = REPAIRS.iter();
        let &(found, meant) = known.find(|(found, _)| text[at..].starts_with(found.as_bytes()))?;
        let opens_crlf = found == "\r" && from_visible(&text[at + 1..]).starts_with(b"\n");
        Some((at, found, if opens_crlf { "" } else { meant }))
    })
}

/// The text without the zero-width characters at its start.
fn from_visible(mut text: &[u8]) -> &[u8] {
    let hidden = || REPAIRS.iter().filter(|(_, meant)| meant.is_empty());
    while let Some(rest) = hidden().find_map(|(found, _)| text.strip_prefix(found.as_bytes())) {
        text = rest;
    }
    text
}

/// Equal for two files that are the same text: alike once [tidy], but for white space at the ends
/// of lines and of the whole. That is what the default comparison lets pass.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    trimmed_lines(&tidy(bytes)).for_each(|line| line.hash(&mut hasher));
    hasher.finish()
}

/// The lines of a text, without the white space at the end of each and of the whole.
pub fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    trim_end(text).split(|&byte| byte == b'\n').map(trim_end)
}

/// The [`trimmed_lines`], with a line end between each two.
pub fn trimmed(text: &[u8]) -> Vec<u8> {
    Vec::from_iter(trimmed_lines(text)).join(&b'\n')
}

pub(crate) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

/// The same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = OptimisedHasher(DefaultHasher::new());
    value.hash(&mut hasher);
    hasher.finish()
}

/// The hasher of std, compiled here and not in each crate that calls the generic [`hash`].
struct OptimisedHasher(DefaultHasher);

impl Hasher for OptimisedHasher {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline(never)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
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
    const BYTES: usize = 2000;
    const LINES: usize = 12;
    let shown = escape_lines(&bytes[bytes.len().saturating_sub(BYTES)..]);
    let lines: Vec<&str> = shown.lines().collect();
    let last = lines[lines.len().saturating_sub(LINES)..].join("\n");
    let whole = bytes.len() <= BYTES && lines.len() <= LINES;
    if whole { last } else { format!("...\n{last}") }
}

/// The start of a text, escaped.
pub fn excerpt(bytes: &[u8]) -> String {
    const BYTES: usize = 4000;
    const LINES: usize = 100;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(LINES);
    match bytes.split_at(lines.map(<[u8]>::len).sum::<usize>().min(BYTES)) {
        _ if bytes.trim_ascii().is_empty() => "(nothing)".into(),
        (start, rest) if !rest.is_empty() => {
            format!("{}\n(and {} more bytes)", escape_lines(start), rest.len())
        }
        _ => escape_lines(bytes),
    }
}

/// Whether two texts have the same words, in whatever order.
pub fn have_the_same_words(one: &[u8], other: &[u8]) -> bool {
    let sum_of_hashes = |text| words(text).map(hash).fold(0, u64::wrapping_add);
    // The cheap test spares most long outputs the hashing.
    let sum_of_bytes = |text| words(text).flatten().map(|&byte| u64::from(byte)).sum::<u64>();
    sum_of_bytes(one) == sum_of_bytes(other) && sum_of_hashes(one) == sum_of_hashes(other)
}
