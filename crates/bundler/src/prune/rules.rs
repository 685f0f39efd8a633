//! Applies the rules of a `macro_rules!` to a call. It has no hygiene: it serves to see names.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

/// The operators that are one `tt`, though they come as several characters.
const OPERATORS: &str =
    "<<= >>= ..= ... += -= *= /= %= ^= &= |= << >> == != <= >= && || :: -> => ..";

/// A part of a rule's pattern or of its body.
enum Part {
    Token(TokenTree),
    Group(Delimiter, Vec<Part>),
    /// With its kind, in a pattern.
    Fragment(String, String),
    Repeat {
        parts: Vec<Part>,
        separator: Vec<TokenTree>,
        at_most_once: bool,
    },
}

enum Value {
    One(TokenStream),
    /// For a name within a repetition.
    Many(Vec<Value>),
}

type Values = HashMap<String, Value>;

/// What the first rule that fits makes of these arguments. `home` is the word for `$crate`.
pub fn apply(rules: TokenStream, arguments: &TokenStream, home: &Ident) -> Option<TokenStream> {
    let groups = rules.into_iter().filter_map(|tree| match tree {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    Vec::from_iter(groups).chunks_exact(2).find_map(|rule| {
        let mut values =
            Values::from([("crate".into(), Value::One(TokenTree::from(home.clone()).into()))]);
        let pattern = parts(rule[0].clone(), true)?;
        (|input: ParseStream| take(&pattern, input, &mut values)).parse2(arguments.clone()).ok()?;
        Some(parts(rule[1].clone(), false).and_then(|body| fill(&body, &values, &[])))
    })?
}

fn is(tree: &TokenTree, among: &str) -> bool {
    matches!(tree, TokenTree::Punct(it) if among.contains(it.as_char()))
}

fn group(delimiter: Delimiter, tokens: TokenStream) -> TokenStream {
    TokenTree::from(Group::new(delimiter, tokens)).into()
}

fn parts(tokens: TokenStream, is_pattern: bool) -> Option<Vec<Part>> {
    let (mut trees, mut found) = (tokens.into_iter().peekable(), Vec::new());
    while let Some(tree) = trees.next() {
        found.push(match tree {
            TokenTree::Group(group) => {
                Part::Group(group.delimiter(), parts(group.stream(), is_pattern)?)
            }
            tree if !is(&tree, "$") => Part::Token(tree),
            _ => match trees.next()? {
                TokenTree::Group(group) => {
                    let separator =
                        Vec::from_iter(std::iter::from_fn(|| trees.next_if(|it| !is(it, "*+?"))));
                    Part::Repeat {
                        parts: parts(group.stream(), is_pattern)?,
                        separator,
                        at_most_once: is(&trees.next()?, "?"),
                    }
                }
                name if is_pattern => Part::Fragment(name.to_string(), trees.nth(1)?.to_string()),
                name => Part::Fragment(name.to_string(), String::new()),
            },
        });
    }
    Some(found)
}

fn names<'a>(parts: &'a [Part]) -> Vec<&'a str> {
    let of = |part: &'a Part| match part {
        Part::Fragment(name, _) => vec![name.as_str()],
        Part::Group(_, parts) | Part::Repeat { parts, .. } => names(parts),
        Part::Token(_) => Vec::new(),
    };
    parts.iter().flat_map(of).collect()
}

fn expect(input: ParseStream, token: &TokenTree) -> syn::Result<()> {
    let same = input.parse::<TokenTree>()?.to_string() == token.to_string();
    if same { Ok(()) } else { Err(input.error("another token")) }
}

/// Matches a pattern. Like the compiler, it never goes back into a repetition.
fn take(pattern: &[Part], input: ParseStream, values: &mut Values) -> syn::Result<()> {
    for part in pattern {
        match part {
            Part::Token(token) => expect(input, token)?,
            Part::Group(delimiter, inner) => match input.parse()? {
                TokenTree::Group(group) if group.delimiter() == *delimiter => {
                    (|input: ParseStream| take(inner, input, values)).parse2(group.stream())?;
                }
                _ => return Err(input.error("another bracket")),
            },
            Part::Fragment(name, kind) => {
                _ = values.insert(name.clone(), Value::One(fragment(input, kind)?))
            }
            Part::Repeat { parts, separator, at_most_once } => {
                let mut rounds: Vec<Values> = Vec::new();
                while !input.is_empty() && (rounds.is_empty() || !at_most_once) {
                    let (ahead, mut round) = (input.fork(), Values::new());
                    let parted =
                        rounds.is_empty() || separator.iter().all(|it| expect(&ahead, it).is_ok());
                    if !parted
                        || take(parts, &ahead, &mut round).is_err()
                        || ahead.cursor() == input.cursor()
                    {
                        break;
                    }
                    input.advance_to(&ahead);
                    rounds.push(round);
                }
                for name in names(parts) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(name));
                    values.insert(name.into(), Value::Many(each.collect()));
                }
            }
        }
    }
    Ok(())
}

