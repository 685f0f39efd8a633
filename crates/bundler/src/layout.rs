//! Puts the file together: the solution, then each library as a module.

use crate::input::{Crate, Origin, SOLUTION};
use crate::link::link;
use crate::order;
use crate::places::Places;
use crate::syntax::{Edits, Kind, Source};
use anyhow::Result;
use itertools::Itertools;

const DIVIDER: &str = "// ==== The solution ends here. A tool pasted in what follows from";
/// Packed text gets a line end after this many bytes, since some sites cut longer lines.
const PACKED_LINE: usize = 1000;

const INDENT: &str = "    ";
/// A block joins the line that opens it if the two are no longer than this.
const JOINED_LINE: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Readable,
    /// Only the spaces that keep tokens apart.
    Packed,
}

pub struct Layout {
    pub text: String,
    /// The bytes that each crate takes, largest first.
    pub shares: Vec<(String, usize)>,
}

/// `texts` has `None` for the crates that are not inlined.
pub fn assemble(
    crates: &[Crate],
    texts: &[Option<String>],
    is_order_at_risk: bool,
    spacing: Spacing,
) -> Result<Layout> {
    let sources: Vec<_> =
        texts.iter().map(|text| Source::new(text.as_deref().unwrap_or(""))).try_collect()?;
    let places = Places::new(crates, &sources[SOLUTION]);
    let linked = |index: usize| -> Result<String> {
        let text = link(crates, &sources, &places, index)?;
        match crates.iter().position(|krate| krate.is_io_util) {
            Some(io_util) if is_order_at_risk && index != io_util => {
                Ok(order::keep(&Source::new(&text)?, &places.path(io_util)))
            }
            _ => Ok(text),
        }
    };
    let solution = admit_unsafe(&linked(SOLUTION)?)?;
    let mut shares = vec![("the solution".to_string(), solution.len())];

    let mut libraries = String::new();
    for index in (1..crates.len()).filter(|&index| texts[index].is_some()) {
        let body = linked(index)?;
        let body = match spacing {
            Spacing::Packed => pack(&body)?,
            Spacing::Readable if crates[index].is_for_reading => indent(&without_hints(&body)?)?,
            Spacing::Readable => compact(body.trim())?,
        };
        let heading = heading(&crates[index]);
        let name = places.module(index);
        libraries += &format!("\n{heading}\npub mod {name} {{\n{}\n}}\n", body.trim_end());
        shares.push((crates[index].package.clone(), body.len()));
    }
    if let Some(wrapper) = &places.wrapper {
        libraries = format!("\npub mod {wrapper} {{{libraries}}}\n");
    }
    // Only in the root does this line make `alloc` known to every module.
    let declares = |source: &Source, end| source.has(&["extern", "crate", "alloc", end]);
    if sources[1..].iter().any(|source| declares(source, ";") || declares(source, "as"))
        && !declares(&sources[SOLUTION], ";")
    {
        libraries += "\n#[allow(unused)]\nextern crate alloc;\n";
    }
    if !libraries.is_empty() {
        let inlined = (1..crates.len()).filter(|&index| texts[index].is_some());
        let names = inlined.map(|index| name_with_purpose(&crates[index])).join(", and from ");
        libraries = format!("\n{DIVIDER} {names}. ===={libraries}");
    }
    shares.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    Ok(Layout { text: format!("{}\n{libraries}", solution.trim_end()), shares })
}

fn name_with_purpose(krate: &Crate) -> String {
    let purpose = if krate.is_io_util { ", which only reads and writes" } else { "" };
    format!("{}{purpose}", krate.package)
}

fn heading(krate: &Crate) -> String {
    let lints = if krate.origin == Origin::Workspace { "unused" } else { "warnings, unused" };
    let comment = krate.credits.iter().map(|line| format!("// {line}\n")).join("");
    let risks = if krate.is_for_reading { "" } else { ", unsafe_code" };
    format!("{comment}#[allow({lints}{risks})]")
}

