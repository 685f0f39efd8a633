//! Questions about attributes.

use super::source::{Kind, Source};
use std::ops::Range;

/// The linker or the runtime uses an item that has one of these attributes, though no code names it.
const LINKER_ATTRIBUTES: [&str; 5] =
    ["no_mangle", "export_name", "link_section", "used", "global_allocator"];

pub struct Attribute<'a> {
    pub name: &'a str,
    /// Whether it is written `#![...]`.
    pub is_inner: bool,
    /// The token after its `(` or `=`.
    pub first_argument: usize,
    /// Its `]`.
    pub last: usize,
    /// Whether a macro fills in a part of it.
    pub has_fragments: bool,
}

impl<'a> Source<'a> {
    /// The attribute that starts at this token, if one does.
    pub fn attribute_at(&self, hash: usize) -> Option<Attribute<'a>> {
        let is_inner = self.next(hash) == "!";
        let open = hash + 1 + usize::from(is_inner);
        (self.at(hash) == "#" && self.at(open) == "[").then(|| {
            let name = self.next(open);
            let last = self.end(open);
            Attribute {
                name,
                is_inner,
                first_argument: open + 3,
                last,
                has_fragments: self.has_fragments(open..last),
            }
        })
    }

    /// The bytes of the outer attribute that starts at this token.
    pub fn attribute_bytes(&self, hash: usize) -> Range<usize> {
        self.bytes(hash, self.end(hash + 1))
    }

    /// The last token of `name`, `name = "value"` or `name(...)`.
    pub fn end_of_meta(&self, name: usize) -> usize {
        match self.next(name) {
            "(" => self.end(name + 1),
            "=" => name + 2,
            _ => name,
        }
    }

    /// Whether these tokens have a linker attribute, also one within `unsafe(...)` or `cfg_attr(...)`.
    pub fn has_linker_attribute(&self, mut tokens: Range<usize>) -> bool {
        tokens.any(|word| {
            LINKER_ATTRIBUTES.contains(&self.at(word))
                && matches!(self.previous(word), "[" | "(" | ",")
                && matches!(self.next(word), "]" | ")" | "=")
                && self.parents(word).any(|open| self.at(open) == "[" && self.previous(open) == "#")
        })
    }

    /// The `pub` of `pub mod` or `pub(crate) use`, or else the keyword itself.
    pub fn start_of_visibility(&self, keyword: usize) -> usize {
        let visibilities: [&[&str]; 2] = [&["pub"], &["pub", "(", "crate", ")"]];
        keyword - visibilities.iter().find(|it| self.follows(keyword, it)).map_or(0, |it| it.len())
    }

    /// The `#` of each outer attribute of the item whose keyword is at `keyword`, the last first.
    pub fn attributes(&self, keyword: usize) -> Vec<usize> {
        let mut attributes = Vec::new();
        let mut start = keyword;
        loop {
            start = match self.previous(start) {
                ")" if self.previous(self.opening(start - 1)) == "pub" => {
                    self.opening(start - 1) - 1
                }
                "]" if self.previous(self.opening(start - 1)) == "#" => {
                    attributes.push(self.opening(start - 1) - 1);
                    self.opening(start - 1) - 1
                }
                text if text == "pub" || self.is(start.wrapping_sub(1), Kind::DocComment) => {
                    start - 1
                }
                _ => return attributes,
            };
        }
    }

    /// The `#` of that item's attribute of this name.
    pub fn attribute(&self, keyword: usize, name: &str) -> Option<usize> {
        self.attributes(keyword).into_iter().find(|&hash| self.reads(hash, &["#", "[", name]))
    }
}
