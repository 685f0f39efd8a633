//! The entry points, which see to it that the output is sent however a solution ends.

use crate::buffer::{Buffer, Pending};
use crate::error::{Error, Result};
use crate::output::Output;
use crate::scanner::Scanner;
use std::cell::Cell;
use std::io::{self, Write};
use std::{panic, process, thread};

struct SendOnDrop(&'static Pending);

impl Drop for SendOnDrop {
    fn drop(&mut self) {
        let _ = self.0.send();
    }
}

/// Runs a solution on standard input and output.
///
/// The output is sent before a read waits, and at the end. An error, a failed write included,
/// becomes one line on stderr and exit status 1. If the output is a pipe that its reader has closed,
/// the program ends quietly.
///
/// What was written also comes out if `solve` panics, or calls `std::process::exit` on this thread.
/// The latter is certain only on Linux with glibc, and [`Output::exit`] everywhere.
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result) {
    let mut output = Output { buffer: Buffer::new() };
    let pending = output.buffer.pending;
    let mut input = Scanner::stdin();
    input.reader.output = Some(pending);

    // `process::exit` drops what is local to its thread, and a panic what is on the stack.
    thread_local!(static ON_EXIT: Cell<Option<SendOnDrop>> = Cell::default());
    ON_EXIT.with(|on_exit| on_exit.set(Some(SendOnDrop(pending))));
    let _on_panic = SendOnDrop(pending);

    if let Err(error) = solve(&mut input, &mut output).and(output.flush()) {
        fail(error);
    }
}

pub(crate) fn fail(error: Error) -> ! {
    let _ = writeln!(io::stderr(), "error: {error}");
    process::exit(1)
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
        Err(why) => fail(Error::new(format!("no {mebibytes} MiB stack: {why}"))),
    }
}
