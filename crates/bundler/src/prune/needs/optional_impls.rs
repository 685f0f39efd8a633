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

use super::subjects::Subjects;
use crate::prune::code::Code;
use crate::prune::keep::Keep;
use crate::prune::pieces::{PieceId, Role};
use crate::syntax::{Kind, Source};

/// The type that an impl is for, as far as its first token tells.
#[derive(Clone, Copy, PartialEq)]
enum SelfType<'a> {
    Integer,
    Tuple,
    Reference,
    Str,
    ArrayOrSlice,
    Vec,
    String,
    /// Any other, such as `f64`, with its first token.
    Other(&'a str),
}

impl<'a> SelfType<'a> {
    fn starting_with(token: &'a str) -> Self {
        match token {
            "i8" | "i16" | "i32" | "i64" | "i128" | "isize" => SelfType::Integer,
            "u8" | "u16" | "u32" | "u64" | "u128" | "usize" => SelfType::Integer,
            "(" => SelfType::Tuple,
            "&" => SelfType::Reference,
            "str" => SelfType::Str,
            "[" => SelfType::ArrayOrSlice,
            "Vec" => SelfType::Vec,
            "String" => SelfType::String,
            other => SelfType::Other(other),
        }
    }

    /// Whether a token is a sign that the code has values of this type.
    fn is_suggested_by(self, source: &Source, token: usize, keep: Keep) -> bool {
        let text = source.at(token);
        let is_string_literal = source.is(token, Kind::Literal) && text.ends_with('"');
        match self {
            SelfType::Integer => true,
            SelfType::Tuple => opens_tuple(source, token),
            // Nearly every solution has `&mut Scanner`.
            SelfType::Reference if keep == Keep::Least && source.next(token) == "mut" => false,
            SelfType::Reference => text == "&" || is_string_literal,
            SelfType::Str => text == "str" || is_string_literal,
            SelfType::ArrayOrSlice => matches!(text, "[" | "Vec" | "vec"),
            SelfType::Vec => matches!(text, "Vec" | "vec"),
            SelfType::String => matches!(text, "String" | "format" | "to_string"),
            SelfType::Other(name) => text == name,
        }
    }
}

/// Whether the trait impl `id` is optional, and for a standard type of which the crates that use its
/// library show no sign. `keyword` is its token `impl`.
pub fn seems_unused(code: &Code, subjects: &Subjects, id: PieceId, keyword: usize) -> bool {
    let library = code.pieces[id].krate;
    if !code.crates[library].is_io_util {
        return false;
    }
    let source = &code.sources[library];
    let header = source.impl_header(keyword);
    // In a trait impl, `target` starts at the word `for`.
    let after_for = header.target.start + 1;
    let self_type = SelfType::starting_with(source.at(after_for));
    if self_type == SelfType::Integer || subjects.is_bundled_type(code.module_around(id), after_for)
    {
        return false;
    }

    // An impl that takes no `self` makes values, and the cast `count as f64` needs none to be made.
    let takes_values = code.pieces[id].tokens.clone().any(|token| source.at(token) == "self");
    // Tuples are everywhere. For `impl Readable for (A, B)`, a tuple counts only on a line that calls
    // a method such as `fn read<T: Readable>`: `let (a, b) = input.read()?;`.
    let calls = methods_that_mention(code, library, source.at(header.trait_.start));
    let is_sign = |user: &Source, token: usize| {
        self_type.is_suggested_by(user, token, subjects.keep)
            && (takes_values || user.previous(token) != "as")
            && (self_type != SelfType::Tuple
                || calls.iter().any(|call| user.line_of(token).contains(call)))
    };
    let users =
        (0..code.crates.len()).filter(|&user| user != library && code.depends_on(user, library));
    !users.map(|user| &code.sources[user]).any(|user| user.all().any(|token| is_sign(user, token)))
}

/// Whether the impl at `keyword` is io-util's, and serves only a solution that makes, prints or converts an error.
pub fn concerns_errors(code: &Code, id: PieceId, keyword: usize) -> bool {
    let library = code.pieces[id].krate;
    let source = &code.sources[library];
    let mut header = (keyword..source.all().end).take_while(|&token| source.at(token) != "{");
    code.crates[library].is_io_util && header.any(|token| source.at(token) == "Error")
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
