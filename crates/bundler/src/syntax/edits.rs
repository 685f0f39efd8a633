//! Changes to a text, collected by their place in the original and then applied together.

use super::source::Source;
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        self.0.push((bytes, text.into()));
    }

    /// Removes text and the spaces after it, and its lines too if it has them to itself.
    pub fn remove(&mut self, text: &str, bytes: Range<usize>) {
        let start = text[..bytes.start].trim_end_matches([' ', '\t']).len();
        let end = text.len() - text[bytes.end..].trim_start_matches([' ', '\t']).len();
        let alone = (start == 0 || text[..start].ends_with('\n')) && text[end..].starts_with('\n');
        self.replace(if alone { start..end + 1 } else { bytes.start..end }, "");
    }

    /// Removes an item, with the comment lines right above it.
    pub fn remove_item(&mut self, source: &Source, tokens: Range<usize>) {
        let mut bytes = source.bytes(tokens.start, tokens.end - 1);
        let gap = &source.text[source.gap_before(tokens.start)];
        if let Some((_, lines)) = gap.split_once('\n')
            && !gap.contains("*/")
        {
            let mut lines = lines.split_inclusive('\n').rev().peekable();
            let indent = lines.next_if(|line| !line.ends_with('\n')).unwrap_or("");
            let comments = lines.take_while(|line| line.trim_start().starts_with("//"));
            let length: usize = comments.map(str::len).sum();
            if length > 0 {
                bytes.start -= length + indent.len();
            }
        }
        self.remove(source.text, bytes);
    }

    /// Removals may overlap. Any other edit that starts inside an earlier one is left out.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(bytes, _)| (bytes.start, !bytes.is_empty(), Reverse(bytes.end)));
        let mut result = String::new();
        let mut done = 0;
        for (bytes, replacement) in &self.0 {
            if bytes.start >= done {
                result.extend([&text[done..bytes.start], replacement]);
                done = bytes.end;
            } else if replacement.is_empty() {
                done = done.max(bytes.end);
            }
        }
        result + &text[done..]
    }
}
