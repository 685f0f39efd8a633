//! The entry points of a problem's test targets. Each makes its list of tests at run time.

mod answer;
mod input;
mod model;
mod replay;
mod suite;
mod supervisor;

pub use input::{assert_answers, assert_refuses};
pub use model::check_model;
pub use replay::replay;
