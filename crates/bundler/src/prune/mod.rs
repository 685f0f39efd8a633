//! Drops from the libraries what the solution cannot reach.
//!
//! `pieces` cuts each crate into items, methods and imports, among them those that `expand` shows
//! a macro call to make. The solution's pieces are alive, and the `search` wakes whatever live code
//! leads to. Paths are followed through `scopes`. Methods would need types, so they go by name, and
//! `needs` says when a piece that no path names, such as an impl, has to stay. Wherever a name could
//! mean two things, both are kept.
//!
//! The compiler's dead-code warnings are no substitute: they spare whatever a trait impl mentions,
//! and gave a bundle more than twice as large.

mod expand;
mod needs;
mod pieces;
mod rules;
mod scopes;
mod search;

pub use needs::Keep;

use crate::input::Crate;
use crate::syntax::{Edits, Source};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::ops::Range;

/// The text that is needed of each crate, and `None` for one that is not used at all.
pub fn prune(crates: &[Crate], texts: &[String], keep: Keep) -> Result<Vec<Option<String>>> {
    let expanded = expand::expand(crates, texts)?;
    let sources: Vec<_> = expanded.iter().map(|it| Source::new(&it.text)).try_collect()?;
    let mut pieces = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let file = source.parse().with_context(|| format!("in {}", crates[index].name))?;
        pieces::cut(index, source, &file, &expanded[index].additions, &mut pieces);
    }
    let scopes = scopes::Scopes::new(crates, &sources, &pieces);
    let alive = search::search(&scopes, needs::of_all(&scopes, keep));

    let pruned = sources.iter().enumerate().map(|(krate, source)| {
        let mut edits = Edits::default();
        let own = pieces.iter().zip(&alive).filter(|(piece, _)| piece.krate == krate);
        let dead = own.filter(|&(piece, &lives)| !lives && alive[piece.parent]);
        let join = |a: Range<usize>, b: Range<usize>| {
            if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) }
        };
        let dead = dead.map(|(piece, _)| piece.tokens.clone()).coalesce(join);
        dead.for_each(|tokens| edits.remove_item(source, tokens));
        expanded[krate].additions.iter().for_each(|bytes| edits.replace(bytes.clone(), ""));
        alive[scopes.root(krate)].then(|| edits.apply(source.text))
    });
    Ok(pruned.collect())
}
