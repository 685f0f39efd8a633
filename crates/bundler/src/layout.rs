//! Puts the file together: the solution, then each library as a module.

use crate::input::{Crate, Origin, SOLUTION};
use crate::link::link;
use crate::places::Places;
use crate::syntax::{Edits, Kind, Source};
use anyhow::Result;
use itertools::Itertools;

const DIVIDER: &str =
    "// ==== The solution ends here. Below is the library code that it uses. ====";
/// Packed text gets a line end after this many bytes, since some sites cut longer lines.
const PACKED_LINE: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Readable,
    /// No comments, and only the spaces that keep tokens apart.
    Packed,
}

pub struct Layout {
    pub text: String,
    /// The bytes that each crate takes, largest first.
    pub shares: Vec<(String, usize)>,
}

/// `texts` has `None` for the crates that are not inlined.
pub fn assemble(crates: &[Crate], texts: &[Option<String>], spacing: Spacing) -> Result<Layout> {
    let sources: Vec<_> =
        texts.iter().map(|text| Source::new(text.as_deref().unwrap_or(""))).try_collect()?;
    let places = Places::new(crates, &sources[SOLUTION]);
    let solution = admit_unsafe(&link(crates, &sources, &places, SOLUTION)?)?;
    let mut shares = vec![("the solution".to_string(), solution.len())];

    let mut libraries = String::new();
    for index in (1..crates.len()).filter(|&index| texts[index].is_some()) {
        let body = link(crates, &sources, &places, index)?;
        let body = if spacing == Spacing::Packed { pack(&body)? } else { compact(&body)? };
        let (heading, name) = (heading(&crates[index]), places.module(index));
        libraries += &format!("\n{heading}\npub mod {name} {{\n{}\n}}\n", body.trim());
        shares.push((crates[index].package.clone(), body.len()));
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
    if !libraries.is_empty() {
        libraries = format!("\n{DIVIDER}\n{libraries}");
    }
    shares.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    Ok(Layout { text: format!("{}\n{libraries}", solution.trim_end()), shares })
}

fn heading(krate: &Crate) -> String {
    let lints = if krate.origin == Origin::Workspace { "unused" } else { "warnings, unused" };
    let comment = krate.credits.iter().map(|line| format!("// {line}\n")).join("");
    format!("{comment}#[allow({lints}, unsafe_code)]")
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
        let is_dangling_comma =
            || source.reads(token - 1, &[",", "}"]) && source.is_imported(token - 2);
        if lines.len() == 1 && is_dangling_comma() {
            edits.replace(gap.start - 1..gap.end, "");
        } else if lines.len() > 1 {
            let (first, last) = (lines.remove(0), lines.pop().unwrap_or(""));
            let bare = source.previous(token) == "{" || source.at(token) == "}";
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

fn pack(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let is_wordy = |token| !source.is(token, Kind::Symbol);
    let is_separate =
        |token| matches!(source.at(token), "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    let (mut packed, mut line_start) = (String::new(), 0);
    for token in source.all() {
        let had_gap =
            token > 0 && source.bytes(token - 1, token - 1).end < source.bytes(token, token).start;
        // Two words or two symbols could run together, and so could `r #` and `1 .`.
        let could_join = || {
            let is_suffix = source.at(token) == "#"
                || source.at(token).starts_with('.') && source.is(token - 1, Kind::Literal);
            let ends_in_dot =
                source.is(token - 1, Kind::Literal) && source.previous(token).ends_with('.');
            !is_separate(token - 1)
                && !is_separate(token)
                && (is_wordy(token - 1) == is_wordy(token) || is_suffix || ends_in_dot)
        };
        if had_gap
            && (packed.len() - line_start > PACKED_LINE || source.is(token - 1, Kind::DocComment))
        {
            line_start = packed.len();
            packed.push('\n');
        } else if had_gap && (could_join() || source.is(token, Kind::DocComment)) {
            packed.push(' ');
        }
        packed += source.at(token);
    }
    Ok(packed)
}
