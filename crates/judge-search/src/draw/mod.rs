//! The one generator. It draws inputs for a model's parser and for a form alike.
//!
//! Either is a [`Source`]: code that asks a [`Drawer`] for each value in turn, by its name and its range.
//!
//! | Module | Job |
//! |---|---|
//! | `survey` | Trial runs find out which of the names are sizes |
//! | `small` | Gives each name a pattern by chance, and keeps the sizes under a ceiling |
//! | `large` | Gives the names the patterns of a [`Shape`], at given sizes |
//! | `drawer` | Draws each value by its name's [`Pattern`], and writes it down |
//! | `rules` | Values that keep a rule: a limit on their sum, a predicate, balanced brackets, marks |
//! | `graph`, `tree` | Edges that keep a [`Graph`]'s rules |
//!
//! This always holds: the source has accepted every input that comes out, and the same seed gives the
//! same input.

mod drawer;
pub mod graph;
mod large;
mod numbers;
mod pattern;
mod recipe;
mod refusal;
mod rules;
mod shape;
mod small;
mod survey;
mod tree;

pub use drawer::{Content, Drawer, MOST_NAMES, MOST_WORDS, Name, Source, Style, Styles};
pub use graph::Graph;
pub use large::large;
pub use pattern::{Pattern, make_distinct};
pub use recipe::{Made, Recipe, Shaped, Size, Strategy};
pub use refusal::{Cause, Refusal};
pub use rules::Bracket;
pub use shape::{Features, Shape};
pub use small::small;
pub use survey::Survey;
pub use tree::Tree;
