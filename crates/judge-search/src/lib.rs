//! Looks for the smallest input that a solution fails on, or for the one that costs it most.
//! **Internal**: any release may change it. It never prints.
//!
//! The search leads. It asks its [`Parts`] for inputs, whether they are legal, and what their
//! answers are. [`Programs`] supplies those from a model, from outside programs, or from any mix.
//!
//! | Module | Job |
//! |---|---|
//! | `hunt` | The search for a failure |
//! | [`worst`] | The search for the greatest cost |
//! | `input` | Guesses at an input's form, for the next two |
//! | `shrink` | Makes a failing input small |
//! | `grow` | Makes other inputs, up to the largest, from a sample |
//! | [`shape`] | The patterns and shapes that inputs are drawn in |

mod coverage;
mod fault;
mod grow;
mod hunt;
mod input;
mod narrow;
mod pace;
mod parts;
mod programs;
pub mod request;
mod samples;
pub mod shape;
mod shrink;
mod worker;
pub mod worst;

pub use coverage::Coverage;
pub use fault::{Fault, Result};
pub use hunt::{Plan, Progress, Report, hunt};
pub use parts::{Answer, Draw, Finding, Input, Legality, Parts, Standing, Supply};
pub use programs::{Choices, Found, Part, Programs};
pub use worker::Worker;
