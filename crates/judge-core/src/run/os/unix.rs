//! What Linux and macOS have in common.

use super::system::{self, Watch};
use super::usage::Usage;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self as sys, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

pub use system::own_binary;

/// Keeps Ctrl-C from a command, and makes it the leader of a group.
pub fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Whether Ctrl-C ended it.
pub fn was_interrupted(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGINT)
}

/// Asks a detached command and its children to end. Compilers then remove their temporary files.
pub fn stop_group(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        let _ = sys::kill_process_group(leader, Signal::TERM);
    }
}

pub fn kill(process: u32) {
    if let Some(process) = Pid::from_raw(process as i32) {
        let _ = sys::kill_process(process, Signal::KILL);
    }
}

/// Gives the programs that this process starts from now on a stack of `bytes`, or as near as the
/// system allows.
pub fn allow_stack(bytes: u64) {
    let mut limit = sys::getrlimit(Resource::Stack);
    limit.current = Some(bytes.min(limit.maximum.unwrap_or(bytes)));
    // A refusal leaves the usual stack, which serves most solutions.
    let _ = sys::setrlimit(Resource::Stack, limit);
}

/// The largest stack that this system allows, in bytes, if it has a cap. macOS has one of 64 MiB.
pub fn stack_cap() -> Option<u64> {
    sys::getrlimit(Resource::Stack).maximum
}

/// For this process, and the programs that it starts.
pub fn forbid_core_dumps() -> io::Result<()> {
    Ok(sys::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

pub fn ignores_hang_ups() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in that local.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// A program and whatever it starts.
pub struct Tree {
    root: Pid,
    watch: Watch,
    reaped_cpu: Duration,
}

impl Tree {
    /// Of two trees, the first counts only its root's children, and the second any orphan too.
    pub fn start(command: &mut Command, partner: Option<&Tree>) -> io::Result<Self> {
        forbid_core_dumps()?;
        system::prepare(detach(command))?;
        let root = Pid::from_child(&command.spawn()?);
        if let Some(partner) = partner {
            partner.watch.leave_orphans();
        }
        let watch = Watch::new(root, partner.map(|partner| partner.root));
        Ok(Tree { root, watch, reaped_cpu: Duration::ZERO })
    }

    pub fn has_exited(&self) -> io::Result<bool> {
        // The root stays unreaped, so that its number, which is the group's too, is not reused.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(sys::waitid(WaitId::Pid(self.root), options)?.is_some())
    }

    /// The CPU time so far and the memory now.
    pub fn usage(&mut self) -> io::Result<Usage> {
        Ok(self.watch.usage())
    }

    /// Kills its group, and gives the root's status and use. [`sweep`] gets the others.
    pub fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        // These fail only if there is nobody to kill.
        let _ = sys::kill_process_group(self.root, Signal::KILL);
        let _ = sys::kill_process(self.root, Signal::KILL);
        let (status, usage) = reap(self.root.as_raw_pid(), 0)?.unwrap_or_default();
        self.reaped_cpu = usage.cpu;
        Ok((status, usage))
    }

    pub fn reaped_cpu(&self) -> Duration {
        self.reaped_cpu
    }
}

/// Waits until one of the trees may have exited, for at most `longest`. It is an error if our
/// standard input closes: the tool that asked for this run is gone.
pub fn wait(trees: &[&Tree], longest: Duration) -> io::Result<()> {
    let stdin = io::stdin();
    let mut events = vec![PollFd::new(&stdin, PollFlags::IN)];
    let exits = trees.iter().flat_map(|tree| &tree.watch.exit);
    events.extend(exits.map(|exit| PollFd::new(exit, PollFlags::IN)));
    let pause = if events.len() > 1 { longest } else { Duration::from_micros(500) };
    match poll(&mut events, Timespec::try_from(pause).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    if events[0].revents().is_empty() {
        return Ok(());
    }
    for tree in trees {
        let _ = sys::kill_process_group(tree.root, Signal::KILL);
    }
    Err(io::Error::other("the tool has gone"))
}

/// Stays awake until a pipe has something to read, for at most `longest`, and gives way to any other
/// work meanwhile.
pub fn linger(pipe: &io::PipeReader, longest: Duration) {
    let start = Instant::now();
    let ready = || poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default()));
    while ready() == Ok(0) && start.elapsed() < longest {
        std::thread::yield_now();
    }
}

/// Kills and reaps every child of this process, so only the helper may call it. Gives their CPU
/// time, and the highest peak of any one.
pub fn sweep() -> Usage {
    let mut total = Usage::default();
    // This ends with the error that no child is left.
    while let Ok(orphan) = reap(-1, libc::WNOHANG) {
        match orphan {
            Some((_, usage)) => {
                total.cpu += usage.cpu;
                total.memory_kib = total.memory_kib.max(usage.memory_kib);
            }
            None if system::kill_descendants() => {}
            None => break,
        }
    }
    total
}

fn reap(pid: libc::pid_t, options: i32) -> io::Result<Option<(ExitStatus, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zeros are valid, and both pointers are to locals.
    let (reaped, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, options, &mut used), used)
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let usage = Usage {
        cpu: time(used.ru_utime) + time(used.ru_stime),
        memory_kib: used.ru_maxrss as u64 / system::PEAK_UNITS_IN_A_KIB,
        ..Usage::default()
    };
    Ok((reaped > 0).then_some((ExitStatus::from_raw(status), usage)))
}
