//! Drops from the libraries what the solution cannot reach.
//!
//! ```text
//! fn main() { lib::Stack::new(); }             // The solution always stays whole.
//!
//! pub struct Stack;                            // Stays: a path names it.
//! impl Stack {
//!     pub fn new() -> Self { Stack }           // Stays: its type stays, and `new` is called.
//!     pub fn clear(&mut self) {}               // Goes: nothing calls a `clear`.
//! }
//! impl Drop for Stack { fn drop(&mut self) {} }  // Stays, though nothing names it: its type stays.
//! pub struct Queue;                            // Goes.
//! ```
//!
//! The pruner marks and sweeps, as a garbage collector does. [`prune`] takes these steps in order:
//!
//! | Module | Step |
//! |---|---|
//! | `expand` | Writes out what each macro call among a library's items makes |
//! | `pieces` | Cuts each crate into items, methods and imports, which stay or go one by one |
//! | `code` | Indexes the pieces: which piece and which module a token lies in |
//! | `names` | Works out which pieces a path or a macro's name may mean |
//! | `needs` | Lists when a piece has to stay although no path names it, as an impl does |
//! | `search` | Marks pieces as alive, from the solution on; `mentions` reads each live piece for it |
//! | `sweep` | Removes the text of the other pieces, and all that `expand` wrote |
//!
//! Nothing here knows the type of an expression, so methods go by their names. Wherever a name could
//! mean two things, both stay. The caller compiles the result, and asks again with a more generous
//! [`Keep`] if too much has gone.
//!
//! Throughout, a `krate` is an index into the list of crates, and a token is an index into that
//! crate's [`Source`].
//!
//! The compiler's dead-code warnings are no substitute: they spare whatever a trait impl mentions,
//! which makes a bundle more than twice as large.

mod code;
mod expand;
mod keep;
mod mentions;
mod names;
mod needs;
mod pieces;
mod search;
mod sweep;

pub use keep::Keep;

use crate::input::{Crate, SOLUTION};
use crate::syntax::Source;
use anyhow::{Context, Result};
use code::Code;
use itertools::Itertools;
use names::Paths;
use pieces::Piece;

/// The text that is needed of each crate, and `None` for one that is not used at all. `also` names a
/// function of io-util that stays although nothing calls it yet.
pub fn prune(
    crates: &[Crate],
    texts: &[String],
    keep: Keep,
    also: Option<&str>,
) -> Result<Vec<Option<String>>> {
    let expanded = expand::expand(crates, texts)?;
    let sources: Vec<_> = expanded.iter().map(|krate| Source::new(&krate.text)).try_collect()?;
    let mut pieces = Vec::new();
    for (krate, source) in sources.iter().enumerate() {
        let file = source.parse().with_context(|| format!("in {}", crates[krate].name))?;
        pieces::cut(krate, source, &file, &expanded[krate].expansions, &mut pieces);
    }
    let code = Code::new(crates, &sources, &pieces);
    let paths = Paths::new(&code);
    let needs = needs::list(&code, &paths, keep);
    let is_wanted = |piece: &Piece| {
        crates[piece.krate].is_io_util && also.is_some() && piece.name.as_deref() == also
    };
    let roots = pieces.iter().positions(is_wanted).chain([code.root(SOLUTION)]).collect();
    let alive = search::search(&code, &paths, needs, roots);
    let swept = |krate: usize| sweep::sweep(&code, krate, &alive, &expanded[krate].expansions);
    Ok((0..crates.len()).map(swept).collect())
}
