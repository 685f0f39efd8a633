//! Works out which pieces a name may mean, across modules, imports and crates.
//!
//! ```text
//! mod shapes { pub struct Point; }     // `bindings`: in `shapes`, `Point` is this piece.
//! use shapes::Point as Dot;            // `bindings`: in the root, `Dot` is whatever this imports.
//! fn f(_: Dot) { trace!() }            // `paths`: `Dot` is the struct, by way of the import.
//!                                      // `macros`: `trace!` is any visible macro of that name.
//! ```
//!
//! The answers err towards too many meanings. They ignore shadowing and most privacy, and an import
//! within a function counts for the function's whole module.

mod bindings;
mod macros;
mod paths;

pub use bindings::Target;
pub use macros::Macros;
pub use paths::{Paths, Resolution};
