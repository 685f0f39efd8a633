//! Linux: orphans come back to the helper, and `/proc` shows the whole tree.

use super::Usage;
use rustix::process::{self as sys, Pid, PidfdFlags, Signal};
use std::collections::HashMap;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

pub const PEAK_UNITS_IN_A_KIB: u64 = 1;

pub fn prepare(command: &mut Command) -> io::Result<()> {
    sys::set_child_subreaper(Some(sys::getpid()))?;
    // The hook also makes the spawn a `fork`. After a `vfork`, all of the helper's memory would
    // count towards the program's peak.
    // It calls libc directly, since each page of code that it touches would count too.
    // SAFETY: the hook makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        })
    };
    Ok(())
}

pub fn kill_descendants() {
    for (pid, _) in descendants(&mut HashMap::new()) {
        let _ = sys::kill_process(pid, Signal::KILL);
    }
}

pub struct Watch {
    /// Readable once the root has exited. Old kernels have none.
    pub exit: Option<OwnedFd>,
    known: HashMap<i32, bool>,
}

impl Watch {
    pub fn new(root: Pid) -> Self {
        let exit = sys::pidfd_open(root, PidfdFlags::empty()).ok();
        Watch { exit, known: HashMap::new() }
    }

    pub fn usage(&mut self) -> Usage {
        let all = descendants(&mut self.known);
        Usage {
            cpu: all.iter().map(|(_, usage)| usage.cpu).sum(),
            memory_kib: all.iter().map(|(_, usage)| usage.memory_kib).sum(),
        }
    }
}

/// The processes below this one. `known` remembers who is and who is not, to spare later calls.
fn descendants(known: &mut HashMap<i32, bool>) -> Vec<(Pid, Usage)> {
    let helper = sys::getpid().as_raw_pid();
    known.extend([(0, false), (helper, true)]);
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
    pids.filter_map(|pid| {
        if pid == helper || known.get(&pid) == Some(&false) {
            return None;
        }
        let (parent, usage) = stat(pid)?;
        let ours = *known.get(&parent)?;
        known.insert(pid, ours);
        ours.then_some((Pid::from_raw(pid)?, usage))
    })
    .collect()
}

/// A process's parent and usage. The field numbers are those of proc_pid_stat(5).
fn stat(pid: i32) -> Option<(i32, Usage)> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let after_name = line.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks: u64 = (14..=17).filter_map(field).sum();
    let usage = Usage {
        cpu: Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second()),
        memory_kib: field(24)? * rustix::param::page_size() as u64 / 1024,
    };
    Some((field(4)? as i32, usage))
}
