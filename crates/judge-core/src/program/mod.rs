//! From a crate, a source file or a command to something that runs, and the [`Sources`] behind it.

pub mod cargo;
mod compile;
mod freshness;
mod model;
mod named;
mod reading;
mod runnable;
mod script;
mod sources;
mod stack;
mod toolchain;

pub use model::model;
pub use named::Named;
pub use reading::under as files_under;
pub use runnable::{Built, Program};
pub use sources::Sources;
pub use toolchain::Toolchain;
