//! The tool as its users meet it: real processes, in scratch workspaces.

mod bundle;
mod bundle_crates;
mod bundle_language;
mod listen;
mod new;
mod scratch;
mod stress;
mod verify;
#[cfg(target_os = "linux")]
mod verify_limits;
