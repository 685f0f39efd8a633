//! Drops a module of the solution that nothing uses, such as a whole library that was kept beside it.

use crate::syntax::{Edits, Source};
use anyhow::Result;

/// It is a guess, which the compiler has to confirm.
pub fn drop_idle_modules(solution: &str) -> Result<String> {
    let source = Source::new(solution)?;
    let mut edits = Edits::default();
    for keyword in source.siblings(0).filter(|&keyword| source.attributes(keyword).is_empty()) {
        let Some(open) = source.inline_module(keyword) else { continue };
        let has_no_visibility = matches!(source.previous(keyword), "" | ";" | "}" | "]");
        let tokens = source.start_of_visibility(keyword)..source.end(open) + 1;
        let name = source.at(keyword + 1);
        let outside = source.all().filter(|it| !tokens.contains(it));
        let is_named = outside.clone().any(|it| source.at(it) == name);
        // An impl in it may be for a type that is defined outside.
        let types = outside.filter(|&it| matches!(source.previous(it), "struct" | "enum"));
        let ties: Vec<&str> = types.map(|it| source.at(it)).collect();
        let has_any = |words: &[&str]| tokens.clone().any(|it| words.contains(&source.at(it)));
        // The compiler would miss any impl that is needed, but `Drop`. That one's type may go by another name.
        let reaches_out = has_any(&ties) || has_any(&["Drop"]) && has_any(&["crate", "super"]);
        let acts_unnamed =
            has_any(&["macro_export"]) || source.has_linker_attribute(tokens.clone());
        if (has_no_visibility || tokens.start < keyword)
            && !is_named
            && !reaches_out
            && !acts_unnamed
        {
            edits.remove_item(&source, tokens);
        }
    }
    Ok(edits.apply(solution))
}
