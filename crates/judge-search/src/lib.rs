//! Looks for the smallest input that a solution fails on, or for the one that costs it most.
//! **Internal**: any release may change it. It never prints.
//!
//! The search leads. It asks its [`Parts`] for inputs, whether they are legal, and what their
//! answers are. [`Programs`] supplies those from a model, from outside programs, or from any mix.
//!
//! | Module | Job |
//! |---|---|
//! | `fixtures` | Holds the parts to the fixtures, before any input is drawn |
//! | `hunt` | The search for a failure: tiny inputs, and then `large` ones |
//! | [`large`] | Inputs up to the limits, for a failure or for the greatest cost |
//! | [`draw`] | The one generator, for models and forms |
//! | [`form`] | The form of an input, guessed from samples and confirmed by a validator |
//! | `limits` | The greatest sizes that a model or a validator accepts |
//! | `shrink` | Makes a failing input small |
//! | `input` | The shrinker's guess at an input's structure, which has to work on inputs that fit no form |

mod coverage;
mod deadline;
pub mod draw;
mod fault;
mod fixtures;
pub mod form;
mod hunt;
mod input;
pub mod large;
mod limits;
mod narrow;
mod pace;
mod parts;
mod programs;
pub mod request;
mod rounds;
mod samples;
mod shrink;
mod vary;
mod worker;

pub use coverage::Coverage;
pub use fault::{Fault, Result};
pub use hunt::{Plan, Report, hunt};
pub use limits::Stop;
pub use parts::{
    Answer, Draw, Finding, Input, Legality, Measure, Parts, Progress, Standing, Supply,
};
pub use programs::{Choices, Found, Part, Programs};
pub use worker::Worker;
