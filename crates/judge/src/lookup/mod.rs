//! Works out what a user's words mean. Nothing here changes a file.
//!
//! - `choose` finds the workspace, the problems and the case that a command is for.
//! - `names` turns a number or a link into a crate's name.
//! - `contest` knows the links and tasks of contests.

pub mod choose;
pub mod contest;
pub mod names;
pub mod secrets;
