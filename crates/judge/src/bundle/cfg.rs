//! Settles the part of a `cfg` condition that Cargo decides. The platform is the judge's to decide.

use super::crates::{Crate, Origin};
use super::syntax::{Source, among};

pub enum Condition {
    Known(bool),
    /// What is left of it.
    Open(String),
}

impl Condition {
    /// The condition that starts at this token.
    pub fn new(krate: &Crate, source: &Source, start: usize) -> Self {
        let name = source.at(start);
        if source.at(start + 1) != "(" {
            let last = if source.at(start + 1) == "=" { start + 2 } else { start };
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

    pub fn text(&self) -> &str {
        match self {
            Condition::Known(true) => "all()",
            Condition::Known(false) => "any()",
            Condition::Open(text) => text,
        }
    }
}

fn option(krate: &Crate, name: &str, value: Option<String>) -> Option<bool> {
    let spelled = value.as_ref().map_or(name.into(), |value| format!("{name}={value:?}"));
    let of_the_build = "unix windows debug_assertions panic overflow_checks true false";
    match name {
        "feature" => Some(krate.artifact.features.contains(&value?)),
        "test" | "doc" | "doctest" => Some(false),
        _ if krate.script.iter().any(|script| script.cfgs.contains(&spelled)) => Some(true),
        _ if name.starts_with("target_") || among(of_the_build, name) => None,
        // A user's own flag may be one that their judge sets.
        _ => (krate.origin == Origin::Outside).then_some(false),
    }
}
