//! Settles the part of each `cfg` condition that Cargo decides, and drops tests and whatever else is
//! switched off. The platform is the judge's to decide.

use crate::input::{Crate, Origin};
use crate::syntax::{Attribute, Edits, Ends, Source};
use anyhow::Result;

pub fn settle(krate: &Crate, text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut file = File { krate, source: &source, edits: Edits::default(), ends: None };
    let mut token = 0;
    while source.all().contains(&token) {
        let last_handled = match (source.attribute_at(token), source.at(token)) {
            (Some(attribute), _) if !attribute.has_fragments => file.attribute(token, &attribute),
            (_, "cfg") if source.is_macro_call(token) => file.rewrite(token + 3),
            // A macro may be given an attribute without its `#[...]`.
            (_, "cfg") if source.is_function_call(token) && source.is_in_macro_call(token) => {
                file.rewrite(token + 2)
            }
            _ => token,
        };
        token = last_handled + 1;
    }
    Ok(file.edits.apply(text))
}

struct File<'a> {
    krate: &'a Crate,
    source: &'a Source<'a>,
    edits: Edits,
    /// Parsing is slow, so it waits until an item has to go.
    ends: Option<Ends>,
}

impl File<'_> {
    /// Settles the attribute that starts at `hash`, and gives the last token handled.
    fn attribute(&mut self, hash: usize, attribute: &Attribute) -> usize {
        let source = self.source;
        let start = attribute.first_argument;
        let condition = match attribute.name {
            "cfg" | "cfg_attr" => Condition::new(self.krate, source, start),
            "test" => Condition::Known(false),
            _ => return hash,
        };
        match (attribute.name, condition) {
            ("cfg" | "test", Condition::Known(false)) => {
                if let Some(last) = self.drop_item(hash, attribute.is_inner) {
                    return last;
                }
            }
            ("cfg", Condition::Known(true)) | ("cfg_attr", Condition::Known(false))
                if !source.is_in_macro_call(hash) =>
            {
                self.edits.remove(source.text, source.bytes(hash, attribute.last));
                return attribute.last;
            }
            ("cfg_attr", Condition::Known(true))
                if source.arguments(start - 1).count() == 2 && !source.is_in_macro_call(hash) =>
            {
                let inner = source.end_of_meta(start) + 2;
                let close = attribute.last - 1;
                self.edits.replace(source.start(start - 2)..source.start(inner), "");
                self.edits.replace(
                    source.bytes(close - usize::from(source.previous(close) == ","), close),
                    "",
                );
                return attribute.last;
            }
            _ => {}
        }
        if attribute.name == "test" { hash } else { self.rewrite(start) }
    }

    /// Drops the item or statement that has this attribute, if it is one, and gives its last token.
    fn drop_item(&mut self, hash: usize, inner: bool) -> Option<usize> {
        let source = self.source;
        let tokens = if inner {
            // Only an inner attribute at the top of a file is handled: it switches off the whole file.
            if source.parents(hash).next().is_some() {
                return None;
            }
            source.all()
        } else {
            let ends = self.ends.get_or_insert_with(|| Ends::new(source));
            ends.item_with(source, hash)?
        };
        self.edits.remove_item(source, tokens.clone());
        Some(tokens.end - 1)
    }

    /// Rewrites the condition that starts at this token, unless a macro fills it in.
    fn rewrite(&mut self, start: usize) -> usize {
        let source = self.source;
        let last = source.end_of_meta(start);
        if !source.has_fragments(start..last + 1) {
            self.edits.replace(
                source.bytes(start, last),
                Condition::new(self.krate, source, start).text(),
            );
        }
        last
    }
}

enum Condition {
    Known(bool),
    /// What is left of it.
    Open(String),
}

impl Condition {
    /// The condition that starts at this token.
    fn new(krate: &Crate, source: &Source, start: usize) -> Self {
        let name = source.at(start);
        if source.at(start + 1) != "(" {
            let last = source.end_of_meta(start);
            let open = || Condition::Open(source.text[source.bytes(start, last)].into());
            return option(krate, name, source.string(last)).map_or_else(open, Condition::Known);
        }
        let parts = source.arguments(start + 1).map(|part| Condition::new(krate, source, part));
        let mut open = Vec::new();
        for part in parts {
            match (name, part) {
                ("not", Condition::Known(value)) => return Condition::Known(!value),
                (_, Condition::Known(value)) if value == (name == "any") => {
                    return Condition::Known(value);
                }
                (_, Condition::Known(_)) => {}
                (_, Condition::Open(text)) => open.push(text),
            }
        }
        match &open[..] {
            [] => Condition::Known(name == "all"),
            [only] if name != "not" => Condition::Open(only.clone()),
            _ => Condition::Open(format!("{name}({})", open.join(", "))),
        }
    }

    fn text(&self) -> &str {
        match self {
            Condition::Known(true) => "all()",
            Condition::Known(false) => "any()",
            Condition::Open(text) => text,
        }
    }
}

/// Whether an option such as `unix` or `feature = "std"` is set, or `None` if the judge decides that.
fn option(krate: &Crate, name: &str, value: Option<String>) -> Option<bool> {
    let spelled = value.as_ref().map_or(name.into(), |value| format!("{name}={value:?}"));
    match name {
        "feature" => Some(krate.features.contains(&value?)),
        "test" | "doc" | "doctest" => Some(false),
        _ if krate.cfgs.contains(&spelled) => Some(true),
        "unix" | "windows" | "debug_assertions" | "panic" | "overflow_checks" => None,
        "true" | "false" => Some(name == "true"),
        _ if name.starts_with("target_") => None,
        // A user's own flag may be one that their judge sets.
        _ => (krate.origin == Origin::Outside).then_some(false),
    }
}
