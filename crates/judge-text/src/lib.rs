//! The loops that go over every byte of an input or an output. **Internal**: any release may change it.
//!
//! They are a crate so that a debug build can optimise them alone: optimising all of judge-core makes
//! its build four times as long. A generic function or an iterator is compiled in the crate that calls
//! it, so a long loop has to be inside a plain function of this crate.
//!
//! | Module | Job |
//! |---|---|
//! | [`bytes`] | White space, tokens and line ends |
//! | [`text`] | Bytes as text, when two files are the same, and text that is safe to show |
//! | [`rules`] | Where an output first differs from its answer |
//! | [`diff`] | The lines around that place |

pub mod bytes;
pub mod diff;
mod excerpt;
pub mod rules;
pub mod text;
