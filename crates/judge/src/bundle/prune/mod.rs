//! Drops from the libraries what the solution cannot reach.
//!
//! It goes by names, not by types. Live code *mentions* names, and a piece of a library comes alive
//! when the names that it *needs* are mentioned, by its own crate or one that depends on it. Two
//! things of one name live or die together, which errs towards keeping. Four kinds of name are
//! told apart by how they are written: `item`, `.method`, `macro!` and `module::`.

mod generated;
mod mentions;
mod names;
mod pieces;

use super::crates::{Crate, SOLUTION};
use super::syntax::{Edits, Source};
use anyhow::{Context, Result};
use itertools::Itertools;
use names::Names;
use pieces::Piece;
use std::collections::{BTreeSet, HashSet};

/// The text that is needed of each crate, and `None` for one that is not used at all.
/// With `keep_all`, only whole crates are left out.
pub fn prune(crates: &[Crate], texts: &[String], keep_all: bool) -> Result<Vec<Option<String>>> {
    let parse = |(krate, text)| parse(text).with_context(|| format!("in {}", Crate::name(krate)));
    let (sources, files): (Vec<_>, Vec<_>) =
        crates.iter().zip(texts).map(parse).process_results(|parsed| parsed.unzip())?;
    let names = Names::new(&sources, &files);
    let pieces = (0..crates.len()).map(|index| match index == SOLUTION || keep_all {
        true => pieces::whole(&sources[index]),
        false => pieces::split(&sources[index], &files[index], &names),
    });
    let mut search = Search {
        crates,
        sources: &sources,
        names: &names,
        pieces: pieces.collect(),
        mentioned: vec![HashSet::new(); crates.len()],
    };
    search.wake(SOLUTION, 0);
    while search.sweep() {}

    let pruned = search.pieces.iter().zip(&sources).map(|(pieces, source)| {
        let mut edits = Edits::default();
        for piece in pieces.iter().skip(1).filter(|piece| !piece.alive) {
            edits.remove_item(source, piece.tokens.clone());
        }
        pieces[0].alive.then(|| edits.apply(source.text))
    });
    Ok(pruned.collect())
}

fn parse(text: &String) -> Result<(Source<'_>, syn::File)> {
    let source = Source::new(text)?;
    let file = source.parse()?;
    Ok((source, file))
}

struct Search<'a> {
    crates: &'a [Crate],
    sources: &'a [Source<'a>],
    names: &'a Names<'a>,
    /// For each crate. The first piece is the crate itself.
    pieces: Vec<Vec<Piece>>,
    mentioned: Vec<HashSet<String>>,
}

impl Search<'_> {
    /// Wakes what is needed by now, and tells whether there was any.
    fn sweep(&mut self) -> bool {
        let mut woke = false;
        for krate in 0..self.crates.len() {
            for index in 0..self.pieces[krate].len() {
                let (pieces, mentioned) = (&self.pieces[krate], &self.mentioned[krate]);
                let piece = &pieces[index];
                let met = |names: &Vec<String>| names.iter().all(|name| mentioned.contains(name));
                if !piece.alive && pieces[piece.waits_for].alive && piece.needs.iter().any(met) {
                    self.wake(krate, index);
                    woke = true;
                }
            }
        }
        woke
    }

    fn wake(&mut self, krate: usize, index: usize) {
        let pieces = &mut self.pieces[krate];
        if std::mem::replace(&mut pieces[index].alive, true) {
            return;
        }
        let (piece, source) = (&pieces[index], &self.sources[krate]);
        let parts = pieces[index + 1..].iter().filter(|part| part.parent == index);
        let cuts = parts.flat_map(|part| [part.tokens.start, part.tokens.end]);
        let own = std::iter::once(piece.tokens.start).chain(cuts).chain([piece.tokens.end]);
        let mut found = piece.implies.clone();
        for (start, end) in own.tuples() {
            (start..end).for_each(|token| mentions::at(source, token, self.names, &mut found));
        }

        // A macro's body is resolved where it is called, which may be in any crate.
        let is_macro =
            index > 0 && piece.tokens.clone().any(|token| source.macro_defined(token).is_some());
        let hearers = self.below(if is_macro { SOLUTION } else { krate });
        for hearer in hearers {
            self.mentioned[hearer].extend(found.iter().cloned());
        }
        self.wake(krate, self.pieces[krate][index].parent);
        for (alias, &dependency) in &self.crates[krate].dependencies {
            if found.contains(&format!("{alias}::")) {
                self.wake(dependency, 0);
            }
        }
    }

    /// A crate and all that it depends on.
    fn below(&self, krate: usize) -> BTreeSet<usize> {
        let dependencies = self.crates[krate].dependencies.values();
        dependencies.flat_map(|&dependency| self.below(dependency)).chain([krate]).collect()
    }
}
