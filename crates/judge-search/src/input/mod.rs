//! What can be guessed about an input from the conventions of judges' formats alone.
//!
//! | Step | Gives, for `3 2 / 7 8 9 / 1 3 / 2 2` (a slash is a line end) |
//! |---|---|
//! | [`Table`] | Four lines of words |
//! | [`Structure`] | The 3 may count the words of line 2, and the 2 the last two lines |
//! | [`Reading`] | The 3 counts just that list, and the last two lines refer to its elements |
//!
//! Shrinking and varying edit an input through these. Any guess may be wrong: a
//! validator sees every result.

mod reading;
mod structure;
mod table;

pub use reading::{Edges, Reading};
pub use structure::{Span, Structure, Unit};
pub use table::{Place, Table, Word, at, keep_indices};
