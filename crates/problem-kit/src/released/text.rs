//! Text from outside: made regular for comparing, and made safe for showing.
//!
//! Kept for earlier releases. `replay` and io-util do this by themselves.

use judge_core::text as engine;
use std::borrow::Cow;

pub use engine::{escape, escape_lines, read, tail};

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, without that mark.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    engine::decode_whole(bytes)
}

/// A saved or pasted file as it was meant: UTF-8, with LF line ends, plain spaces and no marks.
/// Bytes in an unknown encoding stay as they are.
pub fn tidy(bytes: &[u8]) -> Vec<u8> {
    engine::tidy(bytes).into()
}
