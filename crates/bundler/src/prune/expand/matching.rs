//! Fits the arguments of a macro call to a rule's pattern, and notes what each variable has captured.
//!
//! ```text
//! pattern      $name:ident, $($value:expr),+
//! arguments    Wrap, 1 + 2, 3
//! captures     name: One(Wrap), value: Many([One((1 + 2)), One(3)])
//! ```

use super::rules::{self, Part};
use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

/// The operators that are one `tt`, though they come as several symbols. The longer ones are first.
const OPERATORS: &str =
    "<<= >>= ..= ... += -= *= /= %= ^= &= |= << >> == != <= >= && || :: -> => ..";

pub enum Capture {
    One(TokenStream),
    /// A variable within a repetition captures once in each round.
    Many(Vec<Capture>),
}

/// The capture of each variable, by its name.
pub type Captures = HashMap<String, Capture>;

/// `None` unless the pattern matches all of the arguments.
pub fn captures(pattern: &[Part], arguments: &TokenStream) -> Option<Captures> {
    let mut captures = Captures::new();
    match_all(pattern, arguments.clone(), &mut captures).ok()?;
    Some(captures)
}

fn match_all(pattern: &[Part], tokens: TokenStream, captures: &mut Captures) -> syn::Result<()> {
    let parser = |input: ParseStream| match_start(pattern, input, captures);
    parser.parse2(tokens)
}

/// Matches the start of the input, and moves past it.
fn match_start(pattern: &[Part], input: ParseStream, captures: &mut Captures) -> syn::Result<()> {
    for part in pattern {
        match part {
            Part::Token(token) => match_token(token, input)?,
            Part::Group(delimiter, inner) => match input.parse()? {
                TokenTree::Group(group) if group.delimiter() == *delimiter => {
                    match_all(inner, group.stream(), captures)?;
                }
                _ => return Err(input.error("another bracket")),
            },
            Part::Variable { name, kind } => {
                captures.insert(name.clone(), Capture::One(match_fragment(kind, input)?));
            }
            Part::Repetition { parts, separator, at_most_once } => {
                let mut rounds = match_rounds(parts, separator, *at_most_once, input);
                for name in rules::variables(parts) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(name));
                    captures.insert(name.into(), Capture::Many(each.collect()));
                }
            }
        }
    }
    Ok(())
}

fn match_token(token: &TokenTree, input: ParseStream) -> syn::Result<()> {
    let is_same = input.parse::<TokenTree>()?.to_string() == token.to_string();
    if is_same { Ok(()) } else { Err(input.error("another token")) }
}

/// Takes as many rounds of a repetition as match. Like the compiler, it never gives one back.
fn match_rounds(
    parts: &[Part],
    separator: &[TokenTree],
    at_most_once: bool,
    input: ParseStream,
) -> Vec<Captures> {
    let mut rounds = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        if !rounds.is_empty() && separator.iter().any(|token| match_token(token, &ahead).is_err()) {
            break;
        }
        let mut round = Captures::new();
        // A round that takes no token would repeat for ever.
        if match_start(parts, &ahead, &mut round).is_err() || ahead.cursor() == input.cursor() {
            break;
        }
        input.advance_to(&ahead);
        rounds.push(round);
        if at_most_once {
            break;
        }
    }
    rounds
}

fn match_fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    let mut cursor = input.cursor();
    skip_fragment(kind, input)?;
    let mut trees = Vec::new();
    while cursor != input.cursor()
        && let Some((tree, next)) = cursor.token_tree()
    {
        trees.push(tree);
        cursor = next;
    }
    let is_compound = trees.len() > 1;
    let tokens = TokenStream::from_iter(trees);
    Ok(match kind {
        // With `1 + 2` for `$x`, `$x * 3` means `(1 + 2) * 3`.
        "expr" | "expr_2021" if is_compound => group(Delimiter::Parenthesis, tokens),
        // The invisible brackets are how `is_type` knows it again.
        "ty" => group(Delimiter::None, tokens),
        _ => tokens,
    })
}

/// Moves past one fragment, or fails if the input starts with none. A `stmt` matches only if it is an
/// expression, so a `let` does not.
fn skip_fragment(kind: &str, input: ParseStream) -> syn::Result<()> {
    match kind {
        "block" => input.parse::<syn::Block>().map(drop),
        "expr" | "expr_2021" | "stmt" => input.parse::<syn::Expr>().map(drop),
        "ident" => input.call(Ident::parse_any).map(drop),
        "item" => input.parse::<syn::Item>().map(drop),
        "lifetime" => input.parse::<syn::Lifetime>().map(drop),
        "literal" => input.parse::<syn::Lit>().map(drop),
        "meta" => input.parse::<syn::Meta>().map(drop),
        "path" => input.parse::<syn::Path>().map(drop),
        "pat" | "pat_param" => input.call(syn::Pat::parse_single).map(drop),
        "ty" => input.parse::<syn::Type>().map(drop),
        "vis" => input.parse::<syn::Visibility>().map(drop),
        // An unknown kind is taken for `tt`.
        _ => skip_token_tree(input),
    }
}

/// To the compiler `'a` and `<<=` are one `tt` each. Here they come as two and three trees.
fn skip_token_tree(input: ParseStream) -> syn::Result<()> {
    let mut cursor = input.cursor();
    let mut symbols = String::new();
    while let Some((symbol, next)) = cursor.punct() {
        symbols.push(symbol.as_char());
        if symbol.spacing() == Spacing::Alone {
            break;
        }
        cursor = next;
    }
    let operator = OPERATORS.split(' ').find(|operator| symbols.starts_with(operator));
    let length = if input.peek(syn::Lifetime) { 2 } else { operator.map_or(1, str::len) };
    (0..length).try_for_each(|_| input.parse::<TokenTree>().map(drop))
}

/// Whether these tokens were captured by a `$name:ty`.
pub fn is_type(captured: &TokenStream) -> bool {
    let first = captured.clone().into_iter().next();
    matches!(first, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None)
}

pub fn group(delimiter: Delimiter, tokens: TokenStream) -> TokenStream {
    TokenTree::from(Group::new(delimiter, tokens)).into()
}
