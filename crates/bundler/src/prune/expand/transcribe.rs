//! Writes out a rule's body, with each variable replaced by what it has captured.
//!
//! ```text
//! body        $(impl Zero for $t {})*
//! captures    t: Many([One(u8), One(i64)])
//! result      impl Zero for u8 {} impl Zero for i64 {}
//! ```

use super::matching::{Capture, Captures, group, is_type};
use super::rules::{self, Part, is_symbol};
use proc_macro2::{Delimiter, TokenStream};

/// `None` if the body's variables and repetitions do not fit the captures.
pub fn transcribe(body: &[Part], captures: &Captures) -> Option<TokenStream> {
    write_parts(body, captures, &[])
}

/// `rounds` says which round of each repetition around these parts is being written, outermost first.
fn write_parts(parts: &[Part], captures: &Captures, rounds: &[usize]) -> Option<TokenStream> {
    let mut tokens = TokenStream::new();
    for (index, part) in parts.iter().enumerate() {
        match part {
            Part::Token(token) => tokens.extend([token.clone()]),
            Part::Group(delimiter, inner) => {
                tokens.extend(group(*delimiter, write_parts(inner, captures, rounds)?));
            }
            Part::Variable { name, .. } => {
                let Capture::One(captured) = capture_in_round(captures, name, rounds)? else {
                    return None;
                };
                // As text, `1 as u8 << n` would open a list of type arguments. `1 as (u8) << n` does not.
                let is_before_less_than = matches!(parts.get(index + 1), Some(Part::Token(next)) if is_symbol(next, &['<']));
                if is_before_less_than && is_type(captured) {
                    tokens.extend(group(Delimiter::Parenthesis, captured.clone()));
                } else {
                    tokens.extend(captured.clone());
                }
            }
            Part::Repetition { parts: repeated, separator, .. } => {
                for round in 0..count_rounds(repeated, captures, rounds)? {
                    if round > 0 {
                        tokens.extend(separator.iter().cloned());
                    }
                    tokens.extend(write_parts(repeated, captures, &[rounds, &[round]].concat())?);
                }
            }
        }
    }
    Some(tokens)
}

/// A repetition has as many rounds as its first repeating variable has captures.
fn count_rounds(repeated: &[Part], captures: &Captures, rounds: &[usize]) -> Option<usize> {
    rules::variables(repeated).into_iter().find_map(|name| {
        match capture_in_round(captures, name, rounds)? {
            Capture::Many(each) => Some(each.len()),
            Capture::One(_) => None,
        }
    })
}

/// A variable that was captured outside a repetition is the same in all its rounds.
fn capture_in_round<'a>(
    captures: &'a Captures,
    name: &str,
    rounds: &[usize],
) -> Option<&'a Capture> {
    rounds.iter().try_fold(captures.get(name)?, |capture, &round| match capture {
        Capture::Many(each) => each.get(round),
        Capture::One(_) => Some(capture),
    })
}
