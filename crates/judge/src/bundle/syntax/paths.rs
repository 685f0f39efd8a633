//! What a word is to the paths and imports around it.

use super::{Kind, Source, among, before};

impl Source<'_> {
    /// If the word is the first of a path, the path's first token: the word, or a `::` before it.
    pub fn path_start(&self, word: usize) -> Option<usize> {
        let in_group = self
            .parents(word)
            .take_while(|&open| self.at(open) == "{")
            .any(|open| self.at(before(open, 1)) == "::");
        match self.at(before(word, 1)) {
            "::" => (!self.is_name(before(word, 2))).then(|| word - 1),
            "." | "$" | "crate" => None,
            "as" if self.is_imported(word) => None,
            _ => (!in_group).then_some(word),
        }
    }

    /// Whether a word is part of a `use` declaration.
    pub fn is_imported(&self, word: usize) -> bool {
        let mut token = word;
        loop {
            token = before(token, 1);
            match self.at(token) {
                "use" => return true,
                "," => match self.parents(token).next() {
                    Some(open) if self.at(open) == "{" => token = open,
                    _ => return false,
                },
                "::" | "{" | "$" | "as" => {}
                _ if self.is(token, Kind::Word) && among(":: as", self.at(token + 1)) => {}
                _ => return false,
            }
        }
    }

    /// Whether a word gives its name to a module, a type or an import.
    pub fn binds(&self, word: usize) -> bool {
        let imports_itself = || {
            self.reads(word + 1, &["::", "{"])
                && self.arguments(word + 2).any(|part| self.at(part) == "self")
        };
        among("mod struct enum union trait type crate", self.at(before(word, 1)))
            || self.is_imported(word) && (among("; , }", self.at(word + 1)) || imports_itself())
    }

    /// Whether the word's module has something else of its name, which hides a crate of that name.
    pub fn is_shadowed(&self, word: usize) -> bool {
        let module = self.modules(word).next();
        self.all().any(|other| {
            self.at(other) == self.at(word)
                && self.binds(other)
                && self.modules(other).next() == module
                && !(self.is_imported(other) && self.path_start(other).is_some())
                && self.at(before(other, 1)) != "crate"
                // `use fast::fast` most likely imports a function or a macro.
                && self.at(before(other, 2)) != self.at(word)
        })
    }
}
