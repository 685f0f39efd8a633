//! macOS: only the root's memory is watched, and only its process group can be killed.

use super::usage::Usage;
use rustix::process::Pid;
use std::os::fd::OwnedFd;
use std::process::Command;

pub use std::env::current_exe as own_binary;

pub const PEAK_UNITS_IN_A_KIB: u64 = 1024;

pub fn prepare(_: &mut Command) -> std::io::Result<()> {
    Ok(())
}

/// Orphans go to `launchd`, out of our reach.
pub fn kill_descendants() -> bool {
    false
}

pub struct Watch {
    pub exit: Option<OwnedFd>,
    root: Pid,
}

impl Watch {
    pub fn new(root: Pid, _partner: Option<Pid>) -> Self {
        Watch { exit: None, root }
    }

    pub fn leave_orphans(&self) {}

    /// CPU time is known only at the end, so it is the wall clock that stops a busy program.
    pub fn usage(&mut self) -> Usage {
        let size = size_of::<libc::proc_taskinfo>() as i32;
        // SAFETY: the struct holds only integers, and the call writes at most `size` bytes to it.
        let task = unsafe {
            let mut task: libc::proc_taskinfo = std::mem::zeroed();
            let room = (&raw mut task).cast();
            libc::proc_pidinfo(self.root.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, room, size);
            task
        };
        Usage { memory_kib: task.pti_resident_size / 1024, ..Usage::default() }
    }
}
