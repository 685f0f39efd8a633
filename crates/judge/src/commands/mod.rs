//! The commands, a module each.
//!
//! A command's `run` takes its flags as `Options`, prints its report, and returns a `Status`. An error
//! becomes status 2. What only one command needs lies in that command's folder. Only `watch` calls other commands.

pub mod add;
pub mod archive;
pub mod bundle;
pub mod init;
pub mod list;
pub mod new;
pub mod run;
pub mod stress;
pub mod verify;
pub mod watch;
