//! Puts the file together: the solution, then each library as a module.

use super::crates::{Crate, SOLUTION};
use super::heading::heading;
use super::link::link;
use super::places::Places;
use super::syntax::{Edits, Source};
use anyhow::Result;
use itertools::Itertools;

pub struct Layout {
    pub text: String,
    /// The bytes that each crate takes, largest first.
    pub shares: Vec<(String, usize)>,
}

/// `texts` has `None` for the crates that are not inlined.
pub fn assemble(crates: &[Crate], texts: &[Option<String>]) -> Result<Layout> {
    let sources: Vec<_> =
        texts.iter().map(|text| Source::new(text.as_deref().unwrap_or(""))).try_collect()?;
    let places = Places::new(crates, &sources[SOLUTION]);
    let solution = admit_unsafe(&link(crates, &sources, &places, SOLUTION))?;
    let mut shares = vec![("the solution".to_string(), solution.len())];

    let mut libraries = String::new();
    for index in (1..crates.len()).filter(|&index| texts[index].is_some()) {
        let body = compact(&link(crates, &sources, &places, index))?;
        let (heading, name) = (heading(&crates[index]), places.module(index));
        libraries += &format!("\n{heading}\npub mod {name} {{\n{}\n}}\n", body.trim());
        shares.push((crates[index].package.name.to_string(), body.len()));
    }
    if let Some(wrapper) = &places.wrapper {
        libraries = format!("\npub mod {wrapper} {{{libraries}}}\n");
    }
    // Only in the root does this line make `alloc` known to every module.
    let declares = |source: &Source, end| {
        source.all().any(|token| source.reads(token, &["extern", "crate", "alloc", end]))
    };
    if sources[1..].iter().any(|source| declares(source, ";") || declares(source, "as"))
        && !declares(&sources[SOLUTION], ";")
    {
        libraries += "\n#[allow(unused)]\nextern crate alloc;\n";
    }
    shares.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    Ok(Layout { text: format!("{}\n{libraries}", solution.trim_end()), shares })
}

/// A library cannot allow itself what the solution forbids, but it can what the solution denies.
fn admit_unsafe(solution: &str) -> Result<String> {
    let (source, mut edits) = (Source::new(solution)?, Edits::default());
    for hash in source.all().filter(|&token| source.reads(token, &["#", "!", "[", "forbid"])) {
        edits.replace(source.bytes(hash + 3, hash + 3), "deny");
    }
    Ok(edits.apply(solution))
}

/// Indents with tabs, and closes the gaps that dropped items leave. Literals stay as they are.
fn compact(text: &str) -> Result<String> {
    let (source, mut edits) = (Source::new(text)?, Edits::default());
    for token in source.all().skip(1) {
        let gap = source.bytes(token - 1, token - 1).end..source.bytes(token, token).start;
        let mut lines = text[gap.clone()].split('\n').collect_vec();
        if lines.len() == 1 && source.reads(token - 1, &[",", "}"]) && source.is_imported(token - 2)
        {
            edits.replace(gap.start - 1..gap.end, "");
        } else if lines.len() > 1 {
            let (first, last) = (lines.remove(0), lines.pop().unwrap_or(""));
            let bare = source.at(token - 1) == "{" || source.at(token) == "}";
            let between =
                lines.iter().map(|line| line.trim_end()).filter(|line| !(bare && line.is_empty()));
            let between = between.dedup_by(|a, b| a.is_empty() && b.is_empty());
            let tabbed = between.chain([last]).map(|line| {
                let tabs = (line.len() - line.trim_start_matches(' ').len()) / 4;
                format!("\n{}{}", "\t".repeat(tabs), &line[4 * tabs..])
            });
            edits.replace(gap, format!("{}{}", first.trim_end(), tabbed.format("")));
        }
    }
    Ok(edits.apply(text))
}
