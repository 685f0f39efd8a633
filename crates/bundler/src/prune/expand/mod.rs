//! Writes after each macro call among a library's items what that call makes, so that the search can
//! see whether any of it is needed.
//!
//! ```text
//! macro_rules! unit { ($name:ident) => { pub struct $name; } }
//!
//! unit!(Metres);     ->     unit!(Metres); pub struct Metres ;
//! ```
//!
//! The added text serves only to show names, so it has no hygiene, and `sweep` removes it again. A
//! call that cannot be expanded gets no text, and then stays in the bundle. Calls within functions
//! are left alone, since no other piece can name what they make.
//!
//! This file finds the calls and their definitions. `rules` parses a definition, `matching` fits a
//! call's arguments to a rule's pattern, and `transcribe` writes out that rule's body.

mod matching;
mod rules;
mod transcribe;

use crate::input::{Crate, SOLUTION};
use crate::syntax::{Edits, Source};
use anyhow::{Context, Result};
use itertools::Itertools;
use matching::Capture;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use rules::Side;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{Item, ItemMacro, ItemMod};

/// The compiler's own limit on macros within macros.
const MAX_DEPTH: usize = 128;
/// A longer expansion is slower to search than it could be worth.
const MAX_EXPANSION_BYTES: usize = 200_000;

pub struct Expanded {
    pub text: String,
    /// The bytes of `text` that were added, one range for each call.
    pub expansions: Vec<Range<usize>>,
}

/// The text of each crate, with the expansions written in.
pub fn expand(crates: &[Crate], texts: &[String]) -> Result<Vec<Expanded>> {
    let parse = |(krate, text): (&Crate, &String)| {
        Source::new(text)?.parse().with_context(|| format!("in {}", krate.name))
    };
    let files: Vec<_> = crates.iter().zip(texts).map(parse).try_collect()?;
    let macros = files.iter().map(|file| macro_items(&file.items)).collect_vec();
    let texts = texts.iter().enumerate();
    Ok(texts.map(|(krate, text)| expand_crate(crates, &macros, krate, text)).collect())
}

fn expand_crate(
    crates: &[Crate],
    macros: &[Vec<&ItemMacro>],
    krate: usize,
    text: &str,
) -> Expanded {
    if krate == SOLUTION {
        return Expanded { text: text.into(), expansions: Vec::new() };
    }
    let mut edits = Edits::default();
    let mut expansions = Vec::new();
    let mut bytes_added = 0;
    for call in macros[krate].iter().filter(|item| !is_definition(item)) {
        let call_end = call.span().byte_range().end;
        let expander = Expander { crates, macros, krate, call_end };
        let Some(items) = expander.expand_call(call, 0) else { continue };
        let expansion = format!(" {items}");
        let start = call_end + bytes_added;
        expansions.push(start..start + expansion.len());
        bytes_added += expansion.len();
        edits.replace(call_end..call_end, expansion);
    }
    Expanded { text: edits.apply(text), expansions }
}

/// The definitions and calls of macros among these items and in their modules, in order.
fn macro_items(items: &[Item]) -> Vec<&ItemMacro> {
    let mut found = Vec::new();
    for item in items {
        match item {
            Item::Macro(item) => found.push(item),
            Item::Mod(ItemMod { content: Some((_, items)), .. }) => {
                found.extend(macro_items(items))
            }
            _ => {}
        }
    }
    found
}

fn is_definition(item: &ItemMacro) -> bool {
    item.ident.is_some()
}

fn defines(item: &ItemMacro, name: &Ident) -> bool {
    item.ident.as_ref() == Some(name)
}

pub fn has_attribute(item: &ItemMacro, name: &str) -> bool {
    item.attrs.iter().any(|attribute| attribute.path().is_ident(name))
}

