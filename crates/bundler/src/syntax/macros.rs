//! Questions about macros.

use super::source::{Kind, Source};
use std::ops::Range;

/// Whether this is one of the standard macros that take only ordinary expressions.
pub fn is_standard_macro(name: &str) -> bool {
    let names = "assert assert_eq assert_ne concat dbg debug_assert debug_assert_eq debug_assert_ne \
                 eprint eprintln format matches panic print println todo unreachable vec write writeln";
    names.split(' ').any(|standard| standard == name)
}

impl<'a> Source<'a> {
    /// Whether a word is the name in `name!(...)`. The bracket is two tokens on.
    pub fn is_macro_call(&self, name: usize) -> bool {
        self.next(name) == "!" && self.end(name + 2) > name + 2 && self.is_name(name)
    }

    /// The names of the macros in whose calls a token stands, innermost first.
    pub fn macros_around(&self, token: usize) -> impl Iterator<Item = &'a str> {
        let names = self.parents(token).filter_map(|open| open.checked_sub(2));
        names.filter(|&name| self.is_macro_call(name)).map(|name| self.at(name))
    }

    pub fn is_in_macro_call(&self, token: usize) -> bool {
        self.macros_around(token).next().is_some()
    }

    /// The name of the macro that is defined here, if `keyword` is at a `macro_rules`.
    pub fn macro_defined(&self, keyword: usize) -> Option<&'a str> {
        let found = self.reads(keyword, &["macro_rules", "!"]) && self.is(keyword + 2, Kind::Word);
        found.then(|| self.at(keyword + 2))
    }

    /// Whether a word is the name in `macro_rules! name`.
    pub fn names_new_macro(&self, word: usize) -> bool {
        self.follows(word, &["macro_rules", "!"])
    }

    /// The `macro_rules` and the name of each definition.
    pub fn macro_definitions(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.all().filter_map(|keyword| Some((keyword, self.macro_defined(keyword)?)))
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.macro_definitions().any(|(_, defined)| defined == name)
    }

    pub fn is_exported(&self, definition: usize) -> bool {
        self.attribute(definition, "macro_export").is_some()
    }

    /// Whether the bare calls in an exported macro mean its own crate's macros, and not its caller's.
    pub fn has_local_inner_macros(&self, definition: usize) -> bool {
        let hash = self.attribute(definition, "macro_export");
        hash.is_some_and(|hash| self.reads(hash + 3, &["(", "local_inner_macros"]))
    }

    /// The `macro_rules` of the innermost definition around a token.
    pub fn enclosing_macro(&self, token: usize) -> Option<usize> {
        let mut keywords = self.parents(token).filter_map(|open| open.checked_sub(3));
        keywords.find(|&keyword| self.macro_defined(keyword).is_some())
    }

    /// Whether a word is a macro's variable, as in `$name`. `$crate` is none.
    pub fn is_fragment(&self, word: usize) -> bool {
        self.previous(word) == "$" && self.at(word) != "crate"
    }

    /// Whether a word is the last in `$module::word`.
    pub fn follows_fragment(&self, word: usize) -> bool {
        self.previous(word) == "::"
            && word.checked_sub(2).is_some_and(|module| self.is_fragment(module))
    }

    pub fn has_fragments(&self, mut tokens: Range<usize>) -> bool {
        tokens.any(|token| self.at(token) == "$")
    }
}
