//! Starts every process. A [`Runner`] runs programs under limits, through a [`helper`] process;
//! [`tool`] runs Cargo and the compilers, which have none. [`cancel`] stops both.

pub mod cancel;
pub mod crew;
mod dialogue;
pub mod disk;
pub mod environment;
pub mod helper;
mod message;
mod os;
mod runner;
mod supervise;
pub mod tool;

pub use message::{Ending, Finished, Launch, Limits, OUTPUT_LIMIT, Outcome, Side, Talk};
pub use os::{allow_stack, detach, stack_cap};
#[cfg(unix)]
pub use os::{forbid_core_dumps, ignores_hang_ups};
pub use runner::Runner;
