//! Writes what an import knows into a manifest. Text from outside stays text there.

use crate::import::Import;
use crate::lookup::contest::Contest;
use crate::workspace::manifest::{self, set};
use anyhow::Result;
use judge_core::problem::{Compare, Judge};
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// Settings that make sense only together: if a user has chosen one, an import adds none.
const GRADING: [&str; 9] = [
    "compare",
    "ignore-case",
    "tolerance",
    "absolute-tolerance",
    "relative-tolerance",
    "checker",
    "interactor",
    "protocol",
    "protocol-args",
];

/// Sets what is not set yet. The title and the limits of an untitled problem are still the
/// template's, so those are replaced. Gives a note for each setting that is left as it was.
pub fn fill(manifest: &mut DocumentMut, import: &Import, is_untitled: bool) -> Result<Vec<String>> {
    let table = manifest::settings(manifest)?;
    let title = import.title.replace('\u{A0}', " ");
    let text = |text: &str| (!text.trim().is_empty()).then(|| Value::from(text));
    let number = |limit: Option<u32>| limit.map(|limit| Value::from(i64::from(limit)));
    let basics = [
        ("title", text(&title), None),
        ("url", text(&import.url), None),
        ("time-limit-ms", number(import.time_limit_ms), Some(2000)),
        ("memory-limit-mb", number(import.memory_limit_mb), Some(256)),
    ];
    let mut kept = Vec::new();
    for (key, new, default) in basics {
        let Some(new) = new else { continue };
        let old = table.get(key);
        let is_open = match key {
            "title" => is_untitled,
            // A contest's link stands in for the task's, until a title shows which task this is.
            "url" => old.and_then(Item::as_str).is_none_or(|old| {
                old.is_empty() || Contest::at(old).is_some() && !title.is_empty()
            }),
            _ => is_untitled && old.and_then(Item::as_integer) == default,
        };
        if is_open {
            set(table, key, new);
        } else if default.is_some() {
            kept.extend(difference(table, key, &new));
        }
    }
    let has_own_grading = GRADING.iter().any(|key| table.contains_key(key));
    for (key, new) in &import.settings {
        if table.contains_key(key)
            || has_own_grading && GRADING.contains(key) && !import.asked_for.contains(key)
        {
            kept.extend(difference(table, key, new));
        } else {
            set(table, key, new.clone());
        }
    }
    Ok(kept)
}

/// A new problem gets its judge's comparison, unless its source has said how to grade.
pub fn add_comparison(import: &mut Import) {
    let Some(judge) = Judge::at(&import.url) else {
        return;
    };
    if GRADING.iter().any(|key| import.has(key)) {
        return;
    }
    match judge.compare {
        Compare::Tokens => import.set("compare", "tokens"),
        Compare::LooseLines => import.set("compare", "loose-lines"),
        _ => {}
    }
    if judge.ignore_case {
        import.set("ignore-case", true);
    }
}

fn difference(table: &dyn TableLike, key: &str, new: &Value) -> Option<String> {
    let bare = |value: &Value| value.clone().decorated("", "").to_string();
    let is_same = table.get(key).and_then(Item::as_value).is_some_and(|old| bare(old) == bare(new));
    (!is_same)
        .then(|| format!("your settings are kept, where the import has {key} = {}", bare(new)))
}
