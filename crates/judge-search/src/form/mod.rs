//! The form of an input, as a tree that can read, draw and be printed.
//!
//! ```text
//! 3 2            Line [N, Q]
//! 7 8 9          Line [Row { length: N, of: 1..=10⁹ }]
//! 1 3            Repeat { times: Q, body: Line [l: 1..=N, r: l..=N] }
//! 2 2
//! ```
//!
//! | Step | Needs | Gives, for that sample |
//! |---|---|---|
//! | `guess` | The samples | The trees that `read` every sample to its end, the likeliest first |
//! | `observe` | The samples | Each field's role and values: N and Q count, and the list has 7 to 9 |
//! | `infer` | The samples | Every `constraint` that they keep: the list rises, `l` ≤ `r` ≤ N |
//! | `confirm` | A validator | The first tree whose sizes can change: `5 4`, five values and four pairs are legal |
//! | `refine` | A validator | An input of middling sizes, for the next two steps |
//! | `ranges` | A validator | One value of each field goes up and down: the list's reach 10⁹, and `r` stops at N |
//! | `relax` | A validator | Only the constraints that matter: the list need not rise |
//! | `source` | The drawer | An input of any sizes, in any shape |
//! | `draft` | The samples | The source of a model's `parse`, with its limits left to fill in |
//!
//! A validator only ever says yes or no, and it sees every input before a solution does.

mod confirm;
mod constraint;
mod draft;
mod field;
mod grower;
mod guess;
mod infer;
mod observe;
mod oracle;
mod ranges;
mod read;
mod refine;
mod relax;
mod source;
mod tests_within;
mod tree;

pub(crate) use confirm::Confirmed;
pub use draft::{Draft, LARGEST_FIXTURE, Solution, draft};
pub(crate) use oracle::Oracle;
pub use tests_within::Tests;
