//! The entry point, and output that waits in one vector, which any thread can send.

use super::scanner::Scanner;
use crate::error::{fail, Result};
use crate::text::CHUNK;
use std::io::{ErrorKind, Write};
use std::sync::Mutex;
use std::{fmt, io, mem, process};

/// Runs a solution on standard input and output.
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result) {
    // `process::exit` drops what is local to its thread.
    thread_local!(static DROPPED_ON_EXIT: Output = const { Output(()) });
    DROPPED_ON_EXIT.with(|_| ());
    let result = solve(&mut Scanner::new(io::stdin()), &mut Output(()));
    result.unwrap_or_else(|error| fail(&error.0));
}

/// Buffered standard output. `write!` and `writeln!` work on it with no import.
pub struct Output(());
/// No code of the solution's runs under the lock, so no panic can poison it.
static UNSENT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

impl Drop for Output {
    fn drop(&mut self) {
        send_or_fail();
    }
}

pub(crate) fn add_to_unsent(add: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result {
    let mut unsent = UNSENT.lock().unwrap();
    add(&mut unsent).expect("a vector takes any bytes");
    if unsent.len() > CHUNK {
        drop(unsent);
        send_or_fail();
    }
    Ok(())
}

pub(crate) fn send_or_fail() {
    // This lock comes first, so that two threads send in the order in which they took the bytes.
    let mut stdout = io::stdout().lock();
    let bytes = mem::take(&mut *UNSENT.lock().unwrap());
    match stdout.write_all(&bytes).and(stdout.flush()) {
        Ok(()) => {}
        Err(why) if why.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(why) => fail(&format!("cannot write the output: {why}")),
    }
}

impl Output {
    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result {
        add_to_unsent(|unsent| unsent.write_all(bytes))
    }

    pub(crate) fn append_formatted(&mut self, text: fmt::Arguments) -> Result {
        self.append(fmt::format(text).as_bytes())
    }
}
