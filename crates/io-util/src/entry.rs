//! The entry points, which see to it that the output is sent however a solution ends.

use crate::buffer::{Buffer, Pending};
use crate::error::{Error, Result};
use crate::output::Output;
use crate::scanner::Scanner;
use std::cell::Cell;
use std::{panic, thread};

struct SendOnDrop(&'static Pending);

impl Drop for SendOnDrop {
    fn drop(&mut self) {
        let _ = self.0.send();
    }
}

/// Runs a solution on standard input and output.
///
/// The output is sent when its buffer is full, before a read that may wait, and at the end. A read
/// from a file never waits, but only on Unix is a file told from a pipe.
///
/// An error, a failed write included, becomes one line on stderr and exit status 1. If the output
/// is a pipe that its reader has closed, the program ends quietly.
///
/// What was written also comes out if `solve` panics, or calls `std::process::exit` on this thread.
/// The latter is certain only on Linux with glibc, and [`Output::exit`] everywhere. In a build with
/// `panic = "abort"`, a panic loses what has not been sent.
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result) {
    let mut output = Output { buffer: Buffer::new() };
    let pending = output.buffer.pending;
    let mut input = Scanner::stdin();
    if !stdin_is_file() {
        input.reader.output = Some(pending);
    }

    // `process::exit` drops what is local to its thread, and a panic what is on the stack.
    thread_local!(static ON_EXIT: Cell<Option<SendOnDrop>> = Cell::default());
    ON_EXIT.with(|on_exit| on_exit.set(Some(SendOnDrop(pending))));
    let _on_panic = SendOnDrop(pending);

    if let Err(error) = solve(&mut input, &mut output).and(output.flush()) {
        error.fail();
    }
}

#[cfg(unix)]
fn stdin_is_file() -> bool {
    use std::{fs::File, io, os::fd::AsFd};
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    stdin.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.is_file())
}

/// On Windows `is_file` does not rule out a pipe, and that mistake would stall a dialogue.
#[cfg(not(unix))]
fn stdin_is_file() -> bool {
    false
}

/// Like [`run`], on a stack of `mebibytes`, for recursion deeper than a judge's own stack may allow.
///
/// Only the part of the stack that is used becomes resident memory.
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
    match builder.spawn(|| run(solve)).map(|thread| thread.join()) {
        Ok(Ok(())) => {}
        Ok(Err(payload)) => panic::resume_unwind(payload),
        Err(why) => Error::new(format!("no {mebibytes} MiB stack: {why}")).fail(),
    }
}
