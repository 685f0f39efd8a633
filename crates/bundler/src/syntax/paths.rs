//! What a word is to the path or import around it.

use super::source::{Kind, Source};

impl Source<'_> {
    /// The word before this one in its path, also across the braces of a `use`.
    pub fn previous_segment(&self, token: usize) -> Option<usize> {
        match self.previous(token) {
            "::" => token.checked_sub(2).filter(|&word| self.is_name(word)),
            "{" | "," => self.previous_segment(
                self.parents(token)
                    .next()
                    .filter(|&open| self.at(open) == "{" && self.is_imported(open))?,
            ),
            _ => None,
        }
    }

    /// If the word is the first of a path, the path's first token: the word, or a `::` before it.
    pub fn path_start(&self, word: usize) -> Option<usize> {
        match self.previous(word) {
            _ if self.previous_segment(word).is_some() => None,
            "." | "$" | "crate" => None,
            "as" if self.is_imported(word) => None,
            "::" => Some(word - 1),
            _ => Some(word),
        }
    }

    /// Whether a word is part of a `use` declaration.
    pub fn is_imported(&self, word: usize) -> bool {
        let mut token = word;
        loop {
            token = token.wrapping_sub(1);
            match self.at(token) {
                "use" => return true,
                "," => match self.parents(token).next() {
                    Some(open) if self.at(open) == "{" => token = open,
                    _ => return false,
                },
                "::" | "{" | "$" | "as" => {}
                _ if self.is(token, Kind::Word) && matches!(self.next(token), "::" | "as") => {}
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
        matches!(
            self.previous(word),
            "mod" | "struct" | "enum" | "union" | "trait" | "type" | "crate"
        ) || self.is_imported(word)
            && (matches!(self.next(word), ";" | "," | "}") || imports_itself())
    }

    /// Whether the word's module has something else of its name, which hides a crate of that name.
    pub fn is_shadowed(&self, word: usize) -> bool {
        let module = self.modules(word).next();
        self.all().any(|other| {
            self.at(other) == self.at(word)
                && self.binds(other)
                && self.modules(other).next() == module
                && !(self.is_imported(other) && self.path_start(other).is_some())
                && !self.names_extern_crate(other)
                // `use fast::fast` and `use fast::{fast, Fast}` most likely import a function or a macro.
                && (self.previous_segment(other).is_none() || self.at(self.first_segment(other)) != self.at(word))
        })
    }

    fn first_segment(&self, word: usize) -> usize {
        std::iter::successors(Some(word), |&word| self.previous_segment(word))
            .last()
            .unwrap_or(word)
    }

    /// The first token of the path that ends at a word, a leading `::` included.
    pub fn start_of_path(&self, word: usize) -> usize {
        let first = self.first_segment(word);
        first - usize::from(self.previous(first) == "::")
    }

    /// Whether more segments follow a word, and not only type arguments.
    pub fn leads_path(&self, word: usize) -> bool {
        self.next(word) == "::" && self.next(word + 1) != "<"
    }

    /// Whether a token is the last of an imported path: a word, `self` or `*`.
    pub fn ends_import(&self, token: usize) -> bool {
        matches!(self.next(token), ";" | "," | "}" | "as")
            && self.previous(token) != "as"
            && self.is_imported(token)
    }

    /// Whether a word is all of an imported path, as in `use name;`.
    pub fn is_imported_alone(&self, word: usize) -> bool {
        self.next(word) != "::" && self.is_imported(word) && self.previous_segment(word).is_none()
    }

    /// Whether the `use` that a token belongs to has any kind of `pub`.
    pub fn is_reexported(&self, token: usize) -> bool {
        let keyword = (0..token).rfind(|&token| self.at(token) == "use").unwrap_or(0);
        matches!(self.previous(keyword), "pub" | ")")
    }

    /// The new name in `word as name`.
    pub fn renaming(&self, word: usize) -> Option<usize> {
        (self.next(word) == "as").then_some(word + 2)
    }

    pub fn names_extern_crate(&self, word: usize) -> bool {
        self.follows(word, &["extern", "crate"])
    }

    /// Whether a word is the one in `pub(crate)`.
    pub fn is_crate_visibility(&self, word: usize) -> bool {
        self.follows(word, &["pub", "("]) && self.reads(word, &["crate", ")"])
    }

    /// Whether a word is the name in `name(...)`, and neither a method's nor a definition's.
    pub fn is_function_call(&self, word: usize) -> bool {
        self.next(word) == "(" && !matches!(self.previous(word), "." | "fn")
    }

    /// Whether a word is the name in `.name(...)`. In a macro a fragment may stand for the rest.
    pub fn is_method_call(&self, word: usize) -> bool {
        self.previous(word) == "." && matches!(self.next(word), "(" | "::" | "$")
    }

    /// Whether a word could be a path to an item: it is no field, method, new name or fragment.
    pub fn may_name_item(&self, word: usize) -> bool {
        !matches!(self.previous(word), "." | "fn" | "mod") && !self.is_fragment(word)
    }

    /// Whether `mod name;` starts here.
    pub fn declares_module_file(&self, keyword: usize) -> bool {
        self.at(keyword) == "mod" && self.next(keyword + 1) == ";"
    }

    /// The opening brace, if `mod name {` starts here.
    pub fn inline_module(&self, keyword: usize) -> Option<usize> {
        (self.at(keyword) == "mod" && self.next(keyword + 1) == "{").then_some(keyword + 2)
    }

    /// The `mod` before a module's opening brace.
    pub fn module_keyword(&self, open: usize) -> usize {
        open.wrapping_sub(2)
    }

    /// The opening braces of the inline modules around a token, innermost first.
    pub fn modules(&self, token: usize) -> impl Iterator<Item = usize> {
        self.parents(token).filter(|&open| self.at(self.module_keyword(open)) == "mod")
    }
}
