//! The engine's logic: text in, text out, with no process.

mod diff;
mod grading;
mod judges;
mod layouts;
mod storing;
mod text;
