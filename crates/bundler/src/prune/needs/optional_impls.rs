//! Guesses which of a library's impls for standard types are unused, for `Keep::Likely`.
//!
//! ```text
//! let x: f64 = input.read()?;     // The solution shows a sign of `f64`, and none of `char`.
//!
//! impl Readable for f64 {}        // Stays.
//! impl Readable for char {}       // Goes.
//! impl Readable for u8 {}         // Stays: any integer literal may be a `u8`.
//! ```
//!
//! Only io-util is treated so. There a wrong guess cannot change
//! what the program does: the bundle fails to compile, and the next attempt keeps these impls.

use super::Rules;
use crate::prune::code::Code;
use crate::prune::keep::Keep;
use crate::prune::pieces::{Header, PieceId, Role};
use crate::syntax::{Kind, Source};

const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

impl Rules<'_> {
    /// Whether the impl `id`, which has this header, is left out on a guess.
    pub fn seems_unused(&self, id: PieceId, header: &Header) -> bool {
        let library = self.code.pieces[id].krate;
        if !self.keep.guesses() || !self.code.crates[library].is_io_util {
            return false;
        }
        // Such an impl serves only a solution that makes, prints or converts an error.
        let mut words = header.trait_.clone().chain(header.target.clone());
        let concerns_errors = words.any(|word| self.code.sources[library].at(word) == "Error");
        self.keep == Keep::Least && concerns_errors
            || !header.trait_.is_empty() && self.is_for_an_absent_type(id, header)
    }

    /// Whether a trait impl is for a standard type of which the crates that use its library show no sign.
    fn is_for_an_absent_type(&self, id: PieceId, header: &Header) -> bool {
        let code = self.code;
        let library = code.pieces[id].krate;
        let source = &code.sources[library];
        let self_type = source.at(header.target.start);
        if INTEGERS.contains(&self_type)
            || self.is_bundled_type(code.module_around(id), header.target.start)
        {
            return false;
        }

        // An impl that takes no `self` makes values, and the cast `count as f64` needs none to be made.
        let takes_values = code.pieces[id].tokens.clone().any(|token| source.at(token) == "self");
        // Tuples are everywhere. For `impl Readable for (A, B)`, a tuple counts only on a line that calls
        // a method such as `fn read<T: Readable>`: `let (a, b) = input.read()?;`.
        let calls = methods_that_mention(code, library, source.at(header.trait_.start));
        let is_sign = |user: &Source, token: usize| {
            self.suggests(user, token, self_type)
                && (takes_values || user.previous(token) != "as")
                && (self_type != "(" || calls.iter().any(|call| user.line_of(token).contains(call)))
        };
        let users = (0..code.crates.len())
            .filter(|&user| user != library && code.depends_on(user, library));
        !users
            .map(|user| &code.sources[user])
            .any(|user| user.all().any(|token| is_sign(user, token)))
    }

    /// Whether a token is a sign that the code has values of a type, which is given by its first token.
    fn suggests(&self, source: &Source, token: usize, type_: &str) -> bool {
        let text = source.at(token);
        let is_string_literal = source.is(token, Kind::Literal) && text.ends_with('"');
        match type_ {
            "(" => opens_tuple(source, token),
            // Nearly every solution has `&mut Scanner`.
            "&" if self.keep == Keep::Least && source.next(token) == "mut" => false,
            "&" | "str" => text == type_ || is_string_literal,
            "[" => matches!(text, "[" | "Vec" | "vec"),
            "Vec" => matches!(text, "Vec" | "vec"),
            "String" => matches!(text, "String" | "format" | "to_string"),
            _ => text == type_,
        }
    }
}

/// The methods of a crate whose text has this word, each written as `.name`.
fn methods_that_mention(code: &Code, krate: usize, word: &str) -> Vec<String> {
    let source = &code.sources[krate];
    code.pieces
        .iter()
        .filter(|piece| piece.krate == krate && matches!(piece.role, Role::Member(_)))
        .filter(|piece| piece.tokens.clone().any(|token| source.at(token) == word))
        .filter_map(|piece| Some(format!(".{}", piece.name.as_ref()?)))
        .collect()
}

/// The bracket of `(a, b)` does. Those of `(a)`, `f(a, b)`, `m!(a, b)` and `f::<T>(a, b)` do not.
fn opens_tuple(source: &Source, token: usize) -> bool {
    let is_call =
        || source.is_name(token.wrapping_sub(1)) || matches!(source.previous(token), "!" | ">");
    source.at(token) == "(" && !is_call() && source.arguments(token).count() > 1
}
