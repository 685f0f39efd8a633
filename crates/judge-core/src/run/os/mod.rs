//! All that depends on the operating system: starting, measuring and ending a tree of processes.

#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{
    Tree, allow_stack, detach, linger, own_binary, stop_group, sweep, wait, was_interrupted,
};
pub use usage::Usage;
#[cfg(windows)]
pub use windows::{
    Tree, allow_stack, detach, linger, own_binary, stop_group, sweep, wait, was_interrupted,
};
