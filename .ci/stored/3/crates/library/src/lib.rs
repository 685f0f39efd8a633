//! Your own code, for more than one problem. A submission takes along only what it reaches.
//!
//! A problem gets it with `cargo add -p PROBLEM --path crates/library`.
