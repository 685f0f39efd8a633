//! The engine's logic: text in, text out, with no process.

mod diff;
mod grading;
mod growing;
mod hunting;
mod judges;
mod layouts;
mod shrinking;
mod storing;
mod text;
mod toy;
