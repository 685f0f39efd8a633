//! From a crate, a source file or a command to something that runs.

pub mod cargo;
mod compile;
mod model;
mod runnable;
mod source;
mod toolchain;

pub use model::model;
pub use runnable::Program;
pub use source::{Named, build};
pub use toolchain::Toolchain;
