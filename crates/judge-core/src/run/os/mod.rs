//! All that depends on the operating system: starting, measuring and ending a tree of processes.

#[cfg(target_os = "linux")]
mod confine;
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
use unix as family;
#[cfg(windows)]
use windows as family;

#[cfg(target_os = "linux")]
pub use confine::confine;
pub use family::{
    Tree, allow_stack, detach, kill, linger, own_binary, stack_cap, stop_group, sweep, wait,
    was_interrupted,
};
#[cfg(target_os = "linux")]
pub use system::Offspring;
#[cfg(unix)]
pub use unix::{forbid_core_dumps, ignores_hang_ups};
pub use usage::Usage;
