//! The tool as its users meet it: real processes, in scratch workspaces.
//!
//! The tests marked `ignore` are slow or need more than Rust. `.ci/run` runs them too.

mod bundle;
mod bundle_crates;
mod bundle_language;
#[cfg(unix)]
mod daily;
#[cfg(unix)]
mod interactive;
#[cfg(unix)]
mod listen;
mod new;
mod packages;
mod right_program;
mod scratch;
mod stress;
#[cfg(unix)]
mod stress_programs;
mod verify;
#[cfg(target_os = "linux")]
mod verify_limits;
