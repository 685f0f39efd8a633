//! Writes after each macro call among a library's items what that call makes, so that the search
//! can see whether any of it is needed. A call that cannot be expanded here simply stays.

use super::rules;
use crate::input::{Crate, SOLUTION};
use crate::syntax::{Edits, Source};
use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::{Ident, Span};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{Item, ItemMacro};

/// The compiler's own limit on macros within macros.
const DEPTH: usize = 128;
/// A call that makes more than this many bytes is slower to search than it could be worth.
const LONGEST: usize = 200_000;

pub struct Expanded {
    pub text: String,
    /// The bytes that were added.
    pub additions: Vec<Range<usize>>,
}

pub fn expand(crates: &[Crate], texts: &[String]) -> Result<Vec<Expanded>> {
    let parse = |(krate, text): (&Crate, &String)| {
        Source::new(text)?.parse().with_context(|| format!("in {}", krate.name))
    };
    let files: Vec<_> = crates.iter().zip(texts).map(parse).try_collect()?;
    let macros = files.iter().map(|file| macro_items(&file.items)).collect_vec();
    let expand = |(krate, text): (usize, &String)| {
        let (mut edits, mut additions, mut added) = (Edits::default(), Vec::new(), 0);
        for call in macros[krate].iter().filter(|item| item.ident.is_none() && krate != SOLUTION) {
            let end = call.span().byte_range().end;
            let expander = Expander { crates, macros: &macros, krate, place: end };
            if let Some(made) = expander.items(call, 0).map(|made| format!(" {made}")) {
                additions.push(end + added..end + added + made.len());
                added += made.len();
                edits.replace(end..end, made);
            }
        }
        Expanded { text: edits.apply(text), additions }
    };
    Ok(texts.iter().enumerate().map(expand).collect())
}

/// The definitions and calls of macros among these items and in their modules, in order.
fn macro_items<'a>(items: &'a [Item]) -> Vec<&'a ItemMacro> {
    let within = |item: &'a Item| match item {
        Item::Macro(item) => vec![item],
        Item::Mod(module) => {
            module.content.as_ref().map_or(Vec::new(), |(_, items)| macro_items(items))
        }
        _ => Vec::new(),
    };
    items.iter().flat_map(within).collect()
}

struct Expander<'a> {
    crates: &'a [Crate],
    macros: &'a [Vec<&'a ItemMacro>],
    /// The crate of the call, and where in its text the call ends.
    krate: usize,
    place: usize,
}

impl Expander<'_> {
    /// The text of the items that a call makes, with the calls among those expanded in turn.
    fn items(&self, call: &ItemMacro, depth: usize) -> Option<String> {
        let Some((definition, home)) = self.definition(&call.mac.path).filter(|_| depth < DEPTH)
        else {
            return self.thread_locals(call);
        };
        let home = Ident::new(home, Span::call_site());
        let text =
            rules::apply(definition.mac.tokens.clone(), &call.mac.tokens, &home)?.to_string();
        let mut edits = Edits::default();
        for inner in macro_items(&syn::parse_file(&text).ok()?.items) {
            let made = self.items(Some(inner).filter(|inner| inner.ident.is_none())?, depth + 1)?;
            edits.replace(inner.span().byte_range(), made);
        }
        Some(edits.apply(&text)).filter(|text| text.len() <= LONGEST)
    }

    /// To the search, std's `thread_local!` makes the statics that it is given.
    fn thread_locals(&self, call: &ItemMacro) -> Option<String> {
        let is_it = |name: &Ident| name == "thread_local";
        let is_std = is_it(&call.mac.path.segments.last()?.ident)
            && !self.macros.iter().flatten().any(|item| item.ident.as_ref().is_some_and(is_it));
        let statics = format!("{};", call.mac.tokens.to_string().trim_end_matches([';', ' ']));
        (is_std && syn::parse_file(&statics).is_ok()).then_some(statics)
    }

    /// The macro that a path means, and the word for its crate. Of several of one name, a call means
    /// the latest before it, unless a condition or a path might choose another.
    fn definition(&self, path: &syn::Path) -> Option<(&ItemMacro, &str)> {
        let name = &path.segments.last()?.ident;
        let named = |krate: usize| {
            self.macros[krate].iter().copied().filter(move |it| it.ident.as_ref() == Some(name))
        };
        let has =
            |item: &ItemMacro, attribute| item.attrs.iter().any(|it| it.path().is_ident(attribute));
        let dependencies = self.crates[self.krate].dependencies.iter();
        let imported = dependencies.flat_map(|(alias, &krate)| {
            named(krate)
                .filter(move |it| has(it, "macro_export"))
                .map(move |it| (it, alias.as_str()))
        });
        let all = named(self.krate).map(|own| (own, "crate")).chain(imported).collect_vec();
        if let [only] = all[..] {
            return Some(only);
        }
        let is_plain = path.segments.len() == 1
            && all.iter().all(|(it, _)| !has(it, "cfg") && !has(it, "macro_export"));
        let latest = all.into_iter().rfind(|(it, _)| it.span().byte_range().end < self.place)?;
        is_plain.then_some(latest)
    }
}
