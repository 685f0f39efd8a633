//! Drops what only a library's readers need: its documentation, and attributes that set lints.

use crate::syntax::{Edits, Kind, Source};
use anyhow::Result;

pub fn strip(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    for token in source.all() {
        let last = match source.attribute_at(token) {
            Some(attribute)
                if is_dispensable(attribute.name, attribute.is_inner)
                    && !attribute.has_fragments =>
            {
                attribute.last
            }
            _ if source.is(token, Kind::DocComment) => token,
            _ => continue,
        };
        // Within a macro call, the macro's pattern may expect the attribute or the comment.
        if !source.is_in_macro_call(token) {
            edits.remove(text, source.bytes(token, last));
        }
    }
    Ok(edits.apply(text))
}

/// A library's inner attributes set lints and the like for a crate that it no longer is.
fn is_dispensable(name: &str, is_inner: bool) -> bool {
    matches!(name, "doc" | "must_use" | "deprecated")
        || is_inner && !matches!(name, "allow" | "cfg" | "macro_use" | "path")
}
