//! Your own code, for more than one problem. A submission takes along only what it reaches.
//!
//! Every new problem depends on this crate: `use library::...` is all that it takes.