/// Expands one call of a crate's text, and the calls that it makes in turn.
struct Expander<'a> {
    crates: &'a [Crate],
    /// The macro definitions and calls of each crate.
    macros: &'a [Vec<&'a ItemMacro>],
    /// The crate of the outermost call, and the byte of its text at which that call ends.
    krate: usize,
    call_end: usize,
}

#[derive(Clone, Copy)]
struct Definition<'a> {
    item: &'a ItemMacro,
    /// What its `$crate` becomes: `crate`, or the caller's name for the crate that defines it.
    home: &'a str,
}

impl Expander<'_> {
    /// The text of the items that a call makes.
    fn expand_call(&self, call: &ItemMacro, depth: usize) -> Option<String> {
        let text = match self.definition(&call.mac.path) {
            Some(definition) if depth < MAX_DEPTH => {
                definition.apply(&call.mac.tokens)?.to_string()
            }
            _ => return self.statics_of_thread_local(call),
        };
        let mut edits = Edits::default();
        for inner in macro_items(&syn::parse_file(&text).ok()?.items) {
            // A macro that defines macros is not followed.
            if is_definition(inner) {
                return None;
            }
            edits.replace(inner.span().byte_range(), self.expand_call(inner, depth + 1)?);
        }
        let text = edits.apply(&text);
        (text.len() <= MAX_EXPANSION_BYTES).then_some(text)
    }

    /// To the search, std's `thread_local!(static A: u8 = 0);` makes `static A: u8 = 0;`.
    fn statics_of_thread_local(&self, call: &ItemMacro) -> Option<String> {
        let name = &call.mac.path.segments.last()?.ident;
        if name != "thread_local" || self.macros.iter().flatten().any(|item| defines(item, name)) {
            return None;
        }
        let statics = format!("{};", call.mac.tokens.to_string().trim_end_matches([';', ' ']));
        syn::parse_file(&statics).is_ok().then_some(statics)
    }

    /// The macro that a path surely means. Of several `m`, a call `m!()` means the latest before it.
    /// There is no answer if a `cfg`, an export or a path such as `a::m!()` might choose another.
    fn definition(&self, path: &syn::Path) -> Option<Definition<'_>> {
        let candidates = self.definitions_named(&path.segments.last()?.ident);
        if let [only] = candidates[..] {
            return Some(only);
        }
        let may_be_chosen_otherwise = |candidate: &Definition| {
            has_attribute(candidate.item, "cfg") || has_attribute(candidate.item, "macro_export")
        };
        if path.segments.len() > 1 || candidates.iter().any(may_be_chosen_otherwise) {
            return None;
        }
        candidates
            .into_iter()
            .rfind(|candidate| candidate.item.span().byte_range().end < self.call_end)
    }

    /// The calling crate's own macros of this name, and those that its dependencies export.
    fn definitions_named(&self, name: &Ident) -> Vec<Definition<'_>> {
        let named_in = |krate: usize| self.macros[krate].iter().filter(|item| defines(item, name));
        let mut found =
            named_in(self.krate).map(|item| Definition { item, home: "crate" }).collect_vec();
        for (alias, &dependency) in &self.crates[self.krate].dependencies {
            let exported = named_in(dependency).filter(|item| has_attribute(item, "macro_export"));
            found.extend(exported.map(|item| Definition { item, home: alias }));
        }
        found
    }
}

impl Definition<'_> {
    /// What the first rule that fits makes of these arguments.
    fn apply(&self, arguments: &TokenStream) -> Option<TokenStream> {
        let (body, mut captures) =
            rules::split(self.item.mac.tokens.clone()).find_map(|(pattern, body)| {
                Some((body, matching::captures(&rules::parse(pattern, Side::Pattern)?, arguments)?))
            })?;
        let home = TokenTree::from(Ident::new(self.home, Span::call_site()));
        captures.insert("crate".into(), Capture::One(home.into()));
        transcribe::transcribe(&rules::parse(body, Side::Body)?, &captures)
    }
}
