//! Looks for the smallest input that a solution fails on, or for the one that costs it most.
//!
//! The search leads. It asks its [`Parts`] for inputs, whether they are legal, and what their
//! answers are. [`Programs`] supplies those from a model, from outside programs, or from any mix.

mod coverage;
mod hunt;
mod pace;
mod parts;
mod programs;
pub mod request;
mod reshape;
pub mod shrink;
mod table;
mod worker;
pub mod worst;

pub use coverage::Coverage;
pub use hunt::{Plan, Progress, Report, hunt};
pub use parts::{Answer, Draw, Finding, Input, Legality, NoReference, Parts, Standing};
pub use programs::{Choices, Programs};
pub use worker::Worker;
