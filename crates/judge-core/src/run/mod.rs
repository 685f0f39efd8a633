//! Starts every process. A [`Runner`] runs programs under limits, through a [`helper`] process;
//! [`tool`] runs Cargo and the compilers, which have none. [`cancel`] stops both.

pub mod cancel;
pub mod crew;
mod dialogue;
pub mod environment;
pub mod helper;
mod message;
mod os;
mod runner;
mod supervise;
pub mod tool;

pub use message::{Ending, Launch, Limits, OUTPUT_LIMIT, Outcome, Side};
pub use os::{allow_stack, detach};
pub use runner::{Conversation, Finished, Runner};
