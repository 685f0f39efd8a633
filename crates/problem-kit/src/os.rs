//! The one system call that tests and tool both make.

/// Gives the programs that this process starts from now on a stack of `bytes`, or as near as the
/// system allows. On Windows a program's stack is fixed when it is linked, so this does nothing.
pub fn allow_stack(bytes: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Stack);
        limit.current = Some(bytes.min(limit.maximum.unwrap_or(bytes)));
        // A refusal leaves the usual stack, which serves most solutions.
        let _ = setrlimit(Resource::Stack, limit);
    }
    #[cfg(not(unix))]
    let _ = bytes;
}
