//! The tool as its users meet it: real processes, in scratch workspaces.
//!
//! The tests marked `ignore` take over ten seconds or need more than Rust. `.ci/run` runs them too.

mod bundle;
mod bundle_crates;
mod bundle_language;
mod contest;
#[cfg(unix)]
mod daily;
mod freshness;
#[cfg(unix)]
mod interactive;
#[cfg(unix)]
mod listen;
mod mixed_output;
mod new;
#[cfg(unix)]
mod other_systems;
mod own_workspace;
mod packages;
mod right_program;
mod scratch;
#[cfg(target_os = "linux")]
mod signals;
mod stress;
#[cfg(unix)]
mod stress_programs;
mod submissions;
#[cfg(target_os = "linux")]
mod terminal;
mod verify;
#[cfg(target_os = "linux")]
mod verify_limits;
#[cfg(target_os = "linux")]
mod watch;
mod which_test;
