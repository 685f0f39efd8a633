//! What Linux and macOS have in common.

use super::system::{self, Watch};
use super::{Usage, Waited};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self as sys, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Ending a tree reaps every child of this process, so only the helper may own one.
pub struct Tree {
    root: Pid,
    watch: Watch,
}

impl Tree {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let no_dumps = Rlimit { current: Some(0), maximum: Some(0) };
        sys::setrlimit(Resource::Core, no_dumps)?;
        system::prepare(detach(command))?;
        let root = Pid::from_child(&command.spawn()?);
        Ok(Tree { root, watch: Watch::new(root) })
    }

    /// Waits until something happens, for at most `longest`.
    pub fn wait(&self, longest: Duration) -> io::Result<Waited> {
        let stdin = io::stdin();
        let mut events = vec![PollFd::new(&stdin, PollFlags::IN)];
        events.extend(self.watch.exit.iter().map(|exit| PollFd::new(exit, PollFlags::IN)));
        let pause = if events.len() > 1 { longest } else { Duration::from_micros(500) };
        match poll(&mut events, Timespec::try_from(pause).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if !events[0].revents().is_empty() {
            return Ok(Waited::Abandoned);
        }
        // The root stays unreaped, so that its number, which is the group's too, is not reused.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let exited = sys::waitid(WaitId::Pid(self.root), options)?;
        Ok(exited.map_or(Waited::Running, |_| Waited::Exited))
    }

    /// The CPU time so far and the memory now.
    pub fn usage(&mut self) -> Usage {
        self.watch.usage()
    }

    /// Kills whatever is left. Gives the root's status, all CPU time, and the highest peak of any
    /// one process.
    pub fn end(self) -> io::Result<(ExitStatus, Usage)> {
        // These fail only if there is nobody to kill.
        let _ = sys::kill_process_group(self.root, Signal::KILL);
        let _ = sys::kill_process(self.root, Signal::KILL);
        let (status, mut total) = reap(self.root.as_raw_pid(), 0)?.unwrap_or_default();
        // This ends with the error that no child is left.
        while let Ok(orphan) = reap(-1, libc::WNOHANG) {
            match orphan {
                Some((_, usage)) => {
                    total.cpu += usage.cpu;
                    total.memory_kib = total.memory_kib.max(usage.memory_kib);
                }
                None => system::kill_descendants(),
            }
        }
        Ok((status, total))
    }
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
    };
    Ok((reaped > 0).then_some((ExitStatus::from_raw(status), usage)))
}
