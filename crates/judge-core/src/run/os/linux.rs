//! Linux: orphans come back to the helper, and `/proc` shows the whole tree.

use super::usage::Usage;
use rustix::process::{self as sys, Pid, PidfdFlags, Signal, WaitOptions};
use std::cell::Cell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

pub const PEAK_UNITS_IN_A_KIB: u64 = 1;

/// This name still works after Cargo has replaced the file, as it may under `watch`.
pub fn own_binary() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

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

/// Tells whether this system can.
pub fn kill_descendants() -> bool {
    for (pid, _) in descendants(&mut HashMap::new(), true) {
        let _ = sys::kill_process(pid, Signal::KILL);
    }
    true
}

/// The processes that this one starts from now on, and all that those start.
pub struct Offspring {
    /// The children that this process already has, such as the `tee` of `judge run > >(tee log)`.
    elders: HashMap<i32, bool>,
}

impl Offspring {
    pub fn from_now_on() -> io::Result<Self> {
        sys::set_child_subreaper(Some(sys::getpid()))?;
        let elders = descendants(&mut HashMap::new(), true);
        Ok(Offspring { elders: elders.iter().map(|(pid, _)| (pid.as_raw_pid(), false)).collect() })
    }

    /// A killed process leaves its children to us, so this goes on until none can be reaped.
    pub fn kill(&self) {
        let mut has_reaped = true;
        while std::mem::take(&mut has_reaped) {
            for (pid, _) in descendants(&mut self.elders.clone(), true) {
                has_reaped |= sys::kill_process(pid, Signal::KILL).is_ok()
                    && sys::waitpid(Some(pid), WaitOptions::empty()).is_ok();
            }
        }
    }
}

pub struct Watch {
    /// Readable once the root has exited. Old kernels have none.
    pub exit: Option<OwnedFd>,
    known: HashMap<i32, bool>,
    takes_orphans: Cell<bool>,
}

impl Watch {
    pub fn new(root: Pid, partner: Option<Pid>) -> Self {
        let exit = sys::pidfd_open(root, PidfdFlags::empty()).ok();
        let partner = partner.map(|partner| (partner.as_raw_pid(), false));
        let known = partner.into_iter().chain([(root.as_raw_pid(), true)]).collect();
        Watch { exit, known, takes_orphans: Cell::new(true) }
    }

    pub fn leave_orphans(&self) {
        self.takes_orphans.set(false);
    }

    pub fn usage(&mut self) -> Usage {
        let all = descendants(&mut self.known, self.takes_orphans.get());
        Usage {
            cpu: all.iter().map(|(_, usage)| usage.cpu).sum(),
            memory_kib: all.iter().map(|(_, usage)| usage.memory_kib).sum(),
            stack_kib: all.iter().map(|(_, usage)| usage.stack_kib).max().unwrap_or(0),
            runnable: all.iter().any(|(_, usage)| usage.runnable),
        }
    }
}

/// The processes of a tree. `known` remembers who is and who is not one of them, and `orphans` says
/// whether the helper's other children are.
fn descendants(known: &mut HashMap<i32, bool>, orphans: bool) -> Vec<(Pid, Usage)> {
    let helper = sys::getpid().as_raw_pid();
    known.extend([(0, false), (helper, orphans)]);
    let member = |pid: i32| {
        if pid == helper || known.get(&pid) == Some(&false) {
            return None;
        }
        let stat = Stat::read(&format!("/proc/{pid}"))?;
        let ours = *known.get(&pid).or(known.get(&(stat.number(PARENT)? as i32)))?;
        known.insert(pid, ours);
        if !ours {
            return None;
        }
        Some((Pid::from_raw(pid)?, usage(pid, &stat)?))
    };
    numbers_in("/proc").filter_map(member).collect()
}

fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn usage(pid: i32, stat: &Stat) -> Option<Usage> {
    let ticks: u64 = CPU_TICKS.filter_map(|field| stat.number(field)).sum();
    let any_thread_runnable = || {
        let threads = numbers_in(&format!("/proc/{pid}/task"));
        let mut stats = threads.filter_map(|id| Stat::read(&format!("/proc/{pid}/task/{id}")));
        stats.any(|thread| thread.is_runnable())
    };
    Some(Usage {
        cpu: Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second()),
        memory_kib: stat.number(RESIDENT_PAGES)? * rustix::param::page_size() as u64 / 1024,
        stack_kib: stack_kib(pid).unwrap_or(0),
        runnable: stat.is_runnable() || stat.number(THREADS)? > 1 && any_thread_runnable(),
    })
}

fn stack_kib(pid: i32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_once("\nVmStk:")?.1.split_whitespace().next()?.parse().ok()
}

// The fields of a `stat` file, by their numbers in proc_pid_stat(5).
const STATE: usize = 3;
const PARENT: usize = 4;
/// In user and in kernel mode, of the process and of the children that it has waited for.
const CPU_TICKS: RangeInclusive<usize> = 14..=17;
const THREADS: usize = 20;
const RESIDENT_PAGES: usize = 24;

/// What follows the name in a `stat` file.
struct Stat(String);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let line = fs::read(format!("{folder}/stat")).ok()?;
        let after_name = line.rsplit(|&byte| byte == b')').next()?;
        Some(Stat(str::from_utf8(after_name).ok()?.trim_start().into()))
    }

    fn number(&self, field: usize) -> Option<u64> {
        self.0.split(' ').nth(field - STATE)?.parse().ok()
    }

    fn is_runnable(&self) -> bool {
        self.0.starts_with('R')
    }
}