/// A library cannot allow itself what the solution forbids, but it can what the solution denies.
fn admit_unsafe(solution: &str) -> Result<String> {
    let source = Source::new(solution)?;
    let mut edits = Edits::default();
    for hash in source.find(&["#", "!", "[", "forbid"]) {
        edits.replace(source.bytes(hash + 3, hash + 3), "deny");
    }
    Ok(edits.apply(solution))
}

/// Indents with tabs, drops comments and blank lines, and puts a block of one short line on the
/// line that opens it. Literals stay as they are.
fn compact(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    let starts_line = |token: usize| text[source.gap_before(token)].contains('\n');
    let is_short_block = |open: usize| {
        let close = source.end(open);
        let is_one_line = || starts_line(open + 1) && !(open + 2..close).any(starts_line);
        let width = || source.line_of(open).len() + source.line_of(open + 1).len();
        source.at(open) == "{"
            && is_one_line()
            && width() <= JOINED_LINE
            && !source.is(close - 1, Kind::DocComment)
    };
    let mut joined_end = None;
    for token in source.all().skip(1) {
        let bytes = source.gap_before(token);
        let before = token - 1;
        let is_dangling_comma =
            || source.reads(before, &[",", "}"]) && source.is_imported(before - 1);
        if is_short_block(before) || joined_end == Some(token) {
            joined_end = joined_end.filter(|&end| end > token).or(Some(source.end(before)));
            edits.replace(bytes, " ");
        } else if let Some((_, last)) = text[bytes.clone()].rsplit_once('\n') {
            let widths = last.bytes().map_while(|byte| match byte {
                b' ' => Some(1),
                b'\t' => Some(INDENT.len()),
                _ => None,
            });
            let levels = widths.sum::<usize>() / INDENT.len();
            edits.replace(bytes, format!("\n{}", "\t".repeat(levels)));
        } else if is_dangling_comma() {
            edits.replace(bytes.start - 1..bytes.end, "");
        }
    }
    Ok(edits.apply(text))
}

/// `#[inline]` and `#[cold]` are of no use to a reader.
fn without_hints(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut edits = Edits::default();
    for hash in source.all() {
        if let Some(hint) =
            source.attribute_at(hash).filter(|it| matches!(it.name, "inline" | "cold"))
        {
            edits.remove(text, source.bytes(hash, hint.last));
        }
    }
    Ok(edits.apply(text))
}

/// Lays a crate out as the body of a module: each line keeps its own indent, and gains one for each
/// module around it. Comments go, and so do the blank lines that pruning has left in a row or at the
/// edge of a block.
fn indent(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let mut laid_out = String::new();
    // The closing brace of each module that is open.
    let mut modules = Vec::new();
    for token in source.all() {
        if modules.last() == Some(&token) {
            modules.pop();
        }
        let gap = &text[source.gap_before(token)];
        match gap.rsplit_once('\n') {
            _ if token == 0 => laid_out += INDENT,
            Some((above, own_indent)) => {
                let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
                let is_at_edge = source.previous(token) == "{" || source.at(token) == "}";
                laid_out += if has_blank_line && !is_at_edge { "\n\n" } else { "\n" };
                laid_out += &INDENT.repeat(1 + modules.len());
                laid_out += own_indent;
            }
            None => laid_out += gap,
        }
        laid_out += source.at(token);
        if token >= 2 && source.at(token) == "{" && source.at(token - 2) == "mod" {
            modules.push(source.end(token));
        }
    }
    Ok(laid_out)
}

fn pack(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let is_wordy = |token| !source.is(token, Kind::Symbol);
    let is_separate =
        |token| matches!(source.at(token), "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    let mut packed = String::new();
    let mut line_start = 0;
    for token in source.all() {
        let had_gap = token > 0 && !source.gap_before(token).is_empty();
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
