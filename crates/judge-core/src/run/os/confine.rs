//! Linux: runs a program as DMOJ's sandbox would, with no threads and with limits on reserved memory.

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_ulong, sock_filter, sock_fprog};
use rustix::process::{Resource, Rlimit, setrlimit};
use std::os::unix::process::CommandExt;
use std::process::Command;

/// The address space may be this much larger than the memory.
const ADDRESS_GRACE: u64 = 64 << 20;

const fn instruction(code: u32, operand: u32, skip_if_true: u8) -> sock_filter {
    sock_filter { code: code as u16, k: operand, jt: skip_if_true, jf: 0 }
}

/// The judge has a limit on processes. That would not bind root, so a seccomp filter gives the same error.
static NO_THREADS: [sock_filter; 5] = [
    // Loads the number of the system call.
    instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0),
    instruction(BPF_JMP | BPF_JEQ, libc::SYS_clone as u32, 2),
    instruction(BPF_JMP | BPF_JEQ, libc::SYS_clone3 as u32, 1),
    instruction(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    instruction(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::EAGAIN as u32, 0),
];

/// A system that refuses any of it runs the program without that.
pub fn confine(command: &mut Command, memory: u64) {
    let hook = move || {
        for (resource, bytes) in [(Resource::Data, memory), (Resource::As, memory + ADDRESS_GRACE)]
        {
            let _ = setrlimit(resource, Rlimit { current: Some(bytes), maximum: Some(bytes) });
        }
        let filter =
            sock_fprog { len: NO_THREADS.len() as u16, filter: NO_THREADS.as_ptr().cast_mut() };
        let [yes, unused]: [c_ulong; 2] = [1, 0];
        // SAFETY: the kernel only reads the filter, during the call.
        unsafe {
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, yes, unused, unused, unused);
            libc::prctl(libc::PR_SET_SECCOMP, c_ulong::from(libc::SECCOMP_MODE_FILTER), &filter);
        }
        Ok(())
    };
    // SAFETY: the hook only makes system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(hook) };
}
