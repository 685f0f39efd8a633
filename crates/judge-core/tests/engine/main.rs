//! The engine's logic: text in, text out, with no process.

mod comparing;
mod diff;
mod grading;
mod judges;
mod layouts;
mod pairing;
mod storing;
mod text;