fn fragment(input: ParseStream, kind: &str) -> syn::Result<TokenStream> {
    let mut cursor = input.cursor();
    match kind {
        "ident" => input.call(Ident::parse_any).map(drop),
        "ty" => input.parse::<syn::Type>().map(drop),
        "path" => input.parse::<syn::Path>().map(drop),
        "expr" | "expr_2021" => input.parse::<syn::Expr>().map(drop),
        "block" => input.parse::<syn::Block>().map(drop),
        "item" => input.parse::<syn::Item>().map(drop),
        "literal" => input.parse::<syn::Lit>().map(drop),
        "lifetime" => input.parse::<syn::Lifetime>().map(drop),
        "meta" => input.parse::<syn::Meta>().map(drop),
        "vis" => input.parse::<syn::Visibility>().map(drop),
        "pat" | "pat_param" => input.call(syn::Pat::parse_single).map(drop),
        "stmt" => input.parse::<syn::Expr>().map(drop),
        _ => token_tree(input),
    }?;
    let mut tokens = TokenStream::new();
    while let Some((tree, next)) = cursor.token_tree().filter(|_| cursor != input.cursor()) {
        tokens.extend([tree]);
        cursor = next;
    }
    let is_compound = kind.starts_with("expr") && tokens.clone().into_iter().count() > 1;
    Ok(match kind {
        "ty" => group(Delimiter::None, tokens),
        _ if is_compound => group(Delimiter::Parenthesis, tokens),
        _ => tokens,
    })
}

/// Only a type is kept in a group without brackets.
fn is_type(given: &TokenStream) -> bool {
    let first = given.clone().into_iter().next();
    matches!(first, Some(TokenTree::Group(it)) if it.delimiter() == Delimiter::None)
}

fn token_tree(input: ParseStream) -> syn::Result<()> {
    let (mut cursor, mut symbols) = (input.cursor(), String::new());
    while let Some((symbol, next)) = cursor.punct() {
        symbols.push(symbol.as_char());
        cursor =
            if symbol.spacing() == Spacing::Joint { next } else { syn::buffer::Cursor::empty() };
    }
    let operator = OPERATORS.split(' ').find(|operator| symbols.starts_with(operator));
    let length = if input.peek(syn::Lifetime) { 2 } else { operator.map_or(1, str::len) };
    (0..length).try_for_each(|_| input.parse::<TokenTree>().map(drop))
}

/// `rounds` says which round of each repetition around these parts is being written.
fn fill(body: &[Part], values: &Values, rounds: &[usize]) -> Option<TokenStream> {
    let value = |name: &str| {
        rounds.iter().try_fold(values.get(name)?, |value, &round| match value {
            Value::Many(each) => each.get(round),
            one => Some(one),
        })
    };
    let mut tokens = TokenStream::new();
    for (index, part) in body.iter().enumerate() {
        let before_less = matches!(body.get(index + 1), Some(Part::Token(next)) if is(next, "<"));
        match part {
            Part::Token(token) => tokens.extend([token.clone()]),
            Part::Group(delimiter, inner) => {
                tokens.extend(group(*delimiter, fill(inner, values, rounds)?));
            }
            Part::Fragment(name, _) => match value(name)? {
                // As text, `1 as u8 << n` would open a list of type arguments.
                Value::One(given) if before_less && is_type(given) => {
                    tokens.extend(group(Delimiter::Parenthesis, given.clone()));
                }
                Value::One(given) => tokens.extend(given.clone()),
                Value::Many(_) => return None,
            },
            Part::Repeat { parts, separator, .. } => {
                let count = names(parts).into_iter().find_map(|name| match value(name)? {
                    Value::Many(each) => Some(each.len()),
                    Value::One(_) => None,
                });
                for round in 0..count? {
                    tokens.extend(separator.iter().filter(|_| round > 0).cloned());
                    tokens.extend(fill(parts, values, &[rounds, &[round]].concat())?);
                }
            }
        }
    }
    Some(tokens)
}
