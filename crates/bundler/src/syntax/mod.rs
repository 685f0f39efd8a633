//! Rust source as tokens, the questions that the passes ask of them, and edits to their text.
//!
//! Printing a syntax tree would lose comments and layout, so every pass finds byte ranges and splices
//! the original text. Tokens also reach where a parser cannot: into macros.

mod attributes;
mod edits;
mod ends;
mod macros;
mod paths;
mod source;

pub use attributes::Attribute;
pub use edits::Edits;
pub use ends::Ends;
pub use macros::is_standard_macro;
pub use source::{Kind, Source};
