//! All that depends on the operating system: starting, measuring and ending a tree of processes.
//!
//! Each system provides:
//!
//! - `detach`, which keeps Ctrl-C from a command;
//! - `Tree`, a program and whatever it starts, with `start`, `wait`, `usage` and `end`.

#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Tree, detach};
#[cfg(windows)]
pub use windows::{Tree, detach};

use serde::{Deserialize, Serialize};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// What a tree of processes has used.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kib: u64,
}

/// What a short wait found.
#[derive(PartialEq)]
pub enum Waited {
    Running,
    Exited,
    /// Our standard input has closed: the tool that asked for this run is gone.
    #[cfg_attr(windows, allow(dead_code))]
    Abandoned,
}

/// Removes the variables of Cargo and of Rust's runtime, which no judge has.
pub fn forget_cargo(command: &mut Command) {
    for name in env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("CARGO") || name.starts_with("RUST_") {
            command.env_remove(name);
        }
    }
}

pub fn prepare_helper(helper: &mut Command) -> &mut Command {
    forget_cargo(helper);
    // `cargo run` adds its own folders to this, and every program would search them as it starts.
    const LIBRARIES: &str = "LD_LIBRARY_PATH";
    if let Some(folders) = env::var_os(LIBRARIES) {
        let tool = Path::new(helper.get_program()).parent().map(PathBuf::from);
        let cargos = [tool, env::var_os("RUSTUP_HOME").map(PathBuf::from)];
        let wanted = |folder: &PathBuf| !cargos.iter().flatten().any(|own| folder.starts_with(own));
        let folders = env::join_paths(env::split_paths(&folders).filter(wanted));
        helper.env(LIBRARIES, folders.unwrap_or_default());
    }
    // On Unix the helper must survive Ctrl-C in order to clean up. On Windows its death does that.
    if cfg!(unix) { detach(helper) } else { helper }
}

/// Where the clipboard dies with its owner, stays until something else is copied.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn keep_serving(clipboard: &mut arboard::Clipboard, text: &str) -> Result<(), arboard::Error> {
    #[cfg(target_os = "linux")]
    arboard::SetExtLinux::wait(clipboard.set()).text(text)?;
    Ok(())
}
