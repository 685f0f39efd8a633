//! Makes one source file of a solution and its libraries. **Internal**: any release may change it.
//!
//! It starts no process, and knows no flags and no fixtures. Each crate is one text, and each pass
//! takes texts and gives texts:
//!
//! | Pass | Job |
//! |---|---|
//! | `notes` | Drops what only a library's readers need |
//! | `conditions` | Settles the `cfg` conditions that Cargo decides |
//! | `load` | Puts module files and included files in place |
//! | `idle` | Drops the solution's own modules that nothing names |
//! | `prune` | Drops what the solution cannot reach |
//! | `flatten` | Makes one module of io-util |
//! | `edition` | Applies the compiler's fixes for the judge's edition |
//! | `link` | Rewrites paths for a crate's life as a module |
//! | `order` | Has `println!` and `process::exit` wait for io-util's output |
//! | `layout` | Joins the crates, and packs them if they are too large |

mod conditions;
mod edition;
mod flatten;
mod habits;
mod idle;
mod input;
mod layout;
mod link;
mod load;
mod newer;
mod notes;
mod order;
mod pipeline;
mod places;
mod prune;
mod syntax;
#[cfg(test)]
mod tests;
mod unfilled;

pub use habits::{Habit, Remark, remarks};
pub use input::{Compiler, Crate, EditionStep, Obstacle, Origin};
pub use load::files_behind;
pub use newer::{NewerSyntax, newer_syntax};
pub use pipeline::{Bundle, bundle};
pub use unfilled::todos_in;
