//! The build for the feature `plain`: what a solver would write by hand, with no `unsafe`.
//!
//! A submission has this code without its comments, so the names have to explain it. Each line
//! that A + B reaches is one more line under every solution.

mod output;
mod scanner;

// A bundle has the modules in this order, and this one builds on the others.
mod numbers;

pub(crate) use self::output::send_or_fail;
pub use self::output::{run, Output};
pub use self::scanner::Scanner;
