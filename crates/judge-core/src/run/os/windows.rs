//! Windows: a job object holds the tree. Its memory figure is committed, not resident, memory.

use super::usage::Usage;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};
use windows_sys::Win32::Foundation::{HANDLE, STATUS_CONTROL_C_EXIT, WAIT_FAILED, WAIT_OBJECT_0};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread, PROCESS_TERMINATE,
    ResumeThread, THREAD_SUSPEND_RESUME, TerminateProcess, WaitForMultipleObjects,
    WaitForSingleObject,
};

pub use std::env::current_exe as own_binary;

/// A job counts time in units of this many nanoseconds.
const JOB_TICK: u64 = 100;

/// For the calls that give 0 when they fail.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// The handle has to be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller promises it.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}

/// A process in a new group does not get the console's Ctrl-C.
pub fn detach(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Cargo's compilers die with it, as it keeps them in a job.
pub fn stop_group(leader: u32) {
    kill(leader);
}

pub fn kill(process: u32) {
    // SAFETY: `OpenProcess` gives a new handle or null.
    if let Ok(process) = unsafe { owned(OpenProcess(PROCESS_TERMINATE, 0, process)) } {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(process.as_raw_handle(), 1) };
    }
}

pub fn was_interrupted(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT)
}

/// The size of a stack is in the program's file, where `Program::copy_of` sets it.
pub fn allow_stack(_bytes: u64) {}

pub fn stack_cap() -> Option<u64> {
    None
}

pub fn linger(_pipe: &io::PipeReader, _longest: Duration) {}

/// Waits until one of the trees may have exited, for at most `longest`. It is an error if our
/// standard input closes: the tool that asked for this run is gone.
pub fn wait(trees: &[&Tree], longest: Duration) -> io::Result<()> {
    let roots: Vec<_> = trees.iter().map(|tree| tree.root.as_raw_handle()).collect();
    let count = roots.len() as u32;
    let pause = longest.as_millis() as u32;
    if count > 0 {
        // SAFETY: there are `count` handles, each open for as long as its tree lives.
        let state = unsafe { WaitForMultipleObjects(count, roots.as_ptr(), 0, pause) };
        if state == WAIT_FAILED {
            return Err(io::Error::last_os_error());
        }
    }
    let requests = io::stdin().as_raw_handle();
    let none = ptr::null_mut();
    // SAFETY: the handle is our own stdin, and every pointer is optional.
    checked(unsafe { PeekNamedPipe(requests, ptr::null_mut(), 0, none, none, none) })
        .map_err(|_| io::Error::other("the tool has gone"))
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
    /// The program is in its job before its first instruction, so nothing that it does goes uncounted.
    pub fn start(command: &mut Command, _partner: Option<&Tree>) -> io::Result<Self> {
        let job = new_job()?;
        let mut root =
            command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let joined =
            checked(unsafe { AssignProcessToJobObject(job.as_raw_handle(), root.as_raw_handle()) });
        match joined.and_then(|()| resume(root.id())) {
            Ok(()) => Ok(Tree { root, job }),
            Err(error) => root.kill().and(Err(error)),
        }
    }

    pub fn has_exited(&self) -> io::Result<bool> {
        // SAFETY: the handle is open for as long as `root` lives.
        match unsafe { WaitForSingleObject(self.root.as_raw_handle(), 0) } {
            WAIT_FAILED => Err(io::Error::last_os_error()),
            state => Ok(state == WAIT_OBJECT_0),
        }
    }

    pub fn usage(&mut self) -> io::Result<Usage> {
        let times: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation)?;
        let peaks: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(JobObjectExtendedLimitInformation)?;
        Ok(Usage {
            cpu: Duration::from_nanos(
                JOB_TICK * (times.TotalUserTime + times.TotalKernelTime) as u64,
            ),
            memory_kib: peaks.PeakJobMemoryUsed as u64 / 1024,
            ..Usage::default()
        })
    }

    pub fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        Ok((self.root.wait()?, self.usage()?))
    }

    /// The job's count has all of it already.
    pub fn reaped_cpu(&self) -> Duration {
        Duration::ZERO
    }

    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> io::Result<T> {
        let mut answer = T::default();
        let room = (&raw mut answer).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: the call writes at most `size` bytes, and both types asked for hold only integers.
        checked(unsafe {
            QueryInformationJobObject(self.job.as_raw_handle(), class, room, size, ptr::null_mut())
        })?;
        Ok(answer)
    }
}

/// A job whose processes end when it is closed, and which shows no dialog box for a crash.
fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments are optional, and the result is a new handle or null.
    let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(&limits) as u32;
    // SAFETY: the handle is open, and `limits` is the struct of that class and size.
    checked(unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
    })?;
    Ok(job)
}

/// Starts a process that was created suspended. The standard library keeps the handle of its one
/// thread to itself, so that is looked up among all threads.
fn resume(process: u32) -> io::Result<()> {
    // SAFETY: the result is a new handle or the invalid one.
    let threads =
        unsafe { HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) };
    let threads = OwnedHandle::try_from(threads).map_err(|_| io::Error::last_os_error())?;
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: the snapshot is open, and `entry` states its own size. The end of the list is an error.
    unsafe {
        checked(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            checked(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
    }
    // SAFETY: `OpenThread` gives a new handle or null.
    let thread = unsafe { owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID)) }?;
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
