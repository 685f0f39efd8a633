//! Removes the dead pieces from a crate's text. What stays keeps its layout and its comments.
//!
//! ```text
//! use std::{fmt, io};                        use std::{io};
//! // Nothing calls this.               ->    pub fn alive(_: io::Error) {}
//! pub fn dead(_: fmt::Error) {}
//! pub fn alive(_: io::Error) {}
//! ```

use super::code::Code;
use crate::syntax::Edits;
use std::ops::Range;

/// `None` if nothing of the crate is alive. `expansions` are the bytes that `expand` has added: they
/// go even if they are alive, because the macro call before them makes them again.
pub fn sweep(
    code: &Code,
    krate: usize,
    alive: &[bool],
    expansions: &[Range<usize>],
) -> Option<String> {
    if !alive[code.root(krate)] {
        return None;
    }
    let source = &code.sources[krate];
    let mut edits = Edits::default();
    for tokens in dead_runs(code, krate, alive) {
        edits.remove_item(source, tokens);
    }
    for bytes in expansions {
        edits.replace(bytes.clone(), "");
    }
    Some(edits.apply(source.text))
}

/// The tokens of the outermost dead pieces. Neighbours are joined, so that the text between them
/// goes too.
fn dead_runs(code: &Code, krate: usize, alive: &[bool]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (id, piece) in code.pieces.iter().enumerate() {
        if piece.krate != krate || alive[id] || !alive[piece.parent] {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.end == piece.tokens.start => run.end = piece.tokens.end,
            _ => runs.push(piece.tokens.clone()),
        }
    }
    runs
}
