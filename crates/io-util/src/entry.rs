//! The ways into a solution and round its output, beside each build's `run`.

use crate::build::{run, send_or_fail, Output, Scanner};
use crate::error::Result;
use std::{panic, thread};

/// Sends what an [`Output`] holds, and gives the value back. A bundle calls this before each `println!`
/// and `process::exit` of a solution that also writes to an `Output`.
pub fn after_output<T>(value: T) -> T {
    send_or_fail();
    value
}

/// Like [`run`], on a stack of `mebibytes`, for recursion deeper than a judge's own stack may allow.
///
/// Only the part of the stack that is used becomes resident memory. Where no such thread can be started,
/// as on DMOJ, whose main stack has no limit, it runs on this one.
///
/// ```
/// fn depth(levels: u32) -> u32 {
///     if levels == 0 { 0 } else { 1 + std::hint::black_box(depth(levels - 1)) }
/// }
/// io_util::run_with_stack(256, |_input, output| writeln!(output, "{}", depth(1_000_000)));
/// ```
pub fn run_with_stack<F>(mebibytes: usize, solve: F)
where
    F: FnOnce(&mut Scanner, &mut Output) -> Result + Send + 'static,
{
    let builder = thread::Builder::new().stack_size(mebibytes.saturating_mul(1 << 20));
    let mut unstarted = Some(solve);
    let ended = thread::scope(|scope| {
        builder.spawn_scoped(scope, || unstarted.take().map(run)).map(|thread| thread.join())
    });
    if let Ok(Err(payload)) = ended {
        panic::resume_unwind(payload);
    }
    if let Some(solve) = unstarted {
        run(solve);
    }
}
