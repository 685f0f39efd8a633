//! The names that a token mentions.

use super::names::Names;
use crate::bundle::syntax::{Kind, Source, among, before};

/// A name in each of its forms but that of a method.
pub fn importable(name: &str) -> [String; 3] {
    [name.into(), format!("{name}!"), format!("{name}::")]
}

pub fn at(source: &Source, token: usize, names: &Names, found: &mut Vec<String>) {
    let text = source.at(token);
    if source.is(token, Kind::Literal) {
        // A format string may name a constant: `{MOD}`, `{:WIDTH$}`.
        let holes = text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        let words =
            holes.flat_map(|(hole, _)| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
        found.extend(words.map(|word| word.trim_start_matches('0').to_string()));
    }
    if !source.is(token, Kind::Word) {
        return;
    }
    let name = text.trim_start_matches("r#");
    let (previous, next) = (source.at(before(token, 1)), source.at(token + 1));
    // One of our own macros can make anything of a word that it is given.
    let is_ours = |called| names.macros.contains_key(called);
    let handed_over =
        source.parents(token).filter_map(|open| source.macro_called(open)).any(is_ours);
    let is_field = previous == "." && !among("( :: $", next);

    if handed_over || among(". :: fn", previous) && !is_field {
        found.push(format!(".{name}"));
    }
    if handed_over || source.is_imported(token) && next != "::" || previous == "crate" {
        found.extend(importable(name));
    } else if source.macro_called(token + 2).is_some() {
        found.push(format!("{name}!"));
        found.extend(among("write writeln", name).then(|| ".write_fmt".into()));
    } else if !among(". fn $ mod", previous) {
        found.push(name.into());
        found.extend((next == "::").then(|| format!("{name}::")));
    }
}
