//! Windows: a job object holds the tree. Its memory figure is committed, not resident, memory.

use super::usage::Usage;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::*;

pub use std::env::current_exe as own_binary;

pub fn detach(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Cargo's compilers die with it, as it keeps them in a job.
pub fn stop_group(leader: u32) {
    kill(leader);
}

pub fn kill(process: u32) {
    // SAFETY: the result is a new handle or null.
    let process =
        unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_TERMINATE, 0, process)) };
    if let Ok(process) = OwnedHandle::try_from(process) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(process.as_raw_handle(), 1) };
    }
}

pub fn was_interrupted(_status: ExitStatus) -> bool {
    false
}

/// A program's stack is fixed when it is linked, so this does nothing.
pub fn allow_stack(_bytes: u64) {}

pub fn stack_cap() -> Option<u64> {
    None
}

pub fn linger(_pipe: &io::PipeReader, _longest: Duration) {}

/// Waits until one of the trees may have exited, for at most `longest`.
pub fn wait(trees: &[&Tree], longest: Duration) -> io::Result<()> {
    let roots: Vec<_> = trees.iter().map(|tree| tree.root.as_raw_handle()).collect();
    let (count, pause) = (roots.len() as u32, longest.as_millis() as u32);
    // SAFETY: there are `count` handles, each open for as long as its tree lives.
    unsafe { WaitForMultipleObjects(count, roots.as_ptr(), 0, pause) };
    Ok(())
}

/// A job leaves no orphans.
pub fn sweep() -> Usage {
    Usage::default()
}

pub struct Tree {
    root: Child,
    /// Closing it kills the tree.
    job: OwnedHandle,
}

impl Tree {
    pub fn start(command: &mut Command, _partner: Option<&Tree>) -> io::Result<Self> {
        // SAFETY: both arguments are optional, and the result is a new handle or null.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(io::Error::other)?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        let mut root = command.spawn()?;
        // SAFETY: both handles are open, and `limits` is the struct of that class and size.
        let held = unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
                != 0
                && AssignProcessToJobObject(job.as_raw_handle(), root.as_raw_handle()) != 0
        };
        let error = io::Error::last_os_error();
        if !held && root.try_wait()?.is_none() {
            return root.kill().and(Err(error));
        }
        Ok(Tree { root, job })
    }

    pub fn has_exited(&self) -> io::Result<bool> {
        // SAFETY: the handle is open for as long as `root` lives.
        Ok(unsafe { WaitForSingleObject(self.root.as_raw_handle(), 0) } == 0)
    }

    pub fn usage(&mut self) -> Usage {
        let times: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        let peaks: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(JobObjectExtendedLimitInformation);
        Usage {
            cpu: Duration::from_nanos(100 * (times.TotalUserTime + times.TotalKernelTime) as u64),
            memory_kib: peaks.PeakJobMemoryUsed as u64 / 1024,
            ..Usage::default()
        }
    }

    pub fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        let usage = self.usage();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        Ok((self.root.wait()?, usage))
    }

    /// The job's count has all of it already.
    pub fn reaped_cpu(&self) -> Duration {
        Duration::ZERO
    }

    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer = T::default();
        let (room, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
        // SAFETY: the call writes at most `size` bytes, and both types asked for hold only integers.
        unsafe {
            QueryInformationJobObject(self.job.as_raw_handle(), class, room, size, ptr::null_mut())
        };
        answer
    }
}
