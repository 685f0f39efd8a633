//! Drops from the libraries what the solution cannot reach.
//!
//! [`pieces`] cuts each crate into items, methods and imports. The solution's pieces are alive, and
//! the [`search`] wakes whatever live code leads to. Paths are followed through [`scopes`]. Methods
//! would need types, so they go by name, and [`needs`] says when a piece that no path names, such
//! as an impl, has to stay. Wherever a name could mean two things, both are kept.

mod generated;
mod needs;
mod pieces;
mod scopes;
mod search;

use super::crates::Crate;
use super::syntax::{Edits, Source};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::ops::Range;

/// The text that is needed of each crate, and `None` for one that is not used at all.
/// With `keep_all`, only whole crates are left out.
pub fn prune(crates: &[Crate], texts: &[String], keep_all: bool) -> Result<Vec<Option<String>>> {
    let sources: Vec<_> = texts.iter().map(|text| Source::new(text)).try_collect()?;
    let mut pieces = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let file = source.parse().with_context(|| format!("in {}", crates[index].name()))?;
        pieces::cut(index, source, &file, &mut pieces);
    }
    let scopes = scopes::Scopes::new(crates, &sources, &pieces);
    let alive = search::search(&scopes, needs::of_all(&scopes, keep_all));

    let pruned = sources.iter().enumerate().map(|(krate, source)| {
        let mut edits = Edits::default();
        let own = pieces.iter().zip(&alive).filter(|(piece, _)| piece.krate == krate);
        let dead = own
            .filter(|&(piece, &lives)| !lives && alive[piece.parent])
            .map(|(piece, _)| piece.tokens.clone());
        let join = |a: Range<usize>, b: Range<usize>| {
            if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) }
        };
        dead.coalesce(join).for_each(|tokens| edits.remove_item(source, tokens));
        alive[scopes.root(krate)].then(|| edits.apply(source.text))
    });
    Ok(pruned.collect())
}
