//! Makes a failing input small, knowing only the conventions of judges' formats.
//!
//! The [`Shrinker`] holds the smallest failing input so far. It makes passes over it, each a list of
//! steps: guesses at a smaller input. It keeps the first step that is legal and fails in the same way.
//!
//! | Pass | Example |
//! |---|---|
//! | `cuts`: test cases, elements and vertices go with their counts, the likely counts first | `3 / 7 8 9` to `1 / 9` |
//! | `loose_cuts`: letters, lines and words that nothing seems to count | `abcd` to `cd` |
//! | `values::sweeps`: many numbers fall at once | `2 / 70 500` to `2 / 0 1` |
//! | `values::nudges`: one number or letter falls | `2 / 70 500` to `2 / 0 500` |
//! | `values::small_runs`: a number runs through the small values | `500000003` to `211` |
//! | `mutate`: a cut, and then a few values drawn anew | `3 / 7 8 9` to `2 / 9 7` |
//!
//! After a pass has worked, it starts again from the top. `renumber` keeps references right when items
//! go, and `derived` a number that is worked out from the others.
//!
//! This always holds:
//!
//! - The best input has passed the validator, and fails with the first finding's verdict.
//! - Each step that is kept has fewer words, or else fewer bytes, or else sorts first. So shrinking ends.
//! - The result does not depend on the number of cores, unless the clock stops it.

mod cuts;
mod derived;
mod loose_cuts;
pub(super) mod mutate;
mod renumber;
mod shrinker;
mod step;
mod values;

pub use shrinker::Shrinker;
